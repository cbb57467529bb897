"""The games that are still to be played, and who may take which next."""

from collections.abc import Iterator
from typing import NamedTuple

import trio

from arena.league.deals import Fixture


class Ticket(NamedTuple):
    fixture: Fixture
    failed_on: tuple[str | None, ...] = ()
    """The host of each try that was handed back."""


class Backlog:
    """It draws one fixture ahead, so that its memory does not grow with the schedule."""

    def __init__(self, fixtures: Iterator[Fixture], most: int | None) -> None:
        """No more than `most` are out at a time."""
        self._fixtures, self._most = fixtures, most
        self._next = next(fixtures, None)
        self._returned: list[Ticket] = []
        self._out = 0
        self._changed = trio.Event()

    async def wait(self, host: str | None) -> None:
        """Until `host` can `take` a ticket."""
        await trio.lowlevel.checkpoint()
        while self._choose(host) is None:
            await self._changed.wait()

    def take(self, host: str | None) -> Ticket:
        """Each is then settled or handed back."""
        ticket = self._choose(host)
        assert ticket is not None
        if ticket.failed_on:
            self._returned.remove(ticket)
        else:
            self._next = next(self._fixtures, None)
        self._out += 1
        return ticket

    def settle(self) -> None:
        self._out -= 1
        self._changed.set()
        self._changed = trio.Event()

    def hand_back(self, ticket: Ticket, host: str | None) -> None:
        self._returned.append(Ticket(ticket.fixture, (*ticket.failed_on, host)))
        self.settle()

    async def finish(self) -> None:
        """Until every game is settled."""
        while self._next or self._returned or self._out:
            await self._changed.wait()

    def _choose(self, host: str | None) -> Ticket | None:
        """A host gets back a game that it failed at only when no other host is playing."""
        if self._out == self._most:
            return None
        for ticket in self._returned:
            if host not in ticket.failed_on:
                return ticket
        if self._next is not None:
            return Ticket(self._next)
        return self._returned[0] if self._returned and not self._out else None
