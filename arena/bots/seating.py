"""Seats Python bots in this process, for games that have no referee."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from os import PathLike, fspath
from pathlib import Path

from arena.bots.find import find_bot
from arena.bots.manifest import read_manifest
from arena.bots.python_loader import LoadedScript
from arena.inputs.errors import InputError
from arena.sdk import Bot, Clock
from arena.sdk._seat import seat_bot
from powergrid import View

Seater = Callable[[View, int], Bot]
"""Makes a bot for one game, from its seat's first view and its seed."""

DEFAULT_CLOCK = Clock(1.0, 0.0)


@contextmanager
def keeping_random() -> Iterator[None]:
    """Restore `random` afterwards: seating a bot seeds it, and the caller may be using it."""
    state, shared = random.getstate(), Bot.random
    try:
        yield
    finally:
        random.setstate(state)
        Bot.random = shared


def seater(bot: Callable[[], Bot] | str | PathLike[str]) -> Seater:
    """Load a class or factory, a shipped bot, or a folder. Raises `ValueError` or `TypeError`."""
    if isinstance(bot, Bot):
        raise TypeError(f"Each game makes its own bot, so give the class: {type(bot).__name__}")
    if callable(bot):
        return partial(_seat, bot)
    try:
        folder = find_bot(fspath(bot), Path())
        if not folder.is_dir():
            raise InputError(f"{folder} is an archive", "Unpack it, and give the folder.")
        return LoadedScript(folder, read_manifest(folder, folder).run).seat
    except InputError as error:
        raise ValueError(str(error)) from None


def _seat(factory: Callable[[], Bot], view: View, seed: int) -> Bot:
    return seat_bot(factory, seed, view.seat, view.board, view.rules)
