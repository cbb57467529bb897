"""Decides which waiting job each free worker gets."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

import trio

from arena.matches.errors import HostError
from arena.referee.referee import Referee

_T = TypeVar("_T")

WINDOW = 512
"""The most games that wait at a time. None is overtaken by more than twice as many."""

Job = Callable[[Referee], Awaitable[_T]]
"""Work for a referee. It is pickled, and run in the worker's process."""


class Worker(Protocol):
    """A process that does one job at a time, on this machine or on another."""

    host: str | None
    """The name of its Dask worker, if it is in a cluster."""
    idle: Mapping[str, frozenset[str]]
    """The bots whose processes it has kept, each with the deals that the process has seen."""

    @property
    def ready(self) -> bool:
        """Whether it can take a job now."""

    async def do(self, job: Job[_T], on_void: Callable[[HostError], None] = ...) -> _T:
        """Calls `on_void` before each retry, and raises `HostError` if the last try fails."""


@dataclass(eq=False)
class _Request:
    bots: tuple[str, ...]
    deal: str
    failed_on: tuple[str | None, ...]
    served_before: int
    """How many requests had been served when this one was made."""
    worker: Worker | None = None
    served: trio.Event = field(default_factory=trio.Event)


class Dispatcher:
    def __init__(self, most: int | None = None) -> None:
        """At most `most` workers are busy at a time."""
        self._most = most
        self._workers: list[Worker] = []
        self._busy: list[Worker] = []
        self._urgent: list[_Request] = []
        self._games: list[_Request] = []
        self._served = 0
        self._paused = False
        self._shorter = trio.lowlevel.ParkingLot()

    @property
    def capacity(self) -> int:
        """How many jobs its workers could do at a time."""
        return min(len(self._workers), self._most or len(self._workers))

    @property
    def load(self) -> list[tuple[str | None, bool]]:
        """Each worker's host, and whether the worker has a job."""
        return [(worker.host, worker in self._busy) for worker in self._workers]

    def pause(self, paused: bool) -> None:
        """Start no further game from the queue, or carry on. Other jobs are not held up."""
        self._paused = paused
        self.dispatch()

    def add(self, worker: Worker) -> None:
        self._workers.append(worker)
        self.dispatch()

    def remove(self, worker: Worker) -> None:
        self._workers.remove(worker)

    async def wait_for_room(self, window: int = WINDOW) -> None:
        while len(self._games) >= window:
            await self._shorter.park()

    @asynccontextmanager
    async def worker(
        self, bots: tuple[str, ...] = (), deal: str = "", failed_on: tuple[str | None, ...] = ()
    ) -> AsyncIterator[Worker]:
        """Wait for a worker, and hold it for the block.

        A game names its `bots` and its `deal`, so that it can go where their processes are idle.
        Other jobs go ahead of games, and so does a game that has failed on some hosts.
        """
        request = _Request(bots, deal, failed_on, self._served)
        queue = self._games if bots and not failed_on else self._urgent
        queue.append(request)
        try:
            self.dispatch()
            await request.served.wait()
            assert request.worker is not None
            yield request.worker
        finally:
            if request.worker is None:
                queue.remove(request)
                self._shorter.unpark_all()
            else:
                self._busy.remove(request.worker)
                self.dispatch()

    def dispatch(self) -> None:
        """Give each free worker a job. Call this when a worker has become ready again."""
        free = [worker for worker in self._workers if worker not in self._busy and worker.ready]
        for worker in free:
            if len(self._busy) == self._most:
                return
            if request := next((r for r in self._urgent if worker.host not in r.failed_on), None):
                self._serve(self._urgent, request, worker)
            elif self._games and not self._paused:
                self._serve(self._games, self._best_game(worker), worker)
        # A host gets back a game that it failed at only when there is nothing else to do.
        if free and self._urgent and not self._busy:
            self._serve(self._urgent, self._urgent[0], free[0])

    def _serve(self, queue: list[_Request], request: _Request, worker: Worker) -> None:
        queue.remove(request)
        self._busy.append(worker)
        self._served += 1
        request.worker = worker
        request.served.set()
        self._shorter.unpark_all()

    def _best_game(self, worker: Worker) -> _Request:
        """The first game of those that cost this worker the fewest launches.

        A process never sees a deal twice, so the rotations of one deal, which a schedule lists
        together, are the worst games to play one after another.
        """
        idle, first = worker.idle, self._games[0]
        if not idle or self._served - first.served_before >= 2 * WINDOW:
            return first

        def launches(game: _Request) -> int:
            """Those for this game, and those that are needed later for each process it ends."""
            kept = sum([bot in idle and game.deal not in idle[bot] for bot in game.bots])
            return len(game.bots) + len(idle) - 2 * kept

        return min(self._games, key=launches)
