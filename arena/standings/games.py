"""The games that a report is about, as columns, whether they came from a folder or a CSV."""

import json
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.matches.match import Timing
from arena.ratings import Finishes, Flags, Ints
from arena.store.reader import Results


class Games(NamedTuple):
    """A report's games, as columns by game or by seat, in the order of `finishes`."""

    finishes: Finishes
    id: NDArray[np.object_]
    maps: list[str]
    """The maps' names. An unknown map has the empty name."""
    map: Ints
    """By game: an index into `maps`."""
    forfeit: Flags
    faults: Ints
    clock: dict[str, Ints]
    """By seat, the fields of a `Timing`, in microseconds. A CSV has none."""
    stage: Ints
    """By game: the number of its stage, from 0."""

    def select(self, games: Flags) -> "Games":
        seats = games.repeat(self.finishes.size)
        return Games(
            self.finishes.select(games),
            self.id[games],
            self.maps,
            self.map[games],
            self.forfeit[seats],
            self.faults[seats],
            {name: column[seats] for name, column in self.clock.items()},
            self.stage[games],
        )

    @property
    def won(self) -> Flags:
        """Whether each seat won. A shared first place is a win for each; a forfeit never is."""
        won: Flags = (self.finishes.ahead == 0) & ~self.forfeit
        return won

    def by_bot(self, by_seat: Flags | Ints | None = None) -> dict[str, int]:
        """The total of a column for each bot, or else its number of games."""
        names = self.finishes.names
        totals = np.bincount(self.finishes.bot, by_seat, minlength=len(names))
        return dict(zip(names, map(round, totals.tolist()), strict=True))

    def sizes(self) -> list[int]:
        return [int(size) for size in np.unique(self.finishes.size)]

    def maps_played(self) -> list[str]:
        return sorted(self.maps[number] for number in np.unique(self.map))

    def on_map(self, name: str) -> Flags:
        chosen: Flags = self.map == self.maps.index(name)
        return chosen


def stored_games(results: Results) -> Games:
    """The games that count in a results folder."""
    games, seats, faults = results.game_columns(), results.seat_columns(), results.fault_columns()
    keys, key, seat = _integers(games["key"]), _integers(seats["key"]), _integers(seats["seat"])
    number = np.zeros(keys.max(initial=0) + 1, dtype=np.intp)
    number[keys] = np.arange(len(keys))
    names, bot = numbered(json.loads(seats["bot"]))
    _, deal = numbered(json.loads(games["deal"]))
    rank, start = _integers(seats["rank"]), _integers(seats["start"])
    finishes, order = Finishes.arrange(names, deal, number[key], bot, rank, start)
    faulted = np.zeros((len(number), seat.max(initial=0) + 1), dtype=np.intp)
    np.add.at(faulted, (_integers(faults["key"]), _integers(faults["seat"])), 1)
    return Games(
        finishes,
        np.array(json.loads(games["id"]), dtype=object),
        *numbered(json.loads(games["map"])),
        _integers(seats["forfeit"])[order] > 0,
        faulted[key, seat][order],
        {name: _integers(seats[name])[order] for name in Timing._fields if name in seats},
        np.searchsorted(results.summary().last_games(), _integers(games["number"])),
    )


def _integers(array: str) -> Ints:
    return np.fromstring(array[1:-1], dtype=np.intp, sep=",")


def numbered(texts: Iterable[str]) -> tuple[list[str], Ints]:
    """The distinct texts in the order of their first use, and each text's index among those."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    indices = np.fromiter(map(numbers.__getitem__, texts), np.intp)
    return list(numbers), indices
