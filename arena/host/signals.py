"""Runs trio so that Ctrl-C, SIGTERM and a closed terminal all end in the same clean-up."""

import signal
from collections.abc import Awaitable, Callable
from typing import TypeVar

import trio

from arena.host.nurseries import first_error

_T = TypeVar("_T")


class SignalledError(Exception):
    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.exit_status = 128 + number


def run_until_signal(job: Callable[[], Awaitable[_T]]) -> _T:
    """Run the job. A signal cancels it, and raises `SignalledError` once it has ended."""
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
