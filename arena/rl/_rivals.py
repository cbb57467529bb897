"""The bots in the seats that no agent holds."""

from collections.abc import Callable, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import numpy as np

from arena.bots.seating import DEFAULT_CLOCK, keeping_random, seater
from arena.sdk import Bot
from powergrid import Game, Setup

Opponent = Callable[[], Bot] | str | PathLike[str]
"""A bot's class or factory, a shipped bot's name, or a Python bot's folder."""


class Rivals:
    """The opponents to draw from. Each is loaded once, and starts afresh in every game."""

    def __init__(self, opponents: Sequence[Opponent]) -> None:
        self._opponents = opponents
        with keeping_random():
            self._seaters = [seater(opponent) for opponent in opponents]

    def seat(self, setup: Setup, draws: np.random.Generator) -> tuple[list[Bot | None], list[str]]:
        """The bots and their names by seat, with None in the seat drawn for the agent.

        No opponent has a second seat until all have one.
        """
        game, players = Game(setup), len(setup.order)
        bots: list[Bot | None] = [None] * players
        names = ["agent"] * players
        drawn = draws.permutation(len(self._opponents)).tolist() * players
        with keeping_random():
            for seat, which in zip(draws.permutation(players).tolist()[1:], drawn, strict=False):
                bot = bots[seat] = self._seaters[which](game.view(seat), int(draws.integers(2**32)))
                bot.clock = DEFAULT_CLOCK
                given = self._opponents[which]
                names[seat] = type(bot).__name__ if callable(given) else Path(fspath(given)).name
        return bots, names

    def __reduce__(self) -> tuple[Any, ...]:
        """A folder's modules cannot be copied, so a copy loads them again."""
        return Rivals, (self._opponents,)
