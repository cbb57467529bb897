"""What a seat needs of its bot, wherever that runs."""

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
    """Owns the bots' processes."""
    stopwatch: Stopwatch


class Answer(NamedTuple):
    reply: Move | BotError | None
    """None if the bot stayed silent."""
    seconds: float
    """What the bot took, without the host's part."""
    note: str = ""


class SeatPlayer(Protocol):
    """Every method but `close` blocks. `HostError` means that the game must not count."""

    timed: bool
    startup: float
    """The seconds that `start` took the bot."""

    def start(self, view: View) -> None:
        """Raises `BotError`."""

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
        """End a bot that has forfeited, and see it gone before a rival's clock starts."""

    def close(self) -> None: ...
