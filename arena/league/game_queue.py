"""The games that are still to be played, and who may take which next."""

from collections import deque
from typing import NamedTuple

import trio

from arena.league.regulars import Regulars
from arena.matches.deals import ScheduledGame

WINDOW = 512
"""The games that are drawn ahead. None is overtaken by more than twice as many."""


class Ticket(NamedTuple):
    fixture: ScheduledGame
    failed_on: tuple[str | None, ...] = ()
    """The host of each try that was handed back."""


class Backlog:
    """It holds a window of the schedule, so that its memory does not grow with that."""

    def __init__(self, most: int | None) -> None:
        """No more than `most` are out at a time."""
        self._most = most
        self._waiting = deque[
            tuple[int, ScheduledGame]
        ]()  # each with how many had been taken before
        self._returned: list[Ticket] = []
        self._out = self._taken = 0
        self._changed = trio.Event()

    async def add(self, fixture: ScheduledGame) -> None:
        """Waits only while the window is full."""
        while len(self._waiting) >= WINDOW:
            await self._changed.wait()
        self._waiting.append((self._taken, fixture))
        self._announce()

    async def wait(self, host: str | None) -> None:
        """Until `host` can `take` a ticket."""
        await trio.lowlevel.checkpoint()
        while self._out == self._most or not (self._waiting or self._second_chance(host)):
            await self._changed.wait()

    def take(self, host: str | None, regulars: Regulars | None = None) -> Ticket:
        """The next game, or the one that best suits `regulars`. It is settled or handed back."""
        if ticket := self._second_chance(host):
            self._returned.remove(ticket)
        else:
            place = 0 if regulars is None else self._best_for(regulars)
            ticket = Ticket(self._waiting[place][1])
            del self._waiting[place]
        if regulars is not None:
            regulars.note(ticket.fixture)
        self._out += 1
        self._taken += 1
        self._announce()
        return ticket

    def settle(self) -> None:
        self._out -= 1
        self._announce()

    def hand_back(self, ticket: Ticket, host: str | None) -> None:
        self._returned.append(Ticket(ticket.fixture, (*ticket.failed_on, host)))
        self.settle()

    async def finish(self) -> None:
        """Until every game is settled."""
        while self._waiting or self._returned or self._out:
            await self._changed.wait()

    def _announce(self) -> None:
        self._changed.set()
        self._changed = trio.Event()

    def _second_chance(self, host: str | None) -> Ticket | None:
        """A host gets back a game that it failed at only when there is nothing else to do."""
        for ticket in self._returned:
            if host not in ticket.failed_on:
                return ticket
        return self._returned[0] if self._returned and not self._waiting and not self._out else None

    def _best_for(self, regulars: Regulars) -> int:
        if self._taken - self._waiting[0][0] >= 2 * WINDOW:
            return 0
        changes = [regulars.changes(fixture) for _, fixture in self._waiting]
        return changes.index(min(changes))
