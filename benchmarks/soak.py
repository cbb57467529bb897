"""A long league on a tight clock, while other processes keep every core busy.

No timeout may be scored, and the run's memory and descriptors must stay flat.
Usage: python -m benchmarks.soak [GAMES]
"""

import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from arena.host.confine.cores import usable_cores
from benchmarks.watching import count, harness_use, watch

LEAGUE = """
bots: [python, greedy, cpp]
players: 2
games: {games}
clock: {{move: 100ms, bank: 0}}
"""


def main() -> None:
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        (league := Path(folder, "soak.yaml")).write_text(LEAGUE.format(games=games))
        for _ in range(usable_cores()):
            busy = [sys.executable, "-c", "while True: pass"]
            stack.callback(stack.enter_context(subprocess.Popen(busy, start_new_session=True)).kill)
        peaks: dict[int, tuple[float, int]] = {}
        for seen in watch(league, every=0.5):
            megabytes, descriptors = harness_use(seen.pid)
            if 0 < seen.games < games:
                before = peaks.get(part := seen.games * 5 // games, (0, 0))
                peaks[part] = max(before[0], megabytes), max(before[1], descriptors)
        for part, (megabytes, descriptors) in peaks.items():
            print(
                f"Fifth {part + 1}: at most {megabytes:.0f} MB, which is "
                f"{megabytes / peaks[min(peaks)][0]:.2f} of the first; {descriptors} descriptors"
            )
        played, faults = count(league, "games"), count(league, "faults")
        print(f"{played:,} games in {seen.seconds:.0f} s: {faults} faults scored")
        print(f"Tries that the host spoilt, and that were played again: {count(league, 'voids')}")
        bots = count(league, "(SELECT DISTINCT bot FROM seats)")
    sys.exit(faults > 0 or played < games or bots < 3)


if __name__ == "__main__":
    main()
