"""Notices that another process has gone silent."""

import math
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import trio

from arena.host.nurseries import first_error


@asynccontextmanager
async def watchdog(seconds: float, error: Exception) -> AsyncIterator[Callable[[], None]]:
    """Yields a function, and raises `error` unless that is called at least every `seconds`.

    It counts short sleeps and reads no clock, so time in which we are suspended does not count.
    """
    silent = 0

    def heard() -> None:
        nonlocal silent
        silent = 0

    async def watch() -> None:
        nonlocal silent
        while silent < math.ceil(seconds):
            await trio.sleep(1)
            silent += 1
        raise error

    with first_error():
        async with trio.open_nursery() as nursery:
            nursery.start_soon(watch)
            yield heard
            nursery.cancel_scope.cancel()
