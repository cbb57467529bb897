"""A long league on a tight clock, while other processes keep every core busy.

No timeout may be scored, and the run's memory and descriptors must stay flat.
Usage: python -m benchmarks.soak [GAMES]
"""

import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from arena.bots.confine.cores import usable_cores

LEAGUE = """
bots: [python, greedy, cpp]
players: 2
games: {games}
clock: {{move: 100ms, bank: 0}}
"""


def harness_use(run: int) -> tuple[float, int]:
    """The megabytes and the descriptors of the run and of its children, the workers."""
    megabytes, descriptors = 0.0, 0
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            fields = (folder / "stat").read_text().rpartition(")")[2].split()
            if run in (int(folder.name), int(fields[1])):
                megabytes += int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / (1 << 20)
                descriptors += len(list((folder / "fd").iterdir()))
    return megabytes, descriptors


def count(results: Path, query: str) -> int:
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"file:{results}?mode=rw", uri=True)) as db,
    ):
        return int(db.execute(f"SELECT count() FROM {query}").fetchone()[0])
    return 0


def main() -> None:
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        Path(folder, "soak.yaml").write_text(LEAGUE.format(games=games))
        results = Path(folder, "results/soak/results.sqlite")
        for _ in range(usable_cores()):
            busy = [sys.executable, "-c", "while True: pass"]
            stack.callback(stack.enter_context(subprocess.Popen(busy, start_new_session=True)).kill)
        command = [sys.executable, "-m", "arena", "run", "soak.yaml"]
        began = time.monotonic()
        run = stack.enter_context(subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL))
        peaks: dict[int, tuple[float, int]] = {}
        while run.poll() is None:
            time.sleep(0.5)
            megabytes, descriptors = harness_use(run.pid)
            if 0 < (played := count(results, "games")) < games:
                before = peaks.get(part := played * 5 // games, (0, 0))
                peaks[part] = max(before[0], megabytes), max(before[1], descriptors)
        for part, (megabytes, descriptors) in peaks.items():
            print(f"Fifth {part + 1}: at most {megabytes:.0f} MB, {descriptors} descriptors")
        played, faults = count(results, "games"), count(results, "faults")
        print(f"{played:,} games in {time.monotonic() - began:.0f} s: {faults} faults scored")
        print(f"Tries that the host spoilt, and that were played again: {count(results, 'voids')}")
        bots = count(results, "(SELECT DISTINCT bot FROM seats)")
    sys.exit(run.returncode or faults > 0 or played < games or bots < 3)


if __name__ == "__main__":
    main()
