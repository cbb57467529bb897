"""Compares moves by playing the rest of the game after each, on the same deals."""

import time
from collections.abc import Callable, Iterator
from itertools import count, islice
from random import Random
from typing import NamedTuple

from powergrid import Game, IllegalMoveError, Move, Result, View
from powergrid._json.messages import Fields
from powergrid._json.moves import encode_move


class Budget(NamedTuple):
    playouts: int | None
    """The most for each move."""
    deadline: float | None
    """The `time.monotonic()` after which no playout begins."""
    between_playouts: Callable[[], None]


class _Totals:
    """The sums over one move's playouts, for the seat that makes it."""

    def __init__(self) -> None:
        self.playouts = self.ranks = self.leads = 0
        self.wins = 0.0

    def add(self, result: Result, seat: int) -> None:
        ranks, powered = result.ranks, result.powered
        self.playouts += 1
        self.wins += (ranks[seat] == 1) / ranks.count(1)
        self.ranks += ranks[seat]
        self.leads += powered[seat] - max(powered[:seat] + powered[seat + 1 :])

    def encode(self) -> Fields:
        counts = {"playouts": self.playouts, "wins": self.wins}
        if not self.playouts:
            return counts
        means = {"mean_rank": self.ranks / self.playouts, "mean_lead": self.leads / self.playouts}
        return counts | means


def evaluate(view: View, moves: list[Move], policy: str, seed: int, budget: Budget) -> list[Fields]:
    """How each move did. Every legal one gets the same playouts, and one listed twice costs one."""
    game = Game.from_view(view, seed)
    game.random_move(seed, policy=policy)  # which refuses an unknown policy, even with no moves
    seat, totals, illegal = game.seat, dict[Move, _Totals](), dict[Move, Fields]()
    for move in moves:
        try:
            game.copy().apply(move)  # The hidden cards never decide whether a move is legal.
            totals[move] = _Totals()
        except IllegalMoveError as error:
            illegal[move] = {**_Totals().encode(), "illegal": str(error)}
    if totals:
        for results in _results_by_deal(view, list(totals), policy, Random(seed), budget):
            for total, result in zip(totals.values(), results, strict=True):
                total.add(result, seat)
    return [
        {"move": encode_move(move), **(illegal.get(move) or totals[move].encode())}
        for move in moves
    ]


def _results_by_deal(
    view: View, moves: list[Move], policy: str, random: Random, budget: Budget
) -> Iterator[list[Result]]:
    """Each move's result on one deal after another. A deal that the deadline cuts is dropped."""
    for _ in islice(count(), budget.playouts):
        dealt, seed = Game.from_view(view, random.getrandbits(32)), random.getrandbits(32)
        results = []
        for move in moves:
            if budget.deadline is not None and time.monotonic() >= budget.deadline:
                return
            budget.between_playouts()
            game = dealt.copy()
            game.apply(move)
            results.append(game.playout(seed, policy=policy))
        yield results
