"""One Dask worker that is in the run, and its referees."""

from collections.abc import Awaitable, Callable, Collection, Mapping
from pathlib import Path
from typing import NoReturn, TypeVar

import trio

from arena.matches.errors import HostError
from arena.referee.referee import Referee
from arena.workers.cluster.agent import Agent, Capacity
from arena.workers.cluster.agent_client import AgentClient
from arena.workers.cluster.bot_archives import BotArchive
from arena.workers.cluster.dask_client import LostError
from arena.workers.pool import RetryElsewhereError

_T = TypeVar("_T")

MAX_FAILED_IN_A_ROW = 4
"""Games that a worker spoilt at every try, after which it is set aside."""

_CHUNK_BYTES = 2 << 20


class Node:
    def __init__(self, name: str, agent: AgentClient, capacity: Capacity) -> None:
        self.name, self.capacity, self.agent = name, capacity, agent
        self.passed: set[str] = set()
        """The bots that it has built and started."""
        self.reasons: dict[str, str] = {}
        """Why each other one that it has tried failed."""
        self._sent: set[str] = set()
        self._failed_in_a_row = 0
        self._failure: Exception | None = None
        self._failed = trio.Event()

    @property
    def present(self) -> bool:
        return self.agent.is_open and self._failure is None

    async def send(
        self, archives: Collection[BotArchive], folder: Path, turns: trio.Semaphore
    ) -> None:
        """Each goes once, and in pieces. `turns` bounds the pieces that are on their way."""
        for archive in archives:
            if archive.opponent is None and archive.version not in self._sent:
                async with await trio.open_file(archive.file(folder), "rb") as file:
                    for offset in range(0, archive.file(folder).stat().st_size, _CHUNK_BYTES):
                        async with turns:
                            await self.agent.store(archive, offset, await file.read(_CHUNK_BYTES))
                self._sent.add(archive.version)

    async def admit(self, archives: Mapping[str, BotArchive]) -> None:
        programs, reasons = await self.agent.call(Agent.admit, archives)
        await self.agent.hear_news()
        for program in programs.values():
            self.agent.has_built(program)
        self.passed.update(programs)
        self.reasons |= reasons

    async def do(
        self,
        table: int,
        job: Callable[[Referee], Awaitable[_T]],
        on_void: Callable[[HostError], None],
    ) -> _T:
        outcome: _T | HostError
        try:
            outcome, earlier = await self.agent.call(Agent.do, table, job)
        except (LostError, HostError) as error:
            self._fail(error)
            raise RetryElsewhereError(f"worker {self.name} was lost") from None
        for reason in earlier:
            on_void(HostError(f"on worker {self.name}, {reason}"))
        if not isinstance(outcome, HostError):
            self._failed_in_a_row = 0
            return outcome
        self._failed_in_a_row += 1
        if self._failed_in_a_row >= MAX_FAILED_IN_A_ROW:
            self._fail(HostError(f"it spoilt {MAX_FAILED_IN_A_ROW} games in a row ({outcome})."))
        raise RetryElsewhereError(f"on worker {self.name}, {outcome}")

    async def until_it_fails(self) -> NoReturn:
        await self._failed.wait()
        assert self._failure is not None
        raise self._failure

    def _fail(self, error: Exception) -> None:
        self._failure = self._failure or error
        self._failed.set()


class RemoteWorker:
    """One worker process of a member's outpost: always the same one."""

    def __init__(self, node: Node, table: int) -> None:
        self._node, self._table = node, table
        self.host = node.name

    @property
    def present(self) -> bool:
        return self._node.present

    async def do(
        self, job: Callable[[Referee], Awaitable[_T]], on_void: Callable[[HostError], None]
    ) -> _T:
        return await self._node.do(self._table, job, on_void)
