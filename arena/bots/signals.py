"""Runs trio so that Ctrl-C, SIGTERM and a closed terminal all end in the same clean-up."""

import signal
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import trio

_T = TypeVar("_T")


class SignalledError(Exception):
    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.exit_status = 128 + number


def run_until_signal(job: Callable[[], Awaitable[_T]]) -> _T:
    """The job's result. A signal cancels the job, and raises `SignalledError` once it has ended."""
    # Under nohup, or in the background of a script, some of these are meant to be ignored.
    numbers = [
        number
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
        if signal.getsignal(number) is not signal.SIG_IGN
    ]

    async def supervise() -> _T:
        with trio.open_signal_receiver(*numbers) as signals:

            async def listen() -> None:
                raise SignalledError(await anext(signals))

            async with trio.open_nursery() as nursery:
                nursery.start_soon(listen)
                result = await job()
                nursery.cancel_scope.cancel()
        return result

    with first_error():
        return trio.run(supervise)


@contextmanager
def first_error() -> Iterator[None]:
    """Of a nursery's errors, raise the first alone: it cancelled whatever raised the others."""
    try:
        yield
        return
    except BaseExceptionGroup as group:
        first: BaseException = group.split(trio.Cancelled)[1] or group
        while isinstance(first, BaseExceptionGroup):
            first = first.exceptions[0]
    raise first
