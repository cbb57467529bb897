"""How many games a second one coordinator and its scheduler can hand out and store.

A real league runs on a real cluster on loopback, but each worker process answers at once with the
record of a whole game that it played earlier. The ceiling follows from CPU time, so it does not
depend on the workers sharing this machine. The baseline is no-op Dask tasks on the same cluster.
"""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import trio
from distributed import Client

from arena.league.competition import Competition
from arena.league.files.league_file import read_league
from arena.league.hosting import open_pool
from arena.matches.match import Match, MatchResult
from arena.referee.referee import Referee
from arena.store.events import GameFinished, LeagueEvent
from benchmarks.staging import played

ROOT = Path(__file__).resolve().parents[1]
LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
SETTINGS = {"PYTHONPATH": str(ROOT), "DASK_DISTRIBUTED__ADMIN__LOW_LEVEL_LOG_LENGTH": "10"}
WORKERS, THREADS = 4, 2
LEAGUE = "bots: [greedy, random, green, lurker]\nmaps: [germany, usa]\nplayers: 4\nseed: 1\n"

_records: list[MatchResult] = []


class Reading(NamedTuple):
    """Of the coordinator, the scheduler and one Dask worker."""

    wall: float
    seconds: list[float]
    megabytes: list[float]

    @staticmethod
    def take(pids: Sequence[int]) -> "Reading":
        stats = [Path(f"/proc/{p}/stat").read_text().rpartition(")")[2].split() for p in pids]
        seconds = [(int(stat[11]) + int(stat[12])) / os.sysconf("SC_CLK_TCK") for stat in stats]
        megabytes = [int(stat[21]) * os.sysconf("SC_PAGE_SIZE") / (1 << 20) for stat in stats]
        return Reading(time.perf_counter(), seconds, megabytes)


async def answer_at_once(match: Match, _: Referee) -> MatchResult:
    if not _records:
        _records.append(played(match.setup))
    return _records[0]


class Meter:
    """A run's progress, of which it reads the last four fifths."""

    def __init__(self, pids: Sequence[int], games: int) -> None:
        self._pids, self._marks, self._played = pids, (games // 5, games), 0
        self.readings: list[Reading] = []

    def advance(self) -> None:
        self._played += 1
        if self._played in self._marks:
            self.readings.append(Reading.take(self._pids))


@contextmanager
def loopback_cluster(folder: Path) -> Iterator[tuple[str, list[int]]]:
    """Its address, and the processes to watch."""
    with ExitStack() as stack:

        def start(*arguments: object) -> int:
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK],
                env={**os.environ, **SETTINGS},
                stderr=subprocess.DEVNULL,
            )
            stack.enter_context(process)
            stack.callback(process.terminate)
            return process.pid

        file = folder / "scheduler.json"
        scheduler = start("scheduler", "--port", 0, "--scheduler-file", file)
        options = "--scheduler-file", file, "--nthreads", THREADS, "--no-nanny"
        workers = [start("worker", *options) for _ in range(WORKERS)]
        with Client(scheduler_file=str(file)) as client:
            client.wait_for_workers(WORKERS)
        yield json.loads(file.read_text())["address"], [os.getpid(), scheduler, workers[0]]


def play(address: str, folder: Path, games: int, meter: Meter) -> None:
    def listen(event: LeagueEvent) -> None:
        if isinstance(event, GameFinished):
            meter.advance()

    async def run() -> None:
        with Competition.open(results := folder / "results", league, listen) as competition:
            async with open_pool(league, results, lambda _: None, None, address) as pool:
                await competition.run(pool)

    (file := folder / "league.yaml").write_text(f"{LEAGUE}games: {games}")
    league = read_league(file)
    with patch("arena.workers.pool.play_match", answer_at_once):  # The jobs travel as usual.
        trio.run(run)


async def do_nothing(address: str, tasks: int, meter: Meter) -> None:
    """As many at a time as there were games."""
    numbers = iter(range(tasks))

    async def table() -> None:
        for number in numbers:
            await client.submit(abs, number, pure=False)
            meter.advance()

    async with Client(address, asynchronous=True) as client:
        await asyncio.gather(*(table() for _ in range(WORKERS * THREADS)))


def report(what: str, count: int, meter: Meter) -> float:
    """Returns the ceiling: the rate at which the busier of the two would fill one core."""
    (first, last), count = meter.readings, count - count // 5
    each = [(b - a) / count for a, b in zip(first.seconds, last.seconds, strict=True)]
    ceiling = 1 / max(each[:2])
    print(
        f"{what}: a ceiling of {ceiling:.0f} a second. CPU for each: coordinator "
        f"{each[0] * 1e3:.1f} ms, scheduler {each[1] * 1e3:.1f} ms. "
        f"Reached here, beside the workers: {count / (last.wall - first.wall):.0f} a second."
    )
    return ceiling


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else 2000
    with tempfile.TemporaryDirectory() as name, loopback_cluster(Path(name)) as (address, pids):
        play(address, Path(name), games, league := Meter(pids, games))
        asyncio.run(do_nothing(address, games, baseline := Meter(pids, games)))
    ratio = report("Games", games, league) / report("No-op Dask tasks", games, baseline)
    print(f"Games run at {ratio:.2f} of the rate of no-op tasks.")
    sizes = zip(*(reading.megabytes for reading in league.readings), strict=True)
    for who, (first, last) in zip(("coordinator", "scheduler", "worker"), sizes, strict=True):
        print(
            f"Memory of the {who}, from a fifth of the games to all: {first:.0f} to {last:.0f} MB"
        )


if __name__ == "__main__":
    from benchmarks import cluster  # under its own name, by which workers find its functions

    cluster.main()
