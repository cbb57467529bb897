"""Whole leagues: the demo, each way to launch bots, and two workers against one."""

import shutil
import tempfile
from pathlib import Path

from arena.inputs.shipped import shipped_bots, shipped_leagues
from benchmarks.watching import count, watch

QUICK_BOTS = ("greedy", "green", "hoarder", "lurker", "random", "sprawler")
THINKER = """
import time
from arena.sdk import serve
from greedy import Greedy

class Thinker(Greedy):
    def decide(self, view, options):
        end = time.thread_time() + 0.005
        while time.thread_time() < end:
            pass
        return super().decide(view, options)

serve(Thinker)
"""


def games_a_second(league: Path, settings: str, jobs: int = 2) -> float:
    """From the first stored game to the last, so without the builds and the standings."""
    league.write_text(f"seed: 1\n{settings}")
    firsts = {seen.games: seen.seconds for seen in reversed(list(watch(league, f"--jobs={jobs}")))}
    assert not count(league, "faults")
    first, last = min(games for games in firsts if games >= jobs), max(firsts)
    return (last - first) / (firsts[last] - firsts[first])


def main() -> None:
    demo = shipped_leagues()["demo"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        *_, end = watch(Path(shutil.copy(demo, folder)))
        print(f"The demo, from the command's start to its standings: {end.seconds:.0f} s\n")

        for quick in QUICK_BOTS:
            shutil.copytree(shipped_bots()[quick], folder / "copies" / quick)
        for number in range(60):
            shutil.copytree(folder / "copies/greedy", folder / f"sixty/{number}")
        print("| Bots | `launch` | Games a second | Against fresh |\n| --- | --- | ---: | ---: |")
        for bots, field, launches in (
            (6, "copies", {"fresh": 120, "reuse": 240, "in-process": 2400}),
            (60, "sixty", {"fresh": 120, "reuse": 600}),
        ):
            rates = {}
            for launch, games in launches.items():
                settings = f"bots: {field}/*\ngames: {games}\nlaunch: {launch}\n"
                settings += "isolation: none" if launch == "in-process" else ""
                rate = rates[launch] = games_a_second(folder / f"{launch}{bots}.yaml", settings)
                print(f"| {bots} | `{launch}` | {rate:.1f} | {rate / rates['fresh']:.1f} |")

        for number in range(4):
            bot = shutil.copytree(folder / "copies/greedy", folder / f"thinkers/{number}")
            (bot / "bot.py").rename(bot / "greedy.py")
            (bot / "bot.py").write_text(THINKER)
        one, two = (
            games_a_second(folder / f"jobs{jobs}.yaml", "bots: thinkers/*\ngames: 48", jobs)
            for jobs in (1, 2)
        )
        print(
            f"\nBots that think 5 ms: {one:.2f} games a second with one worker, {two:.2f} with two."
            f" That is {two / one:.2f} times as many."
        )


if __name__ == "__main__":
    main()
