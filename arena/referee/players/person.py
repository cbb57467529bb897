"""A person in a seat. Their moves come from a page, which reads the game from a `LiveGame`."""

import math
import time
from collections.abc import Sequence

import trio

from arena.referee.live_game import GameEndedError, LiveGame
from arena.referee.players.interface import Answer, GameContext
from arena.referee.transports.interface import BotError
from powergrid import Options, Result, View
from powergrid.events import Event

_POLL_SECONDS = 0.03


class PersonPlayer:
    """A `SeatPlayer` with no clock. It has no faults, as only legal moves are sent to it."""

    timed = False
    startup = 0.0

    def __init__(self, live: LiveGame, context: GameContext) -> None:
        self._live, self._stopwatch = live, context.stopwatch

    def start(self, view: View) -> None:
        """The page may be opened at any time, so there is nothing to start."""

    def decide(
        self, decision: int, view: View, options: Options, events: Sequence[Event], bank: float
    ) -> Answer:
        """Wait for the person's move. Raises `GameEndedError` if the game is ended first."""
        # As a timed call, the wait is not taken for a worker that hangs.
        with self._stopwatch.time_call(math.inf, math.inf, lambda: None) as call:
            while (move := self._live.sent_move(decision)) is None:
                if self._live.ending() is not None:
                    raise GameEndedError
                trio.from_thread.check_cancelled()
                time.sleep(_POLL_SECONDS)
        return Answer(move, call.own)

    def end(self, result: Result) -> None:
        """The page reads the result from the game."""

    def silence(self, detail: str) -> BotError:
        raise AssertionError("a person is waited for without a limit")

    def last_output(self) -> str:
        return ""

    def log(self) -> str:
        return ""

    def peak_memory(self) -> None:
        """A person has no process."""

    def stop(self) -> None:
        """A person has no process."""

    def close(self) -> None:
        """The wait for a move ends when the game is cancelled."""
