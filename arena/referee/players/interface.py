"""The interface between a seat and its bot, wherever the bot runs."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import trio

from arena.host.launcher import Launcher
from arena.matches.match import Match
from arena.referee.clock import Stopwatch
from arena.referee.transports.interface import BotError
from powergrid import Move, Options, Result, View
from powergrid.events import Event


class GameContext(NamedTuple):
    """What the bots of one game share."""

    match: Match
    launcher: Launcher
    nursery: trio.Nursery
    """The nursery that owns the bots' processes."""
    stopwatch: Stopwatch


class Answer(NamedTuple):
    reply: Move | BotError | None
    """The bot's move or its fault, or None if it did not reply."""
    seconds: float
    """The bot time of the call, which is wall time minus host time."""
    note: str = ""


class SeatPlayer(Protocol):
    """Plays one seat. Every method but `close` blocks, and a `HostError` voids the game."""

    timed: bool
    startup: float
    """The bot time of `start`, in seconds."""

    def start(self, view: View) -> None:
        """Start the bot for this game. Raises `BotError` if it does not start."""

    def decide(
        self, decision: int, view: View, options: Options, events: Sequence[Event], bank: float
    ) -> Answer: ...

    def end(self, result: Result) -> None: ...

    def silence(self, detail: str) -> BotError:
        """The fault of a bot that never replied."""

    def last_output(self) -> str: ...

    def log(self) -> str: ...

    def peak_memory(self) -> int | None: ...

    def stop(self) -> None:
        """End a bot that has forfeited, and wait for its exit before a rival's clock starts."""

    def close(self) -> None: ...
