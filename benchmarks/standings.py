"""The time and memory of the whole `arena standings` command, for 200 bots and many games.

Each league has 2 to 6 seats and four maps. The larger holds ten copies of each game and deal.
"""

import multiprocessing
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np

from arena.inputs.paths import RESULTS_FILE
from arena.store.reader import LeagueSummary
from benchmarks.simulation import World, write_results
from benchmarks.staging import seconds_to_read

ARENA = [sys.executable, "-m", "arena"]
BOTS, GAMES = 200, 100_000


def prepare(folder: Path, games: int, rotate: bool) -> None:
    rng = np.random.default_rng(1)
    world = World(rng.normal(0, 200, BOTS), rotate=rotate)
    deals = games // 4 if rotate else games  # tables of 2 to 6 average 4 seats
    write_results(folder, LeagueSummary("Benchmark", games, {}), world.play(rng, deals))
    with folder.with_suffix(".csv").open("w") as export:
        subprocess.run([*ARENA, "export", folder], stdout=export, check=True)


def multiply(folder: Path, times: int) -> None:
    """Copy every game under new ids, which is far quicker than simulating more."""
    with closing(sqlite3.connect(folder / RESULTS_FILE)) as database, database:
        database.execute("PRAGMA cache_size = -500000")
        database.execute("CREATE TEMP TABLE copies (copy INTEGER)")
        database.executemany("INSERT INTO copies VALUES (?)", zip(range(1, times)))
        changed = {name: f"{name} || copy" for name in ("id", "deal", "game")}
        changed["number"] = f"number + copy * {GAMES}"
        for table, source in ("games", "copies CROSS JOIN games"), ("seats", "seats, copies"):
            names = database.execute("SELECT name FROM pragma_table_info(?)", (table,))
            cells = ", ".join(changed.get(name, name) for (name,) in names)
            database.execute(f"INSERT INTO {table} SELECT {cells} FROM {source}")


def apart(work: Callable[..., None], *arguments: object) -> None:
    """In a process of its own, since a child's peak memory starts at its parent's."""
    process = multiprocessing.Process(target=work, args=arguments)
    process.start()
    process.join()
    if process.exitcode:
        sys.exit(f"{work.__name__} failed")


def measure(source: Path, layout: str, baseline: float) -> str:
    began = time.perf_counter()
    command = [*ARENA, "standings", str(source), "--format", layout]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    cpu, wall = used.ru_utime + used.ru_stime, time.perf_counter() - began
    megabytes = used.ru_maxrss / 1024  # Linux counts in KiB
    times = f"{cpu:5.1f} s CPU, or {cpu / baseline:4.1f} plain reads; {wall:6.1f} s wall"
    return f"{times} {megabytes:6,.0f} MB"


def main() -> None:
    for rotate in True, False:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name, "results")
            apart(prepare, folder, GAMES, rotate)
            print(f"{GAMES:,} games, {'rotated' if rotate else 'each its own deal'}")
            baseline = seconds_to_read(folder)
            for kind, source in ("folder", folder), ("export", folder.with_suffix(".csv")):
                for layout in "csv", "table", "json":
                    print(f"  {kind} as {layout:6}{measure(source, layout, baseline)}", flush=True)
            apart(multiply, folder, 10)
            print("Ten times the games")
            baseline = seconds_to_read(folder)
            for layout in "csv", "table":
                print(f"  folder as {layout:6}{measure(folder, layout, baseline)}", flush=True)


if __name__ == "__main__":
    main()
