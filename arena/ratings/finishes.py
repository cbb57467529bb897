"""Finishing orders as columns, the only form in which a million games are quick to rate."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.ratings.records import Outcome

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]


class Finishes(NamedTuple):
    """Games of two or more distinct bots. The seats of a game are consecutive, and best first."""

    names: list[str]
    """The bots' names, sorted. They may include a bot that is in none of the games."""
    size: Ints
    """By game: the number of seats."""
    deal: Ints
    """By game: its deal's number. Games of the same deal are taken to be correlated."""
    bot: Ints
    """By seat: an index into `names`."""
    ahead: Ints
    """By seat: how many finished ahead of it, so that 0, 1, 1, 3 is a tie for second."""
    start: Ints
    """By seat: the place in the opening order, from 1, or 0 if it is unknown."""

    @staticmethod
    def arrange(
        names: Sequence[str], deal: Ints, game: Ints, bot: Ints, rank: Ints, start: Ints
    ) -> tuple["Finishes", Ints]:
        """Sort seats, whose `game` indexes `deal`, into `Finishes`. Also returns the sort order."""
        listed = sorted(names)
        numbers = {name: number for number, name in enumerate(listed)}
        renumbered = np.array([numbers[name] for name in names], dtype=np.intp)
        order = np.lexsort((rank, game))
        game, rank = game[order], rank[order]
        size = np.bincount(game, minlength=len(deal))
        leads = np.ones(len(game), dtype=np.bool_)
        leads[1:] = (game[1:] != game[:-1]) | (rank[1:] != rank[:-1])
        leader = np.maximum.accumulate(np.arange(len(game)) * leads)
        ahead = leader - (size.cumsum() - size)[game]
        return Finishes(listed, size, deal, renumbered[bot[order]], ahead, start[order]), order

    @staticmethod
    def of(games: Iterable[Outcome]) -> "Finishes":
        """Convert games. Raises `ValueError` if one has under two bots, or the same bot twice."""
        names: dict[str, int] = {}
        deal_numbers: dict[str, int] = {}
        deals, seats = [], []
        for number, game in enumerate(games):
            bots = [placing.bot for placing in game.placings]
            if len(bots) < 2 or len(set(bots)) < len(bots):
                raise ValueError(
                    "a game needs two or more distinct bots, "
                    f"but one of deal {game.deal!r} has {bots}"
                )
            deals.append(deal_numbers.setdefault(game.deal, len(deal_numbers)))
            for bot, rank, start in game.placings:
                seats.append((number, names.setdefault(bot, len(names)), rank, start or 0))
        columns = np.array(seats, dtype=np.intp).reshape(-1, 4).T
        return Finishes.arrange(list(names), np.array(deals, dtype=np.intp), *columns)[0]

    def select(self, games: Flags) -> "Finishes":
        seats = games.repeat(self.size)
        by_seat = self.bot[seats], self.ahead[seats], self.start[seats]
        return Finishes(self.names, self.size[games], self.deal[games], *by_seat)

    def by_size(self) -> Iterator[tuple[Ints, Ints]]:
        """The games of each table size, and a row of seat numbers for each of them."""
        first = self.size.cumsum() - self.size
        for size in np.unique(self.size):
            games = np.flatnonzero(self.size == size)
            yield games, first[games, None] + np.arange(size)
