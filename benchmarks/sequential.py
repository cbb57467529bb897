"""How often the sequential test of `arena compare` is right, and how many games it takes."""

from collections import Counter

import numpy as np

from arena.ratings import Floats, SequentialTest, Verdict
from benchmarks.simulation import World

MAX_GAMES = 10_000
RUNS = 4000


def scores(rng: np.random.Generator, world: World) -> Floats:
    """Of the first bot against the second, in deals that are played twice with seats exchanged.

    Whether one finishes above the other does not depend on who else is at the table.
    """
    deals = MAX_GAMES // 2
    luck = world.luck(rng, (2, 2, deals))  # game, bot, deal
    lead = world.strengths[0] - world.strengths[1] + luck[:, 0] - luck[:, 1]
    share: Floats = (lead + np.array([[world.opening], [-world.opening]]) > 0).mean(axis=0)
    return share


def lead_in_elo(world: World) -> float:
    """The lead that the head-to-head score shows. An opening advantage makes that a little less."""
    gaps = world.strengths[0] - world.strengths[1] + np.array([world.opening, -world.opening])
    score = np.mean(1 / (1 + 10 ** (-gaps / 400)))
    return float(400 * np.log10(score / (1 - score)))


def compare(world: World, runs: int) -> list[SequentialTest]:
    rng = np.random.default_rng(1)
    tests = [SequentialTest() for _ in range(runs)]
    for test in tests:
        for score in scores(rng, world).tolist():
            test.add(score)
            if test.verdict is not Verdict.INCONCLUSIVE:
                break
    return tests


def main() -> None:
    print("Opening  Deal's luck  Lead  Stronger  Not stronger  Inconclusive  Median games  Covered")
    for opening, likeness, leads in (
        (50, 0.5, (-20, 0, 10, 20, 50)),
        (0, 0, (0, 20)),
        (0, 1, (0, 20)),
        (100, 0.5, (0, 20)),
        (200, 0.5, (0, 20)),
    ):
        for lead in leads:
            world = World(np.array([lead, 0.0]), opening=opening, likeness=likeness)
            tests = compare(world, RUNS)
            verdicts = Counter(test.verdict for test in tests)
            shares = "".join(f"{verdicts[verdict] / RUNS:12.1%}" for verdict in Verdict)
            games = np.median([2 * test.deals for test in tests])
            true = lead_in_elo(world)
            covered = np.mean([t.difference.low <= true <= t.difference.high for t in tests])
            print(
                f"{opening:7}{likeness:13.0%}{lead:+6}{shares}{games:16,.0f}{covered:9.1%}",
                flush=True,
            )


if __name__ == "__main__":
    main()
