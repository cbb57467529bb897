"""Where a league's games are played, as a run sees it: on this machine, or on a cluster."""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from typing import Protocol, TypeVar

import trio

from arena.bots.builder import BotBuilder
from arena.host.confine.cores import default_jobs
from arena.host.nurseries import first_error
from arena.league.isolation import exposure, league_sandbox
from arena.league.spec import Entry, LeagueSpec
from arena.matches.errors import HostError
from arena.referee.referee import Referee
from arena.workers.admission import Admission, StartCheck, admit
from arena.workers.process import Worker, open_workers

_T = TypeVar("_T")

Notice = Callable[[str], None]


class RetryElsewhereError(HostError):
    """This worker could not do a job, but another may."""


class PoolWorker(Protocol):
    """One worker process, which takes one job after another for as long as it is `present`."""

    @property
    def host(self) -> str | None:
        """The name of its worker in a cluster."""

    @property
    def present(self) -> bool: ...

    async def do(
        self, job: Callable[[Referee], Awaitable[_T]], on_void: Callable[[HostError], None]
    ) -> _T:
        """As `Worker.do`."""


class Pool(Protocol):
    @property
    def size(self) -> int:
        """How many games it could play at a time just now."""

    async def admit(self, proven: Collection[str]) -> Admission:
        """Build and start the entries. The programs are for jobs in this pool only.

        `proven` versions have played already, so a cluster blames a worker on which one fails.
        """

    async def for_each_worker(self, work: Callable[[PoolWorker], Awaitable[None]]) -> None:
        """Run `work` once for each referee, including any that joins later."""


OpenPool = Callable[[LeagueSpec, Sequence[Entry], Notice], AbstractAsyncContextManager[Pool]]


class LocalPool:
    def __init__(self, workers: Sequence[Worker], admit: Callable[[], Awaitable[Admission]]):
        self._workers, self._admit = workers, admit
        self.size = len(workers)

    async def admit(self, proven: Collection[str]) -> Admission:
        return await self._admit()

    async def for_each_worker(self, work: Callable[[PoolWorker], Awaitable[None]]) -> None:
        with first_error():
            async with trio.open_nursery() as nursery:
                for worker in self._workers:
                    nursery.start_soon(work, worker)


@asynccontextmanager
async def open_local_pool(
    jobs: int, out: Path, league: LeagueSpec, entries: Sequence[Entry], notice: Notice
) -> AsyncIterator[Pool]:
    sandbox = league_sandbox(league, [entry.source for entry in entries], out)
    for warning in filter(None, (crowding(league, jobs), exposure(league, sandbox, out))):
        notice(warning)
    sources = {entry.name: entry.source for entry in entries}
    async with (
        BotBuilder.open(sandbox, league.build_limits) as builder,
        open_workers(sandbox, jobs, league.conditions.cores) as workers,
    ):
        yield LocalPool(
            workers, lambda: admit(sources, StartCheck.of(league), builder, workers, notice)
        )


def crowding(league: LeagueSpec, jobs: int) -> str | None:
    """A warning, if this machine has too few cores for so many games at a time."""
    if jobs > (most := default_jobs(league.conditions.cores)):
        return f"Warning: with more than --jobs {most}, games share cores and bots think less."
    return None
