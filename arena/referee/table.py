"""Where one game at a time is played: its cores, its launcher and its stopwatch.

The game blocks in one thread, and trio owns the bots' processes. A process has one table: with
several, the wait for Python's global lock would be charged to the bots' clocks.
"""

import os
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import ExitStack, asynccontextmanager, closing
from functools import partial
from typing import TypeVar

import trio

from arena.bots.command import memory_method, process_method
from arena.bots.confine.cores import CAN_PIN, pinned
from arena.bots.confine.limits import Enforcement
from arena.bots.confine.sandbox import Sandbox
from arena.bots.launcher import Launcher
from arena.bots.signals import first_error
from arena.referee.clock import Stopwatch
from arena.referee.contestant import Contestant, Stage
from arena.referee.match import Match
from arena.referee.seat import Seat

_T = TypeVar("_T")


class Table:
    def __init__(self, launcher: Launcher, pressure: int | None) -> None:
        self._launcher, self._pressure = launcher, pressure
        tree = launcher.tree
        self.enforcement = Enforcement(
            sandbox=launcher.sandbox is not None,
            memory=memory_method(tree),
            processes=process_method(tree, launcher.sandbox),
            pause="signal" if tree.unified is None else "freezer",
            cores=CAN_PIN,
            overload=pressure is not None,
        )

    @staticmethod
    @asynccontextmanager
    async def open(sandbox: Sandbox | None, cores: frozenset[int]) -> AsyncIterator["Table"]:
        async with Launcher.open(sandbox) as launcher:
            with pinned(cores), ExitStack() as stack:
                if (pressure := launcher.tree.seat_referee()) is not None:
                    stack.callback(os.close, pressure)
                yield Table(launcher, pressure)

    async def seat(
        self,
        match: Match,
        job: Callable[[Sequence[Seat]], _T],
        overhear: Callable[[int, str], None] | None = None,
    ) -> _T:
        """Run `job` in a thread. No bot outlives the call. Raises `HostError`."""
        stopwatch = Stopwatch(self._pressure, match.conditions.move)
        with first_error():
            async with trio.open_nursery() as nursery:
                nursery.start_soon(stopwatch.keep_watch)
                stage = Stage(self._launcher, nursery, stopwatch, match.conditions, match.timed)
                with ExitStack() as stack:
                    seats = []
                    for number, program in enumerate(match.programs):
                        contestant = Contestant(
                            program, stage, overhear and partial(overhear, number)
                        )
                        seats.append(Seat(match, number, stack.enter_context(closing(contestant))))
                    outcome = await trio.to_thread.run_sync(job, seats, abandon_on_cancel=True)
                nursery.cancel_scope.cancel()
        return outcome
