"""Keeps the score of moves that are tried on the same decks, and drops those that fall behind."""

from collections.abc import Sequence
from math import sqrt

from powergrid import Move

FIRST_CUT = 14  # decks before any move is dropped
CLEAR = 3.5  # the standard errors behind the leader at which a move is dropped
EVIDENCE = 0.5  # the standard errors by which another move must beat the usual one


class Race:
    def __init__(self, moves: Sequence[Move]) -> None:
        """The first of `moves` is the usual one, which is played unless another proves better."""
        self._usual = moves[0]
        self.values: dict[Move, list[float]] = {move: [] for move in moves}
        """For each move still in the race, its value on each deck."""
        self.decks = 0

    def record(self, values: Sequence[float], share_of_time: float) -> None:
        """Add one deck's values, in the order of `self.values`, and thin the field."""
        for known, value in zip(self.values.values(), values, strict=True):
            known.append(value)
        self.decks += 1
        if self.decks >= FIRST_CUT and self.decks % 2 == 0:
            leader, *rest = sorted(self.values, key=self.mean, reverse=True)
            room = 8 if share_of_time < 0.3 else 3 if share_of_time < 0.6 else 2
            for place, move in enumerate(rest):
                if place >= room or self._beats(leader, move, CLEAR):
                    del self.values[move]

    def mean(self, move: Move) -> float:
        return sum(self.values[move]) / self.decks

    def winner(self) -> Move:
        if self.decks < 2:
            return self._usual
        leader = max(self.values, key=self.mean)
        if self._usual in self.values and not self._beats(leader, self._usual, EVIDENCE):
            return self._usual
        return leader

    def _beats(self, move: Move, other: Move, errors: float) -> bool:
        """Compares deck by deck, so that the luck of the cards cancels out."""
        leads = [a - b for a, b in zip(self.values[move], self.values[other], strict=True)]
        lead = sum(leads) / self.decks
        variance = sum([(one - lead) ** 2 for one in leads]) / (self.decks - 1)
        return lead >= errors * sqrt(variance / self.decks)
