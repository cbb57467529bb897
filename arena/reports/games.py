"""The games that a report is about, as columns, whether they came from a folder or a CSV."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.league.results import Results
from arena.ratings import Finishes, Flags, Ints

_CLOCK = np.dtype([(name, float) for name in ("decisions", "seconds", "slowest", "bank_left")])
_SEAT = np.dtype(
    [
        ("game", np.intp),
        ("bot", object),
        *((name, np.intp) for name in ("rank", "start", "forfeit", "faults")),
        *_CLOCK.descr,
    ]
)
_GAME = np.dtype([("key", np.intp), ("id", object), ("deal", object), ("map", object)])


class Games(NamedTuple):
    """Columns by game or by seat, in the order of `finishes`."""

    finishes: Finishes
    id: NDArray[np.object_]
    maps: list[str]
    """An unknown map is the empty name."""
    map: Ints
    """By game: an index into `maps`."""
    forfeit: Flags
    faults: Ints
    clock: NDArray[np.void] | None = None
    """By seat, with the fields of a `Timing`. A CSV has none."""

    def select(self, games: Flags) -> "Games":
        seats = games.repeat(self.finishes.size)
        return Games(
            self.finishes.select(games),
            self.id[games],
            self.maps,
            self.map[games],
            self.forfeit[seats],
            self.faults[seats],
            None if self.clock is None else self.clock[seats],
        )

    @property
    def won(self) -> Flags:
        """By seat. A shared first place is a win for each; a forfeit never is."""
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
    """The games of a folder that count."""
    games = np.fromiter(results.counted_games(), _GAME)
    seats = np.fromiter(results.counted_seats(), _SEAT)
    names, bot = numbered(seats["bot"])
    number = np.zeros(games["key"].max(initial=0) + 1, dtype=np.intp)
    number[games["key"]] = np.arange(len(games))
    finishes, order = Finishes.arrange(
        names, numbered(games["deal"])[1], number[seats["game"]], bot, seats["rank"], seats["start"]
    )
    return Games(
        finishes,
        games["id"].copy(),
        *numbered(games["map"]),
        seats["forfeit"][order] > 0,
        seats["faults"][order],
        seats[list(_CLOCK.names or ())].astype(_CLOCK)[order],
    )


def numbered(texts: Iterable[str]) -> tuple[list[str], Ints]:
    """The distinct texts in the order of their first use, and each text's index among those."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    indices = np.fromiter(map(numbers.__getitem__, texts), np.intp)
    return list(numbers), indices
