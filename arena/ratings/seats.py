"""Games as arrays, with an entry for each seat of each game."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from arena.ratings.records import Outcome, Placing

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

_BATCH_SEATS = 20_000  # bounds the likelihood's temporary arrays


class Batch(NamedTuple):
    """Games that have the same table size and the same places tied."""

    places: tuple[int, ...]
    """How many bots finished ahead of each seat: (0, 1, 1, 3) is a tie for second."""
    seats: Ints
    """A row of seat numbers for each game, best first."""


@dataclass(frozen=True)
class Seats:
    """Every seat of every game, numbered in the order of `batches`.

    The model's parameters are a strength for each of `names`, then a term for each pair of
    table size and opening place. A seat's strength is the sum of the parameters that apply to it.
    """

    names: list[str]
    batches: list[Batch]
    bot: Ints
    """Each seat's bot, as an index into `names`."""
    deal: Ints
    """Each seat's deal, numbered from 0."""
    design: csr_array[np.float64]
    """Seats by parameters: 1 where the parameter applies."""


def tabulate(games: Iterable[Outcome]) -> Seats:
    """Check the games and lay them out as arrays."""
    deal_numbers: dict[str, int] = {}
    by_places: dict[tuple[int, ...], tuple[list[Placing], list[int]]] = defaultdict(
        lambda: ([], [])
    )
    for game in games:
        _check(game)
        order = sorted(game.placings, key=attrgetter("rank"))
        ranks = [placing.rank for placing in order]
        seated, dealt = by_places[tuple(map(ranks.index, ranks))]
        seated += order
        dealt += [deal_numbers.setdefault(game.deal, len(deal_numbers))] * len(order)

    placings: list[Placing] = []
    deals: list[int] = []
    sizes: list[int] = []
    batches: list[Batch] = []
    for places, (seated, dealt) in by_places.items():
        batches += _batches(places, len(placings), len(placings) + len(seated))
        placings += seated
        deals += dealt
        sizes += [len(places)] * len(seated)

    names = sorted({placing.bot for placing in placings})
    numbers = {name: number for number, name in enumerate(names)}
    bot = np.array([numbers[placing.bot] for placing in placings], dtype=np.intp)
    start = np.array([placing.start or 0 for placing in placings], dtype=np.intp)
    design = _design(bot, np.array(sizes, dtype=np.intp), start, len(names))
    return Seats(names, batches, bot, np.array(deals, dtype=np.intp), design)


def _check(game: Outcome) -> None:
    bots = [placing.bot for placing in game.placings]
    if len(bots) < 2 or len(set(bots)) < len(bots):
        raise ValueError(
            f"a game needs two or more distinct bots, but one of deal {game.deal!r} has {bots}"
        )


def _batches(places: tuple[int, ...], first: int, end: int) -> Iterator[Batch]:
    seats = np.arange(first, end).reshape(-1, len(places))
    games = max(1, _BATCH_SEATS // len(places))
    for row in range(0, len(seats), games):
        yield Batch(places, seats[row : row + games])


def _design(bot: Ints, size: Ints, start: Ints, bots: int) -> csr_array[np.float64]:
    """A seat whose start is unknown (0) gets no term, which makes it an average place."""
    known = np.flatnonzero(start)
    pairs = start[known] * (size.max(initial=0) + 1) + size[known]
    terms, term = np.unique(pairs, return_inverse=True)
    rows = np.concatenate([np.arange(len(bot)), known])
    columns = np.concatenate([bot, bots + term])
    return csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(bot), bots + len(terms)))
