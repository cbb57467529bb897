"""Is a new bot stronger than an old one? A sequential test on paired deals.

Both sit at one table, and each deal is played twice with their seats exchanged. Unlike a
confidence interval, the log-likelihood ratio may be looked at after every deal.
"""

import math
from collections.abc import Iterable
from enum import StrEnum
from statistics import fmean
from typing import NamedTuple

from arena.ratings.elo import ELO
from arena.ratings.intervals import NORMAL_MARGIN

MIN_DEALS = 20


class Verdict(StrEnum):
    STRONGER = "stronger"
    NOT_STRONGER = "not stronger"
    INCONCLUSIVE = "inconclusive"
    """There is no verdict yet: more deals may decide."""


class Difference(NamedTuple):
    """The new bot's lead in Elo, and an interval: 95% at a fixed length, 90% at a verdict."""

    elo: float
    low: float
    high: float


def deal_score(ranks: Iterable[tuple[int, int]]) -> float:
    """The share of a deal's games in which the new bot beat the old, from their (new, old) ranks.

    >>> deal_score([(1, 3), (2, 2)])
    0.75
    """
    return fmean(0.5 if new == old else float(new < old) for new, old in ranks)


class SequentialTest:
    """Tests a lead of `gain` Elo against none, and is wrong about either with chance `error`.

    Add deals in the order in which they were dealt, not that in which they finished: the length
    of a game may depend on who wins it.

    >>> test = SequentialTest()
    >>> while test.verdict is Verdict.INCONCLUSIVE:
    ...     test.add(1.0 if test.deals % 4 == 0 else 0.5)
    >>> print(test.verdict, test.deals, round(test.difference.elo))
    stronger 51 87
    """

    def __init__(self, gain: float = 20.0, error: float = 0.05) -> None:
        if not 0 < gain < math.inf:
            raise ValueError(f"the gain must be above 0 Elo, not {gain}")
        if not 0 < error < 0.5:
            raise ValueError(f"the error rate must be between 0 and 0.5, not {error}")
        self._hoped = 1 / (1 + math.exp(-gain / ELO))
        self._sum = self._squares = 0.0
        bound = math.log((1 - error) / error)
        self.bounds = (-bound, bound)
        """The values of `llr` that give the verdicts "not stronger" and "stronger"."""
        self.deals = 0
        self.verdict = Verdict.INCONCLUSIVE
        """The verdict. Once it is reached, later deals do not change it."""

    def add(self, score: float) -> None:
        """Count one deal, by its `deal_score`."""
        if not 0 <= score <= 1:
            raise ValueError(f"a deal's score must be from 0 to 1, not {score}")
        self.deals += 1
        self._sum += score
        self._squares += score * score
        if self.verdict is Verdict.INCONCLUSIVE:
            self.verdict = self.latest_verdict

    @property
    def latest_verdict(self) -> Verdict:
        """The verdict of all the deals so far, for a test that goes on past its first verdict."""
        if self.deals < MIN_DEALS or abs(llr := self.llr) < self.bounds[1]:
            return Verdict.INCONCLUSIVE
        return Verdict.STRONGER if llr > 0 else Verdict.NOT_STRONGER

    @property
    def llr(self) -> float:
        """The log-likelihood ratio of a lead of `gain` to no lead."""
        surplus = self._sum - self.deals * (0.5 + self._hoped) / 2
        return (self._hoped - 0.5) * surplus / self._moments()[1]

    @property
    def difference(self) -> Difference:
        """The new bot's lead, always finite. Stopping at a verdict biases it somewhat that way."""
        mean, variance = self._moments()
        lead = ELO * math.log(mean / (1 - mean))
        error = ELO * math.sqrt(variance / (self.deals + 2)) / (mean * (1 - mean))
        return Difference(lead, lead - NORMAL_MARGIN * error, lead + NORMAL_MARGIN * error)

    def _moments(self) -> tuple[float, float]:
        """Mean and variance with two pseudo-deals, of 0 and 1, so that neither is degenerate."""
        mean = (self._sum + 1) / (self.deals + 2)
        return mean, (self._squares + 1) / (self.deals + 2) - mean * mean
