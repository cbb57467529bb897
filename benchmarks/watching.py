"""Runs the real `arena run`, and reads its progress and its processes from outside."""

import os
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

ARENA = (sys.executable, "-P", "-m", "arena")


class Sighting(NamedTuple):
    seconds: float
    """Since the command began."""
    games: int
    pid: int


def watch(
    league: Path, *flags: str, every: float = 0.1, arena: Sequence[str] = ARENA
) -> Iterator[Sighting]:
    """Until the run ends, which it must do well. The results go beside the league, afresh."""
    out = results_of(league).parent
    assert not out.exists(), out
    command = [*arena, "run", str(league), "--out", str(out), *flags]
    began, log = time.perf_counter(), league.with_suffix(".log")
    with log.open("w") as file, subprocess.Popen(command, stdout=file, stderr=file) as run:
        try:
            while run.poll() is None:
                time.sleep(every)
                yield Sighting(time.perf_counter() - began, count(league, "games"), run.pid)
        finally:
            run.terminate()
    if run.returncode:
        sys.exit(log.read_text())


def results_of(league: Path) -> Path:
    return league.with_suffix("") / "results.sqlite"


def count(league: Path, rows: str) -> int:
    address = f"file:{results_of(league)}?mode=rw"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as database:
        return int(database.execute(f"SELECT count() FROM {rows}").fetchone()[0])
    return 0


def children(pid: int) -> list[int]:
    found: list[int] = []
    with suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with suppress(OSError):
                found += map(int, (thread / "children").read_text().split())
    return found


def descendants(pid: int) -> list[int]:
    return [found for child in children(pid) for found in (child, *descendants(child))]


def harness_use(run: int) -> tuple[float, int]:
    """The megabytes and the descriptors of the run and of its children, the workers."""
    pages = descriptors = 0
    for pid in (run, *children(run)):
        with suppress(OSError):
            pages += int(Path(f"/proc/{pid}/statm").read_text().split()[1])
            descriptors += len(list(Path(f"/proc/{pid}/fd").iterdir()))
    return pages * os.sysconf("SC_PAGE_SIZE") / (1 << 20), descriptors


def live_bots(run: int) -> int:
    """The processes that work in a bot's folder. Each is seen twice, so all lived at one time."""

    def is_bot(pid: int) -> bool:
        return os.access(f"/proc/{pid}/cwd/bot.yaml", os.F_OK)

    return sum(map(is_bot, list(filter(is_bot, descendants(run)))))
