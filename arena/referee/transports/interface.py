"""What the referee needs of a way to talk to a bot, and how a call can fail."""

from collections.abc import Callable
from typing import Protocol

from arena.matches.match import Cause
from arena.protocol import Fields
from arena.protocol import bot_pb2 as pb

MAX_REPLY_BYTES = 64 << 10


class BotError(Exception):
    """The bot is at fault. Unless that is `fatal`, it can still be asked for moves."""

    def __init__(self, cause: Cause, detail: str, *, fatal: bool = False, reply: str = "") -> None:
        super().__init__(detail)
        self.cause, self.detail, self.fatal, self.reply = cause, detail, fatal, reply


class SilenceError(Exception):
    """No reply came in the time given, or the link was closed."""


class HungUpError(Exception):
    """The bot went away, as it does when it exits."""


class Transport(Protocol):
    """All but `close` block, and are for the game's thread."""

    def connect(self, wait: Callable[[], None]) -> None:
        """Call `wait` for as long as the bot is not there."""

    def encode(self, method: str, request: Fields) -> bytes:
        """`method` is Start, Decide or End."""

    def call(self, method: str, request: bytes, seconds: float) -> bytes:
        """The reply, undecoded. Raises one of the errors above."""

    def decode(self, reply: bytes) -> pb.DecideResponse:
        """Raises `BotError`."""

    def reusable(self, reply: bytes) -> bool:
        """Whether this reply to End says that the bot can play again."""

    def close(self) -> None:
        """From any thread. A call that is waiting fails."""


def oversized(size: str) -> BotError:
    return BotError(Cause.OVERSIZED, f"The reply had {size} bytes; the limit is {MAX_REPLY_BYTES}")
