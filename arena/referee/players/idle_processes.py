"""Where the bots of a table's last game wait for the next, under `Launch.REUSE`."""

import math
from collections.abc import Hashable
from typing import NamedTuple

from arena.host.process import Process
from arena.matches.match import Match
from arena.referee.transports.interface import Transport

MAX_GAMES_PER_PROCESS = 100
"""For one process, so that a slow leak of memory costs no game."""


class IdleProcess(NamedTuple):
    """A paused bot that has said that it can play again."""

    process: Process
    transport: Transport
    deals: frozenset[Hashable]
    """Those that it has seen. It could remember their cards."""


def deal_of(match: Match) -> Hashable:
    return match.setup.deck, match.setup.shuffle


class IdleProcesses:
    def __init__(self) -> None:
        self._processes: list[tuple[Hashable, IdleProcess]] = []

    async def take_for(self, match: Match) -> dict[int, IdleProcess]:
        """Those that can play this match, by seat. The rest are ended, so that few bots live."""
        called: dict[int, IdleProcess] = {}
        absent = {*match.stand_ins, *dict(match.unlaunched)}
        for seat in range(len(match.programs)) if match.launch.reuses else ():
            for entry in self._processes if seat not in absent else ():
                who, idle = entry
                if who == _who(match, seat) and deal_of(match) not in idle.deals:
                    called[seat] = idle
                    self._processes.remove(entry)
                    break
        await self.clear()
        return called

    async def keep(self, match: Match, seat: int, idle: IdleProcess, *, fit: bool) -> None:
        if fit and len(idle.deals) < MAX_GAMES_PER_PROCESS:
            self._processes.append((_who(match, seat), idle))
        else:
            await _dismiss([idle])

    async def clear(self) -> None:
        idle_processes, self._processes = self._processes, []
        await _dismiss([idle for _, idle in idle_processes])


def _who(match: Match, seat: int) -> Hashable:
    return match.programs[seat], match.conditions


async def _dismiss(idle_processes: list[IdleProcess]) -> None:
    for idle in idle_processes:
        idle.transport.close()
        idle.process.kill()
    for idle in idle_processes:
        await idle.process.wait(math.inf)
