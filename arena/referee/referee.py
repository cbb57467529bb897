"""Where one game at a time is played: its cores, its launcher and its stopwatch.

The game blocks in one thread, and trio owns the bots' processes. A process has one table: with
several, the wait for Python's global lock would be charged to the bots' clocks.
"""

import os
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from typing import TypeVar

import trio

from arena.bots.python_loader import can_load
from arena.host.command import memory_method, process_method
from arena.host.confine.cores import CAN_PIN, pinned
from arena.host.confine.sandbox import Sandbox
from arena.host.launcher import Launcher
from arena.host.nurseries import first_error
from arena.matches.conditions import Enforcement, Launch
from arena.matches.match import Match
from arena.referee.clock import Stopwatch
from arena.referee.players.idle_processes import Guest, Lounge
from arena.referee.players.in_process import InProcess
from arena.referee.players.interface import Contestant, Stage
from arena.referee.players.process import Launched
from arena.referee.seat import Seat

_T = TypeVar("_T")


class Table:
    def __init__(self, launcher: Launcher, pressure: int | None, nursery: trio.Nursery) -> None:
        self._nursery, self._lounge = nursery, Lounge()
        self._launcher, self._pressure = launcher, pressure
        self._stopwatch: Stopwatch | None = None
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
                with first_error():
                    async with trio.open_nursery() as nursery:
                        table = Table(launcher, pressure, nursery)
                        try:
                            yield table
                        finally:
                            with trio.CancelScope(shield=True):
                                await table._lounge.clear()
                        nursery.cancel_scope.cancel()

    def is_stuck(self) -> bool:
        """Whether a game has waited for something other than a bot since this was last asked."""
        return self._stopwatch is not None and not self._stopwatch.has_advanced()

    async def seat(
        self,
        match: Match,
        job: Callable[[Sequence[Seat]], _T],
        overhear: Callable[[int, str], None] | None = None,
    ) -> _T:
        """Run `job` in a thread. Raises `HostError`. Only the lounge's bots outlive it."""
        stopwatch, guests = (
            Stopwatch(self._pressure, match.conditions.move),
            await self._lounge.call_up(match),
        )
        seats: list[Seat] = []
        self._stopwatch = stopwatch
        with first_error():
            async with trio.open_nursery() as nursery:
                nursery.start_soon(stopwatch.keep_watch)
                owner = self._nursery if match.launch.reuses else nursery
                stage = Stage(match, self._launcher, owner, stopwatch)
                try:
                    for number in range(len(match.programs)):
                        echo = overhear and partial(overhear, number)
                        seats.append(
                            Seat(
                                match, number, _contestant(stage, number, echo, guests.get(number))
                            )
                        )
                    outcome = await trio.to_thread.run_sync(job, seats, abandon_on_cancel=True)
                finally:
                    with trio.CancelScope(shield=True):
                        await self._clear(match, seats)
                    self._stopwatch = None
                nursery.cancel_scope.cancel()
        return outcome

    async def _clear(self, match: Match, seats: Sequence[Seat]) -> None:
        for number, seat in enumerate(seats):
            bot = seat.contestant
            if match.launch.reuses and isinstance(bot, Launched) and (guest := bot.as_guest()):
                await self._lounge.admit(
                    match, number, guest, fit=bot.reusable and not seat.strikes
                )
            else:
                bot.close()


def _contestant(
    stage: Stage, seat: int, echo: Callable[[str], None] | None, guest: Guest | None
) -> Contestant:
    program = stage.match.programs[seat]
    if stage.match.launch is Launch.IN_PROCESS and can_load(program):
        return InProcess(program, stage, echo)
    return Launched(program, stage, echo, guest)
