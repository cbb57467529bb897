"""A run's memory at 10,000 games against that at 1,000, and the most bots that live at once.

Games have four seats, and end after three rounds so that this takes minutes.
Usage: python -m benchmarks.memory [LAUNCH...]
"""

import sys
import tempfile
from pathlib import Path

from arena.matches.conditions import Launch
from benchmarks.watching import harness_use, live_bots, watch

GAMES, SEATS, JOBS = 10_000, 4, 2
LEAGUE = f"""
bots: [greedy, green, hoarder, lurker, random, sprawler]
maps: [germany, usa, europe, north-america, generated]
players: {SEATS}
games: {GAMES}
round_limit: 3
isolation: none
"""


def measure(launch: Launch) -> tuple[float, float, int]:
    """The peak megabytes in the first tenth of the games and in the last, and the peak of bots."""
    tenths, bots = [0.0] * 10, 0
    with tempfile.TemporaryDirectory() as folder:
        (league := Path(folder, "long.yaml")).write_text(f"{LEAGUE}launch: {launch}")
        for seen in watch(league, f"--jobs={JOBS}"):
            megabytes, _ = harness_use(seen.pid)
            bots = max(bots, live_bots(seen.pid))
            if 0 < seen.games < GAMES:
                tenth = seen.games * 10 // GAMES
                tenths[tenth] = max(tenths[tenth], megabytes)
    return tenths[0], tenths[-1], bots


def main() -> None:
    print(f"| `launch` | MB at 1,000 | MB at 10,000 | Ratio | Most live bots, of {SEATS * JOBS} |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for launch in map(Launch, sys.argv[1:] or Launch):
        early, late, bots = measure(launch)
        print(f"| `{launch}` | {early:.0f} | {late:.0f} | {late / early:.2f} | {bots} |")
        if bots > SEATS * JOBS:
            sys.exit("More bots lived than there are seats.")


if __name__ == "__main__":
    main()
