"""Runs the real `arena serve` on the loopback address, and uses it as an author does."""

import re
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, Self, TypeVar

import httpx2
import orjson

ARENA = [sys.executable, "-m", "arena"]

_Found = TypeVar("_Found")


def wait_for(find: Callable[[], _Found | None], seconds: float = 600) -> _Found:
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        with suppress(httpx2.TransportError):
            if found := find():
                return found
        time.sleep(0.2)
    raise TimeoutError(f"{find} found nothing in {seconds} s")


@lru_cache(maxsize=1)
def _rows(standings: bytes) -> dict[str, Any]:
    """Parsing large standings at every look would take a core's time from the server."""
    return {row["bot"]: row for row in orjson.loads(standings)["bots"]}


class Server:
    def __init__(self, league: Path) -> None:
        self.league, self.out = league, league.parent / "results" / league.stem
        self.log, self.url = league.with_suffix(".log"), "http://127.0.0.1:0"
        self._client = httpx2.Client(timeout=60, trust_env=False)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        """Returns once the server is healthy. A restart keeps the port."""
        command = [*ARENA, "serve", self.league.name, "--port", self.url.rpartition(":")[2]]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, cwd=self.league.parent, stdout=log, stderr=log)
        try:
            self.url = wait_for(lambda: re.search(r"http://[\d.:]+", self.log.read_text()), 60)[0]
            wait_for(lambda: self.get("/healthz").is_success)
        except BaseException:
            self.stop()
            print(self.log.read_text())
            raise

    def stop(self, number: int = signal.SIGTERM) -> None:
        self.process.send_signal(number)
        self.process.wait()

    def token(self, team: str) -> str:
        command = [*ARENA, "token", self.league.name, team]
        return subprocess.check_output(command, cwd=self.league.parent, text=True).strip()

    def get(self, path: str, token: str | None = None) -> httpx2.Response:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return self._client.get(self.url + path, headers=headers)

    def upload(self, token: str, name: str, content: bytes) -> httpx2.Response:
        headers, files = {"Authorization": f"Bearer {token}"}, {"file": (name, content)}
        return self._client.post(f"{self.url}/api/v1/submissions", headers=headers, files=files)

    def standings(self) -> dict[str, Any]:
        return _rows(self.get("/api/v1/standings").content)

    def games(self, since: int) -> tuple[list[dict[str, Any]], int]:
        """The games that were stored after a position in the feed, and the feed's end."""
        found: list[dict[str, Any]] = []
        while (page := self.get(f"/api/v1/games?since={since}").json())["games"]:
            found, since = found + page["games"], page["next"]
        return found, since
