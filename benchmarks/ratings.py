"""Whether the standings' intervals, ranges of ranks and chances mean what they say."""

import math
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from arena.ratings import Finishes, Outcome, RatingFit, rate
from benchmarks.simulation import World


class Scenario(NamedTuple):
    name: str
    world: World
    deals: int
    leagues: int
    spread: float = 0.0
    """If not 0, each league's strengths are drawn afresh, with this standard deviation."""


SIX = World(np.linspace(250, -250, 6), (3, 4))
HOPELESS = World(np.array([400.0, 300, 200, 100, 0, -1000]), (3, 4))
THIRTY, SIXTY = World(np.zeros(30)), World(np.zeros(60), (4,), rotate=False)
SCENARIOS = [
    Scenario("30 bots, 600 deals", THIRTY, 600, 200, spread=180),
    Scenario("The same, all luck from the deal", THIRTY._replace(likeness=1), 600, 200, spread=180),
    Scenario("The same, nearly level", THIRTY, 600, 200, spread=10),
    Scenario("60 bots, 1,200 deals, unrotated", SIXTY, 1200, 400, spread=180),
    Scenario("6 bots, 35 deals", SIX, 35, 1000),
    Scenario("The same, one hopeless", HOPELESS, 35, 1000),
    Scenario("6 bots, 12 deals", SIX, 12, 1000),
    Scenario("6 bots, 4 deals", SIX, 4, 1000),
]
CHANCE_BANDS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.975, 1.0)


class CheckGame(NamedTuple):
    """What became of each claim in a scenario's leagues."""

    covered: list[bool]
    gap_covered: list[bool]
    """The interval of each other bot, with bot 0 pinned."""
    opening_covered: list[bool]
    rank_covered: list[bool]
    errors: list[float]
    chances: list[tuple[float, bool]]
    """That a bot is stronger than the next, and whether it is."""


def run(scenario: Scenario) -> CheckGame:
    rng = np.random.default_rng(1)
    trial = CheckGame([], [], [], [], [], [])
    for _ in range(scenario.leagues):
        world = scenario.world
        if scenario.spread:
            world = world._replace(strengths=rng.normal(0, scenario.spread, len(world.strengths)))
        games = Finishes.of(world.play(rng, scenario.deals))
        truth = {str(bot): strength for bot, strength in enumerate(world.strengths.tolist())}
        estimate = RatingFit(games)
        for _, members in groupby(estimate.ratings, lambda rating: rating.group):
            ratings = list(members)
            field = np.array([truth[rating.bot] for rating in ratings])
            for rating, true in zip(ratings, field - field.mean(), strict=True):
                best, worst = estimate.plausible_ranks(rating.bot)
                trial.covered.append(rating.low <= true <= rating.high)
                trial.rank_covered.append(best <= 1 + sum(field > truth[rating.bot]) <= worst)
                trial.errors.append(rating.elo - true)
            for bot, below in pairwise(rating.bot for rating in ratings):
                chance = estimate.chance_stronger(bot, below)
                trial.chances.append((chance, truth[bot] > truth[below]))
        for players, start, _, low, high in estimate.openings():
            worth = world.opening * (0.5 - (start - 1) / (players - 1))
            trial.opening_covered.append(low <= worth <= high)
        pinned = RatingFit(games, pin=("0", truth["0"]))
        trial.gap_covered.extend(
            rating.low <= truth[rating.bot] <= rating.high
            for rating in pinned.ratings
            if pinned.pin and rating.bot != "0" and rating.group == pinned.rating("0").group
        )
    return trial


def calibration(chances: list[tuple[float, bool]]) -> Iterator[tuple[float, float, int]]:
    """For each band of chances: the mean claimed, the share that came true, and how many."""
    claimed, true = np.array(chances).T
    band = np.digitize(claimed, CHANCE_BANDS[1:-1])
    for number in np.unique(band):
        inside = band == number
        yield claimed[inside].mean(), true[inside].mean(), inside.sum()


def identical_bots(deals: int, leagues: int) -> tuple[float, float, float]:
    """The largest bias of any bot, the same if opening places are ignored, and the coverage."""
    rng = np.random.default_rng(1)
    world = World(np.zeros(6), rotate=False, opening=400, favoured=0.7)
    corrected, naive, covered = [], [], []
    for _ in range(leagues):
        games = list(world.play(rng, deals))
        blind = [Outcome(deal, tuple(p._replace(start=None) for p in ps)) for deal, ps in games]
        ratings = sorted(rate(games))
        corrected.append([rating.elo for rating in ratings])
        naive.append([rating.elo for rating in sorted(rate(blind))])
        covered += [rating.low <= 0 <= rating.high for rating in ratings]
    bias, naive_bias = (abs(np.mean(elos, axis=0)).max() for elos in (corrected, naive))
    return bias, naive_bias, float(np.mean(covered))


def main() -> None:
    print(f"{'Covered':34}{'Rating':>8}{'Pinned':>8}{'Opening':>8}{'Rank':>8}{'RMS error':>11}")
    trials = {}
    for scenario in SCENARIOS:
        trials[scenario.name] = trial = run(scenario)
        shares = "".join(f"{np.mean(hits):8.1%}" for hits in trial[:4])
        error = math.sqrt(np.mean(np.square(trial.errors)))
        print(f"{scenario.name:34}{shares}{error:11.0f}", flush=True)
    print("\nStronger than the next: claimed, true (of how many)")
    for name, trial in trials.items():
        bands = (f"{c:.0%} {t:.0%} ({n:,})" for c, t, n in calibration(trial.chances))
        print(f"{name}\n  {'; '.join(bands)}")
    bias, naive_bias, covered = identical_bots(deals=1000, leagues=200)
    print(
        f"\nIdentical bots: the largest bias is {bias:.1f} Elo, and {covered:.1%} of intervals "
        f"hold 0.\nIf opening places are ignored, it is {naive_bias:.0f} Elo."
    )


if __name__ == "__main__":
    main()
