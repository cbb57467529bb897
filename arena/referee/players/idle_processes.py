"""Where the bots of a table's last game wait for the next, under `Launch.REUSE`."""

import math
from collections.abc import Hashable
from typing import NamedTuple

from arena.host.process import Process
from arena.matches.match import Match
from arena.referee.transports.interface import Link

MOST_GAMES = 100
"""For one process, so that a slow leak of memory costs no game."""


class Guest(NamedTuple):
    """A paused bot that has said that it can play again."""

    process: Process
    link: Link
    deals: frozenset[Hashable]
    """Those that it has seen. It could remember their cards."""


def deal_of(match: Match) -> Hashable:
    return match.setup.deck, match.setup.shuffle


class Lounge:
    def __init__(self) -> None:
        self._guests: list[tuple[Hashable, Guest]] = []

    async def call_up(self, match: Match) -> dict[int, Guest]:
        """Those that can play this match, by seat. The rest are ended, so that few bots live."""
        called: dict[int, Guest] = {}
        absent = {*match.stand_ins, *dict(match.benched)}
        for seat in range(len(match.programs)) if match.launch.reuses else ():
            for entry in self._guests if seat not in absent else ():
                who, guest = entry
                if who == _who(match, seat) and deal_of(match) not in guest.deals:
                    called[seat] = guest
                    self._guests.remove(entry)
                    break
        await self.clear()
        return called

    async def admit(self, match: Match, seat: int, guest: Guest, *, fit: bool) -> None:
        if fit and len(guest.deals) < MOST_GAMES:
            self._guests.append((_who(match, seat), guest))
        else:
            await _dismiss([guest])

    async def clear(self) -> None:
        guests, self._guests = self._guests, []
        await _dismiss([guest for _, guest in guests])


def _who(match: Match, seat: int) -> Hashable:
    return match.programs[seat], match.conditions


async def _dismiss(guests: list[Guest]) -> None:
    for guest in guests:
        guest.link.close()
        guest.process.kill()
    for guest in guests:
        await guest.process.wait(math.inf)
