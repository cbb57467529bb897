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


class Likelihood(NamedTuple):
    """The log-likelihood and its derivatives by the parameters."""

    value: float
    score: Floats
    information: Floats
    """Minus the Hessian."""


def evaluate(games: Seats, parameters: Floats) -> Likelihood:
    """The likelihood of the games, given the model's parameters."""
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
    weight, log_share = _fields(batch.places)
    strength = parameters[batch.bot] + parameters[batch.opening]
    chance = strength + log_share[:, :, None]  # field, seat, game
    top = chance.max(axis=1, keepdims=True)
    chance -= top
    total = np.exp(chance, out=chance).sum(axis=1, keepdims=True)
    chance /= total
    value = strength.sum() - weight @ (top + np.log(total)).sum(axis=(1, 2))

    weighted = chance * -weight[:, None, None]
    expected = -weighted.sum(axis=0)
    # `optimize` calls BLAS, which pays only at large tables.
    block = np.einsum("fsg,ftg->stg", weighted, chance, optimize=len(strength) > 12, order="C")
    diagonal = np.arange(len(strength))
    block[diagonal, diagonal] += expected
    return Likelihood(float(value), 1 - expected, block)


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
