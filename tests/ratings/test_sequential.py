"""The test of a new bot against an old one."""

import math
from statistics import pvariance

import numpy as np
import pytest

from arena.ratings import SequentialTest, Verdict
from benchmarks.sequential import compare
from benchmarks.simulation import World


def after(scores, **settings):
    test = SequentialTest(**settings)
    for score in scores:
        test.add(score)
    return test


def test_the_ratio_is_that_of_two_normals():
    scores = [1, 0.5, 0.5, 0, 1, 0.75, 0.5]
    hoped, variance = 1 / (1 + 10 ** (-30 / 400)), pvariance([*scores, 0, 1])
    ratio = sum((x - 0.5) ** 2 - (x - hoped) ** 2 for x in scores) / (2 * variance)
    test = after(scores, gain=30, error=0.1)
    assert test.llr == pytest.approx(ratio)
    assert test.bounds == pytest.approx((-math.log(9), math.log(9)))


@pytest.mark.parametrize(("score", "verdict"), [(1, Verdict.STRONGER), (0, Verdict.NOT_STRONGER)])
def test_a_verdict_needs_twenty_deals_and_then_stands(score, verdict):
    assert after([score] * 19).verdict is Verdict.INCONCLUSIVE
    assert after([score] * 20).verdict is verdict
    assert after([score] * 20 + [1 - score] * 500).verdict is verdict
    assert all(map(math.isfinite, after([score] * 20).difference))


def test_a_copy_that_splits_every_deal_is_soon_not_stronger():
    test = after([0.5] * 70)
    assert (test.verdict, test.difference.elo) == (Verdict.NOT_STRONGER, 0)


def test_the_difference_is_on_the_elo_scale():
    elo, low, high = after([1, 0.5] * 5000).difference
    assert elo == pytest.approx(400 * math.log10(3), abs=0.1)
    error = 400 / math.log(10) * (0.25 / 100) / (0.75 * 0.25)
    assert (low, high) == pytest.approx((elo - 1.96 * error, elo + 1.96 * error), abs=0.01)


@pytest.mark.parametrize(
    ("scores", "settings"),
    [([2], {}), ([math.nan], {}), ([], {"gain": 0}), ([], {"error": 0.5})],
)
def test_nonsense_is_refused(scores, settings):
    with pytest.raises(ValueError, match="must be"):
        after(scores, **settings)


@pytest.mark.slow
def test_false_accepts_and_power():
    def accepted(lead):
        tests = compare(World(np.array([lead, 0.0]), opening=50), runs=600)
        return np.mean([test.verdict is Verdict.STRONGER for test in tests])

    assert accepted(0) <= 0.06
    assert accepted(20) >= 0.9
