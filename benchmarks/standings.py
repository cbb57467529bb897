"""The time and memory of the whole `arena standings` command, for 200 bots and many games.

The arguments, if any, are the numbers of games. Each league has 2 to 6 seats and four maps.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from arena.league.results import Season
from benchmarks.simulation import World, write_results

ARENA = [sys.executable, "-m", "arena"]
BOTS = 200


def prepare(folder: Path, games: int, rotate: bool) -> None:
    rng = np.random.default_rng(1)
    world = World(rng.normal(0, 200, BOTS), rotate=rotate)
    deals = games // 4 if rotate else games  # tables of 2 to 6 average 4 seats
    write_results(folder, Season("Benchmark", games, {}), world.play(rng, deals))
    with folder.with_suffix(".csv").open("w") as export:
        subprocess.run([*ARENA, "export", folder], stdout=export, check=True)


def measure(source: Path, layout: str) -> str:
    began = time.perf_counter()
    command = [*ARENA, "standings", str(source), "--format", layout]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    cpu, wall = used.ru_utime + used.ru_stime, time.perf_counter() - began
    megabytes = used.ru_maxrss / 1024  # Linux counts in KiB
    return f"{cpu:5.1f} s CPU {wall:6.1f} s wall {megabytes:6,.0f} MB"


def main() -> None:
    for games in map(int, sys.argv[1:] or ["100000", "1000000"]):
        for rotate in True, False:
            with tempfile.TemporaryDirectory() as name:
                folder = Path(name, "results")
                # In a process of its own, since a child's peak memory starts at its parent's.
                writer = multiprocessing.Process(target=prepare, args=(folder, games, rotate))
                writer.start()
                writer.join()
                print(f"{games:,} games, {'rotated' if rotate else 'each its own deal'}")
                for kind, source in ("folder", folder), ("export", folder.with_suffix(".csv")):
                    for layout in "table", "json", "csv":
                        print(f"  {kind} as {layout:6}{measure(source, layout)}", flush=True)


if __name__ == "__main__":
    main()
