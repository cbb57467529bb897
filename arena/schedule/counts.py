"""Counts the games and meetings of each bot."""

from collections.abc import Iterable, Sequence
from itertools import permutations

import numpy as np

from arena.schedule.field import Counts, Seated
from arena.schedule.settings import Format


class GameCounts:
    def __init__(self, bots: int, formats: Iterable[Format]) -> None:
        self.games = {form: np.zeros(bots, np.int64) for form in formats}
        self.meetings = np.zeros((bots, bots), np.int64)
        """The number of deals that each pair has shared."""

    def add(self, form: Format, tables: Sequence[Seated], games_a_deal: int) -> None:
        seats = np.array(tables).T
        np.add.at(self.games[form], seats.ravel(), games_a_deal)
        for one, other in permutations(seats, 2):
            np.add.at(self.meetings, (one, other), 1)

    def total(self, players: int | None = None) -> Counts:
        """Each bot's games at one table size, or at all."""
        chosen = [games for form, games in self.games.items() if players in (None, form.players)]
        total: Counts = np.sum(chosen, axis=0)
        return total
