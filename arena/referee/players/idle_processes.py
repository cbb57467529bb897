"""The bot processes that a referee keeps between games, under `Launch.REUSE`."""

import math
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from arena.host.process import Process
from arena.matches.conditions import Conditions
from arena.matches.match import BotId, Match
from arena.referee.transports.interface import Transport

MAX_GAMES_PER_PROCESS = 100
"""A reused bot is restarted after this many games, before a memory leak costs it one."""


class IdleProcess(NamedTuple):
    """A paused bot that has said that it can play again."""

    process: Process
    transport: Transport
    deals: Mapping[Hashable, str]
    """The ids of the deals that the process has seen, keyed by the cards that it could remember."""


def cards_of(match: Match) -> Hashable:
    return match.setup.deck, match.setup.shuffle


class IdleProcesses:
    def __init__(self) -> None:
        self._waiting: list[tuple[BotId, Conditions, IdleProcess]] = []

    def deals_seen(self) -> dict[str, frozenset[str]]:
        """The ids of the deals that each waiting process has seen, by the name of its bot."""
        return {bot.name: frozenset(idle.deals.values()) for bot, _, idle in self._waiting}

    async def take_for(self, match: Match) -> dict[int, IdleProcess]:
        """Take the processes that can play this match, by seat. End the rest, to keep few alive."""
        taken: dict[int, IdleProcess] = {}
        unlaunched = {*match.stand_ins, *dict(match.unlaunched)}
        for seat, wanted in enumerate(match.bots if match.launch.reuses else ()):
            for index, (bot, conditions, idle) in enumerate(self._waiting):
                fits = (bot, conditions) == (wanted, match.conditions) and seat not in unlaunched
                if fits and cards_of(match) not in idle.deals:
                    taken[seat] = idle
                    del self._waiting[index]
                    break
        await self.clear()
        return taken

    async def keep(self, match: Match, seat: int, idle: IdleProcess, *, reuse: bool) -> None:
        if reuse and len(idle.deals) < MAX_GAMES_PER_PROCESS:
            self._waiting.append((match.bots[seat], match.conditions, idle))
        else:
            await _end([idle])

    async def clear(self) -> None:
        waiting, self._waiting = self._waiting, []
        await _end([idle for *_, idle in waiting])


async def _end(processes: list[IdleProcess]) -> None:
    for idle in processes:
        idle.transport.close()
        idle.process.kill()
    for idle in processes:
        await idle.process.wait(math.inf)
