"""How often the 95% intervals hold the true rating, and how long a large league takes to rate.

Leagues are simulated from known strengths. Earlier opening places are better, and each deal suits
some bots more than others, so the rotations of a deal are correlated.
"""

import math
import resource
import time
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.ratings import Outcome, Placing, rate

ELO = 400 / math.log(10)
OPENING_ADVANTAGE = 100.0  # of the first place over the last, in Elo
DEAL_LIKENESS = 0.5  # the chance that a bot's luck in a game is the luck it has for the whole deal


class Scenario(NamedTuple):
    name: str
    strengths: NDArray[np.float64]
    sizes: tuple[int, ...]
    deals: int
    leagues: int


SIX = np.linspace(250, -250, 6)
SIX_WITH_HOPELESS = np.array([400.0, 300, 200, 100, 0, -1000])
SCENARIOS = [
    Scenario("30 bots, 600 deals", np.linspace(300, -300, 30), (2, 3, 4, 5, 6), 600, 60),
    Scenario("6 bots, 35 deals", SIX, (3, 4), 35, 400),
    Scenario("6 bots, 35 deals, one hopeless", SIX_WITH_HOPELESS, (3, 4), 35, 400),
    Scenario("6 bots, 12 deals", SIX, (3, 4), 12, 400),
    Scenario("6 bots, 4 deals", SIX, (3, 4), 4, 400),
    Scenario("6 bots, 1 deal", SIX, (6,), 1, 400),
]


def simulate(
    rng: np.random.Generator,
    strengths: NDArray[np.float64],
    sizes: tuple[int, ...],
    deals: int,
    *,
    rotate: bool = True,
) -> list[Outcome]:
    """A league in which bot number n is named str(n).

    Luck has the Gumbel distribution whether it is the deal's or the game's, so each game on its
    own follows the model exactly, and `strengths` are the ratings that a fit should find.
    """
    names = [str(bot) for bot in range(len(strengths))]
    games = []
    for deal in range(deals):
        size = sizes[deal % len(sizes)]
        table = rng.choice(len(strengths), size, replace=False)
        advantage = np.linspace(OPENING_ADVANTAGE, 0, size)
        deal_luck = rng.gumbel(size=size)
        for turn in range(size if rotate else 1):
            starts = (np.arange(size) + turn) % size
            luck = np.where(rng.random(size) < DEAL_LIKENESS, deal_luck, rng.gumbel(size=size))
            order = np.argsort(-(strengths[table] + advantage[starts] + ELO * luck))
            placings = tuple(
                Placing(names[table[seat]], rank, int(starts[seat]) + 1)
                for rank, seat in enumerate(order, 1)
            )
            games.append(Outcome(str(deal), placings))
    return games


def report_coverage(scenario: Scenario) -> None:
    rng = np.random.default_rng(1)
    covered: dict[bool, list[bool]] = {False: [], True: []}
    errors, margins = [], []
    for _ in range(scenario.leagues):
        ratings = rate(simulate(rng, scenario.strengths, scenario.sizes, scenario.deals))
        for rating in ratings:
            group = [int(other.bot) for other in ratings if other.group == rating.group]
            truth = scenario.strengths[int(rating.bot)] - scenario.strengths[group].mean()
            assert rating.low is not None
            assert rating.high is not None
            covered[rating.prior_only].append(rating.low <= truth <= rating.high)
            errors.append(rating.elo - truth)
            margins.append((rating.high - rating.low) / 2)
    plain, marked = (
        f"{np.mean(hits):.1%} of {len(hits)}" if hits else "-" for hits in covered.values()
    )
    error = math.sqrt(np.mean(np.square(errors)))
    print(f"{scenario.name:32}{plain:>16}{marked:>16}{error:11.0f}{np.median(margins):15.0f}")


def report_time(games: int, *, rotate: bool) -> None:
    rng = np.random.default_rng(1)
    deals = games // 4 if rotate else games  # tables of 2 to 6 average 4 seats
    league = simulate(rng, rng.normal(0, 200, 200), (2, 3, 4, 5, 6), deals, rotate=rotate)
    began = time.perf_counter()
    rate(league)
    seconds = time.perf_counter() - began
    print(f"200 bots, {len(league):,} games, {deals:,} deals: {seconds:.1f} s")


def main() -> None:
    print(
        f"{'League':32}{'Covered':>16}{'If prior-only':>16}{'RMS error':>11}{'Median margin':>15}"
    )
    for scenario in SCENARIOS:
        report_coverage(scenario)
    print()
    report_time(25_000, rotate=True)
    report_time(100_000, rotate=True)
    report_time(100_000, rotate=False)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # Linux counts in KiB
    print(f"Peak memory, with the games themselves: {peak:.0f} MB")


if __name__ == "__main__":
    main()
