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

from arena.ratings.finishes import Floats
from arena.ratings.seats import Batch, Seats

MAX_EXACT_TIE = 6

_SMALL_TABLE = 6
_SAFE_GAP = 300  # exp(2 * gap) must fit in a float


class Likelihood(NamedTuple):
    """The log-likelihood and its derivatives by the parameters."""

    value: float
    score: Floats
    information: Floats
    """Minus the Hessian."""


def evaluate(games: Seats, parameters: Floats) -> Likelihood:
    total = len(parameters)
    value, score = 0.0, np.zeros(total)
    within, across = np.zeros((2, total * total))
    for batch in games.batches:
        part, seat_score, block = by_seat(batch, parameters)
        value += part
        for own in batch.bot, batch.opening:
            np.add.at(score, own.ravel(), seat_score.ravel())
            np.add.at(within, (own[:, None] * total + own).ravel(), block.ravel())
        np.add.at(across, (batch.bot[:, None] * total + batch.opening).ravel(), block.ravel())
    within, across = within.reshape(total, total), across.reshape(total, total)
    return Likelihood(value, score, within + across + across.T)


def by_seat(batch: Batch, parameters: Floats) -> Likelihood:
    """A batch's likelihood, with derivatives by each seat's strength. The last axis is the game."""
    weight, share = _fields(batch.places)
    strength = parameters[batch.bot] + parameters[batch.opening]
    strength -= strength.max(axis=0)
    small = len(strength) <= _SMALL_TABLE and strength.min() > -_SAFE_GAP
    log_total, expected, block = (_from_odds if small else _from_logs)(strength, weight, share)
    diagonal = np.arange(len(strength))
    block[diagonal, diagonal] += expected
    return Likelihood(float(strength.sum() - weight @ log_total.sum(axis=1)), 1 - expected, block)


def _from_logs(strength: Floats, weight: Floats, share: Floats) -> tuple[Floats, Floats, Floats]:
    """Each field's log total; and over the fields, each seat's chances and minus their products."""
    with np.errstate(divide="ignore"):
        logit = strength.T[:, None, :] + np.log(share)  # game, field, seat
    top = logit.max(axis=2, keepdims=True)
    odds = np.exp(logit - top)
    total = odds.sum(axis=2, keepdims=True)
    chance = odds / total
    products = (chance.mT * -weight) @ chance
    return (top + np.log(total))[:, :, 0].T, (weight @ chance).T, products.transpose(1, 2, 0).copy()


def _from_odds(strength: Floats, weight: Floats, share: Floats) -> tuple[Floats, Floats, Floats]:
    """A faster `_from_logs`, for small tables at which no odds can underflow."""
    odds = np.exp(strength)
    total = share @ odds
    products = (share.T[:, None] * share.T * -weight) @ (1 / (total * total))
    products *= odds
    products *= odds[:, None]
    return np.log(total), odds * (share.T * weight @ (1 / total)), products


@lru_cache(maxsize=256)
def _fields(places: tuple[int, ...]) -> tuple[Floats, Floats]:
    """Each field's weight, and each seat's share in it (0 if it has left)."""
    weights, shares = [], []
    for ahead in sorted(set(places)):
        tied = places.count(ahead)
        behind = len(places) - ahead - tied
        for weight, left in _left_of_tie(tied):
            weights.append(weight)
            shares.append([0.0] * ahead + left + [1.0] * behind)
    return np.array(weights), np.array(shares)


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
