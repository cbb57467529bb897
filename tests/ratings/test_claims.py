"""Short runs of the simulations in benchmarks/ratings.py."""

from statistics import NormalDist

import numpy as np
import pytest

from arena.ratings import Finishes, RatingFit
from benchmarks.ratings import Scenario, run
from benchmarks.simulation import World


@pytest.mark.slow
def test_intervals_ranks_and_chances_hold_under_deal_effects():
    trial = run(Scenario("", World(np.zeros(20), likeness=0.8), deals=300, leagues=50, spread=180))
    assert 0.93 <= np.mean(trial.covered) <= 0.97
    assert 0.92 <= np.mean(trial.gap_covered) <= 0.98
    assert np.mean(trial.opening_covered) >= 0.93
    assert np.mean(trial.rank_covered) >= 0.95
    claimed, true = np.mean(trial.chances, axis=0)
    assert claimed == pytest.approx(true, abs=0.04)


def test_the_advantage_of_each_opening_place_is_found():
    world = World(np.linspace(200, -200, 5), (3,), opening=300, likeness=0)
    estimate = RatingFit(Finishes.of(world.play(np.random.default_rng(1), 1000)))
    assert [place.elo for place in estimate.openings()] == pytest.approx([150, 0, -150], abs=15)


def test_a_gap_has_one_margin_whether_it_gives_a_pinned_interval_or_a_chance():
    world = World(np.linspace(30, -30, 4), (2, 3, 4))
    games = Finishes.of(world.play(np.random.default_rng(1), 200))
    estimate = RatingFit(games, prior=False, pin=("3", 0))
    for bot in "012":
        _, elo, low, high, *_ = estimate.rating(bot)
        chance = NormalDist(elo, (high - low) / 2 / 1.96).cdf(0)
        assert estimate.chance_stronger("3", bot) == pytest.approx(chance, abs=0.005)
