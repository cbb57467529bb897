"""Starts the real `arena serve` on a free port of the loopback address, and talks to it."""

import io
import re
import signal
import subprocess
import textwrap
import zipfile
from contextlib import closing, contextmanager, suppress

import httpx2

from arena.server import membership
from arena.server.served_league import ServedLeague
from arena.server.state import credentials, status
from arena.server.state.credentials import Credential
from arena.server.state.database import create_state, open_state
from tests.harness import ARENA, ENVIRONMENT, eventually

LEAGUE = """\
name: Cup
bots: [greedy, random]
maps: [usa]
players: 2
round_limit: 2
"""
"""Its games are short. Add `server: {ladder_games: 2}` or the like, so that the ladder rests."""


class Server:
    """A league in `folder`, as `cup.yaml`. It can be started and stopped many times."""

    def __init__(self, folder, *options, command=ARENA, env=None):
        self.folder, self.options, self.command = folder, options, command
        self.env = {**ENVIRONMENT, **(env or {})}
        self.file, self.out = folder / "cup.yaml", folder / "results/cup"
        self.log = folder.with_name(f"{folder.name}.log")
        self.process, self.url, self.organiser_link = None, "http://127.0.0.1:0", None

    def start(self):
        """Returns once it has standings to show. A restart keeps the port."""
        port = self.url.rpartition(":")[2]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "cup.yaml", "--port", port, *self.options],
                cwd=self.folder,
                env=self.env,
                stdout=log,
                stderr=log,
            )
        eventually(self._is_up)
        link = re.search(r"/join/\w+", self.printed())
        self.organiser_link = link and link[0]
        return self

    def _is_up(self):
        assert self.process.poll() is None, self.printed()
        if found := re.search(r"http://127\.0\.0\.1:\d+", self.printed()):
            self.url = found[0]
            with suppress(httpx2.TransportError):
                return self.get("/api/v1/standings").is_success
        return False

    def stop(self, number=signal.SIGTERM):
        if self.process is not None:
            self.process.send_signal(number)
            self.process.wait(60)

    def printed(self):
        return self.log.read_text()

    @contextmanager
    def state(self):
        """Its database."""
        create_state(self.out / "server")
        with open_state(self.out / "server") as db:
            yield db

    def token(self, team, *, admin=False):
        """As `arena token`, without the time that a command takes to start."""
        with self.state() as db:
            found = membership.team_called(ServedLeague.read(str(self.file), self.out), db, team)
            return credentials.issue(db, Credential("token", team=found.id, organiser=admin))

    def client(self, token=None):
        """A client that keeps cookies, and sends forms as this server's own pages do."""
        headers = {"Authorization": f"Bearer {token}"} if token else {"Origin": self.url}
        return httpx2.Client(
            base_url=self.url, headers=headers, timeout=60, trust_env=False, verify=False
        )

    def get(self, path, token=None, **options):
        with closing(self.client(token)) as client:
            return client.get(path, **options)

    def organiser(self):
        """A client that has made the organiser's account with the printed link."""
        client, account = self.client(), {"name": "Olga", "password": "olga's password"}
        assert client.post(self.organiser_link, data=account).status_code == 303
        return client

    def upload(self, token, content, name="bot.zip"):
        """The answer to an upload through the API."""
        with closing(self.client(token)) as client:
            return client.post("/api/v1/submissions", files={"file": (name, content)})

    def verdict(self, token, upload):
        """Waits for an upload's verdict."""
        path = f"/api/v1/submissions/{upload}"
        eventually(lambda: self.get(path, token).json().get("status") in ("accepted", "rejected"))
        return self.get(path, token).json()

    def submit(self, token, content):
        """Uploads a bot, and waits for its verdict."""
        answer = self.upload(token, content)
        assert answer.status_code == 200, answer.text
        return self.verdict(token, answer.json()["id"])

    def standings(self, token=None, **query):
        """Each bot's row, by its name."""
        found = self.get("/api/v1/standings", token, params=query).json()
        return {row["bot"]: row for row in found.get("bots", ())}

    def feed(self, token=None):
        """Every rated game that the API lists, oldest first."""
        found, since = [], 0
        while (page := self.get("/api/v1/games", token, params={"since": since}).json())["games"]:
            found, since = found + page["games"], page["next"]
        return found

    def wait_until_noticed(self):
        """Two reports show that the league's process has read any change made before this call."""
        with self.state() as db:
            for _ in range(2):
                before = status.read(db).reported
                eventually(lambda before=before: status.read(db).reported > before)


@contextmanager
def serving(folder, league, *options, **settings):
    """A running server for a league file with this text. It does not outlast the block."""
    folder.mkdir(exist_ok=True)
    (folder / "cup.yaml").write_text(league)
    server = Server(folder, *options, **settings)
    try:
        yield server.start()
    finally:
        server.stop()
    assert "Traceback" not in server.printed(), server.printed()


def bot_zip(body="pass", manifest="run: python bot.py\n", **files):
    """The zip of an SDK bot whose class has this body."""
    script = (
        "import os, sys, time\nfrom arena.sdk import *\nfrom powergrid import *\n"
        f"class TestBot(Bot):\n{textwrap.indent(textwrap.dedent(body), '    ')}\nserve(TestBot)\n"
    )
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in {"bot.yaml": manifest, "bot.py": script, **files}.items():
            archive.writestr(name, content)
    return packed.getvalue()
