"""A game with people in it, as its referee and its pages share it while it is played."""

import threading
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Protocol

from arena.matches.match import Fault, Turn
from arena.matches.replay import Replay, ReplayError
from powergrid import Game, Move


class Ending(StrEnum):
    """Why a game is no longer played. A server stores the values."""

    FINISHED = "finished"
    LEFT = "left"
    IDLE = "idle"
    TOO_LONG = "too long"
    NO_BOT = "no bot"
    RESTART = "restart"
    FAILURE = "failure"


class GameEndedError(Exception):
    """The game was ended while it waited for a person."""


@dataclass(frozen=True, eq=False)
class Progress:
    """The game so far. Its setup holds the hidden cards, so a page is given only views of it."""

    names: tuple[str, ...]
    replay: Replay
    faults: tuple[Fault, ...] = ()

    @property
    def next_move(self) -> int:
        return len(self.replay.moves) + 1

    @cached_property
    def game(self) -> Game:
        """The game after the last move. The caller must not change it."""
        *_, (_, game, _, _) = self.replay.decisions()
        return game

    @cached_property
    def turns(self) -> list[Turn]:
        """The turns without their notes, in which a bot may give away its plans."""
        turns: list[Turn] = []
        with suppress(ReplayError):  # It says only that the game is not over.
            self.replay._replace(notes={}).play(self.faults, turns.append)
        return turns


class LiveGame(Protocol):
    """The referee shows its progress here, and pages send their moves. Any thread may call it."""

    def progress(self) -> Progress | None:
        """The game so far, or None until its bots have started."""

    def show(self, progress: Progress) -> None: ...

    def send_move(self, number: int, move: Move) -> bool:
        """Hand in move `number`. Returns False if it was sent before, or the game has ended."""

    def sent_move(self, number: int) -> Move | None: ...

    def ending(self) -> Ending | None: ...

    def end(self, ending: Ending) -> None:
        """End the game. If it has ended already, the first reason stays."""


class LocalGame:
    """A `LiveGame` whose referee and pages are in one process."""

    def __init__(self) -> None:
        self._progress: Progress | None = None
        self._ending: Ending | None = None
        self._sent: dict[int, Move] = {}
        self._lock = threading.Lock()

    def progress(self) -> Progress | None:
        return self._progress

    def show(self, progress: Progress) -> None:
        self._progress = progress

    def send_move(self, number: int, move: Move) -> bool:
        with self._lock:
            if is_first := self._ending is None and number not in self._sent:
                self._sent[number] = move
        return is_first

    def sent_move(self, number: int) -> Move | None:
        return self._sent.get(number)

    def ending(self) -> Ending | None:
        return self._ending

    def end(self, ending: Ending) -> None:
        self._ending = self._ending or ending
