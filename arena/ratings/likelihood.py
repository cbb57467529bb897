"""The Plackett-Luce log-likelihood, averaged over the orders that ties allow.

Each place goes to one of the seats still left, with odds in proportion to exp(strength). So a
game's log-likelihood is the sum of its strengths, less log(sum(exp(strength))) over each field of
seats that is left. Averaging over tied orders only adds fields and gives them weights.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from math import comb, sqrt
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from arena.ratings.seats import Floats, Seats

MAX_EXACT_TIE = 6


class Likelihood(NamedTuple):
    """The log-likelihood and its derivatives by the strength of each seat."""

    value: float
    score: Floats
    information: csr_array[np.float64]
    """Minus the Hessian: a block on the diagonal for each game."""


def evaluate(games: Seats, parameters: Floats) -> Likelihood:
    """The likelihood of the games, given the model's parameters."""
    strength = np.asarray(games.design @ parameters)
    value = float(strength.sum())
    scores, blocks, columns, widths = [], [], [], []
    for places, seats in games.batches:
        weight, log_share = _fields(places)
        logit = strength[seats][:, None, :] + log_share  # game, field, seat
        top = logit.max(axis=2, keepdims=True)
        odds = np.exp(logit - top)
        total = odds.sum(axis=2, keepdims=True)
        chance = odds / total
        value -= float(((top + np.log(total))[:, :, 0] @ weight).sum())

        expected = weight @ chance
        block = -(chance.mT * weight) @ chance
        diagonal = np.arange(len(places))
        block[:, diagonal, diagonal] += expected
        scores.append(1 - expected.ravel())
        blocks.append(block.ravel())
        columns.append(seats.repeat(len(places), axis=0).ravel())
        widths.append(np.full(seats.size, len(places)))

    row_starts = np.concatenate([[0], *widths]).cumsum()
    information = csr_array((np.concatenate(blocks), np.concatenate(columns), row_starts))
    return Likelihood(value, np.concatenate(scores), information)


@lru_cache(maxsize=256)
def _fields(places: tuple[int, ...]) -> tuple[Floats, Floats]:
    """Each field's weight, and the log of each seat's share in it (-inf if it has left)."""
    weights, shares = [], []
    for ahead in sorted(set(places)):
        tied = places.count(ahead)
        behind = len(places) - ahead - tied
        for weight, left in _left_of_tie(tied):
            weights.append(weight)
            shares.append([0.0] * ahead + left + [1.0] * behind)
    with np.errstate(divide="ignore"):
        return np.array(weights), np.log(shares)


def _left_of_tie(tied: int) -> Iterator[tuple[float, list[float]]]:
    """Which of the tied seats may be left as they take their places, and how likely that is."""
    for count in range(1, tied + 1):
        if tied <= MAX_EXACT_TIE:
            for left in combinations(range(tied), count):
                yield 1 / comb(tied, count), [float(seat in left) for seat in range(tied)]
        elif count <= MAX_EXACT_TIE:
            # Too many subsets to list. These few have the same mean and covariance of shares.
            spread = sqrt(count * (tied - count) / (tied - 1))
            base = (count - spread) / tied
            for heavy in range(tied):
                yield 1 / tied, [base + spread * (seat == heavy) for seat in range(tied)]
        else:
            # Large fields are much alike, so their mean will do (Efron's approximation).
            yield 1.0, [count / tied] * tied
