"""The model's parameters, and the games in batches over which its likelihood has one shape."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from arena.ratings.finishes import Finishes, Ints

_BATCH_CELLS = 100_000  # keeps the likelihood's temporary arrays within the processor's cache


class Batch(NamedTuple):
    """Games that have the same table size and the same places tied.

    A seat's strength is the sum of two parameters, `bot` and `opening`. Each of those has a row
    for each seat, best first, and a column for each game.
    """

    places: tuple[int, ...]
    """How many bots finished ahead of each seat: (0, 1, 1, 3) is a tie for second."""
    bot: Ints
    opening: Ints
    deal: Ints
    """Each game's deal, numbered from 0 without gaps."""


class Seats(NamedTuple):
    """The parameters are a strength for each of `names`, then a term for each of `openings`."""

    names: list[str]
    openings: list[tuple[int, int]]
    """A table size and an opening place, in that order. Every unknown place is (0, 0)."""
    batches: list[Batch]

    @property
    def labels(self) -> list[str | tuple[int, int]]:
        return [*self.names, *self.openings]

    @property
    def parameters(self) -> int:
        return len(self.names) + len(self.openings)


def tabulate(games: Finishes) -> Seats:
    """Give parameters to the bots and opening places that occur in the games."""
    playing, bot = _renumber(games.bot)
    _, deal = _renumber(games.deal)
    base = int(games.start.max(initial=0)) + 1
    pairs, opening = _renumber(
        (games.size.repeat(games.size) * base + games.start) * (games.start > 0)
    )
    opening += len(playing)
    batches = [
        Batch(places, bot[seats], opening[seats], deal[numbers])
        for places, numbers, seats in _alike(games)
    ]
    names = [games.names[number] for number in playing]
    return Seats(names, [divmod(pair, base) for pair in pairs], batches)


def _renumber(numbers: Ints) -> tuple[list[int], Ints]:
    """The numbers that occur, and where each of `numbers` is among those."""
    occurs = np.bincount(numbers) > 0
    return np.flatnonzero(occurs).tolist(), (occurs.cumsum() - 1)[numbers]


def _alike(games: Finishes) -> Iterator[tuple[tuple[int, ...], Ints, Ints]]:
    for numbers, seats in games.by_size():
        places = games.ahead[seats]
        order = np.lexsort(places.T)
        changes = np.flatnonzero(np.diff(places[order], axis=0).any(axis=1)) + 1
        step = max(1, _BATCH_CELLS // seats.shape[1] ** 2)
        for run in np.split(order, changes):
            for first in range(0, len(run), step):
                rows = run[first : first + step]
                yield tuple(places[run[0]].tolist()), numbers[rows], seats[rows].T.copy()
