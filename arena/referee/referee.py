"""The referee of one game at a time, with its cores, its launcher and its stopwatch.

The game blocks in one thread, and trio owns the bots' processes. A process has one referee: with
several, the wait for Python's global lock would be charged to the bots' clocks.
"""

import os
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from typing import TypeVar

import trio

from arena.bots.program import Program
from arena.bots.python_loader import can_load
from arena.host.command import memory_method, process_method
from arena.host.confine.cores import CAN_PIN, pinned
from arena.host.confine.sandbox import Sandbox
from arena.host.launcher import Launcher
from arena.host.nurseries import first_error
from arena.matches.conditions import Enforcement, Launch
from arena.matches.match import BotId, Match
from arena.referee.clock import Stopwatch
from arena.referee.players.idle_processes import IdleProcess, IdleProcesses
from arena.referee.players.in_process import InProcessPlayer
from arena.referee.players.interface import GameContext, SeatPlayer
from arena.referee.players.process import ProcessPlayer
from arena.referee.seat import Seat

_T = TypeVar("_T")


class Referee:
    def __init__(self, launcher: Launcher, pressure: int | None, nursery: trio.Nursery) -> None:
        self._nursery, self.idle = nursery, IdleProcesses()
        self._launcher, self._pressure = launcher, pressure
        self._stopwatch: Stopwatch | None = None
        self._programs: dict[BotId, Program] = {}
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
    async def open(sandbox: Sandbox | None, cores: frozenset[int]) -> AsyncIterator["Referee"]:
        async with Launcher.open(sandbox) as launcher:
            with pinned(cores), ExitStack() as stack:
                if (pressure := launcher.tree.move_referee_in()) is not None:
                    stack.callback(os.close, pressure)
                with first_error():
                    async with trio.open_nursery() as nursery:
                        referee = Referee(launcher, pressure, nursery)
                        try:
                            yield referee
                        finally:
                            with trio.CancelScope(shield=True):
                                await referee.idle.clear()
                        nursery.cancel_scope.cancel()

    def add_programs(self, programs: Iterable[Program]) -> None:
        """Let matches seat these bots, and copies of them under other names."""
        self._programs |= {program.id: program for program in programs}

    def is_stuck(self) -> bool:
        """Whether a game is running, but has timed no call to a bot since this was last asked."""
        return self._stopwatch is not None and not self._stopwatch.has_advanced()

    async def run(
        self,
        match: Match,
        job: Callable[[Sequence[Seat]], _T],
        on_output: Callable[[int, str], None] | None = None,
        players: Mapping[int, Callable[[GameContext], SeatPlayer]] = {},
    ) -> _T:
        """Run `job` on the seats in a thread. Only idle bots outlive it. May raise `HostError`.

        `players` makes the player of each seat that has no bot.
        """
        stopwatch = Stopwatch(self._pressure, match.conditions.move)
        idle = await self.idle.take_for(match)
        seats: list[Seat] = []
        self._stopwatch = stopwatch
        with first_error():
            async with trio.open_nursery() as nursery:
                nursery.start_soon(stopwatch.monitor)
                owner = self._nursery if match.launch.reuses else nursery
                context = GameContext(match, self._launcher, owner, stopwatch)
                try:
                    for number, bot in enumerate(match.bots):
                        if number in players:
                            seats.append(Seat(match, number, None, players[number](context)))
                            continue
                        program, echo = self._program(bot), on_output and partial(on_output, number)
                        player = _player(program, context, echo, idle.get(number))
                        seats.append(Seat(match, number, program, player))
                    outcome = await trio.to_thread.run_sync(job, seats, abandon_on_cancel=True)
                finally:
                    with trio.CancelScope(shield=True):
                        await self._close_or_keep(match, seats)
                    self._stopwatch = None
                nursery.cancel_scope.cancel()
        return outcome

    def _program(self, bot: BotId) -> Program:
        copies = (program for program in self._programs.values() if program.version == bot.version)
        return self._programs.get(bot) or next(copies)._replace(name=bot.name)

    async def _close_or_keep(self, match: Match, seats: Sequence[Seat]) -> None:
        for number, seat in enumerate(seats):
            bot = seat.player
            if match.launch.reuses and isinstance(bot, ProcessPlayer) and (idle := bot.as_idle()):
                await self.idle.keep(match, number, idle, reuse=bot.reusable and not seat.strikes)
            else:
                bot.close()


def _player(
    program: Program,
    context: GameContext,
    echo: Callable[[str], None] | None,
    idle: IdleProcess | None,
) -> SeatPlayer:
    if context.match.launch is Launch.IN_PROCESS and can_load(program):
        return InProcessPlayer(program, context, echo)
    return ProcessPlayer(program, context, echo, idle)
