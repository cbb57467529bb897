"""What `breakpoint()` calls in a bot that the arena has launched, by way of PYTHONBREAKPOINT."""

from bdb import BdbQuit
from typing import NoReturn


def refuse(*_: object, **__: object) -> NoReturn:
    """End the bot at this breakpoint, before a debugger can read the referee's requests."""
    raise BdbQuit("breakpoint() needs a terminal")
