"""One Dask worker that is in the run, and its worker processes."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

import trio

from arena.matches.errors import HostError
from arena.matches.match import BotId
from arena.workers.cluster.agent import Agent, Capacity, Done
from arena.workers.cluster.agent_client import AgentClient
from arena.workers.cluster.bot_archives import BotArchive
from arena.workers.cluster.dask_client import LostError
from arena.workers.dispatcher import Job
from arena.workers.pool import RetryElsewhereError

_T = TypeVar("_T")

MAX_FAILED_IN_A_ROW = 4
"""A Dask worker is set aside after this many games that failed on it at every try."""

_CHUNK_BYTES = 2 << 20


class Node:
    def __init__(
        self, name: str, agent: AgentClient, capacity: Capacity, announce: Callable[[], None]
    ) -> None:
        """`announce` is called when the node fails, and when a job ends while it is not ready."""
        self.name, self.capacity, self.agent, self._announce = name, capacity, agent, announce
        self.passed: set[BotId] = set()
        """The bots that it has built and started."""
        self.reasons: dict[BotId, str] = {}
        """Why each other bot that it has tried failed."""
        self.has_every_bot = False
        self.jobs = 0
        """How many jobs it is doing."""
        self.failure: Exception | None = None
        self._sent: set[str] = set()
        self._failed_in_a_row = 0

    async def admit(
        self, archives: Mapping[BotId, BotArchive], folder: Path, turns: trio.Semaphore
    ) -> None:
        """Send these bots, and have them tried. `turns` bounds the pieces that are on their way."""
        for archive in archives.values():
            if archive.shipped is None and archive.files_version not in self._sent:
                async with await trio.open_file(archive.file(folder), "rb") as file:
                    for offset in range(0, archive.file(folder).stat().st_size, _CHUNK_BYTES):
                        async with turns:
                            await self.agent.store(archive, offset, await file.read(_CHUNK_BYTES))
                self._sent.add(archive.files_version)
        by_name = {bot.name: archive for bot, archive in archives.items()}
        reasons = await self.agent.call(Agent.admit, by_name)
        await self.agent.fetch_news()
        for name, archive in by_name.items():
            if name in reasons:
                self.reasons[BotId(name, archive.version)] = reasons[name]
            else:
                self.passed.add(BotId(name, archive.version))

    async def do(self, number: int, job: Job[_T]) -> Done[_T]:
        self.jobs += 1
        try:
            done: Done[_T] = await self.agent.call(Agent.do, number, job)
            failed = isinstance(done.outcome, HostError)
            self._failed_in_a_row = self._failed_in_a_row + 1 if failed else 0
            if self._failed_in_a_row >= MAX_FAILED_IN_A_ROW:
                cause = f"{MAX_FAILED_IN_A_ROW} games in a row failed there ({done.outcome})."
                self.failure = self.failure or HostError(cause)
            return done
        except (LostError, HostError) as error:
            self.failure = self.failure or error
            raise RetryElsewhereError(f"worker {self.name} was lost") from None
        except trio.Cancelled:
            await self.agent.cancel(number)
            raise
        finally:
            self.jobs -= 1
            if self.failure or not self.has_every_bot:
                self._announce()


class RemoteWorker:
    """A `Worker`: one process of a node's agent."""

    def __init__(self, node: Node, number: int) -> None:
        self._node, self._number = node, number
        self.host: str | None = node.name
        self.idle: Mapping[str, frozenset[str]] = {}

    @property
    def ready(self) -> bool:
        return self._node.has_every_bot and self._node.agent.is_open and not self._node.failure

    async def do(self, job: Job[_T], on_void: Callable[[HostError], None] = lambda _: None) -> _T:
        outcome, voids, self.idle = await self._node.do(self._number, job)
        for reason in voids:
            on_void(HostError(f"on worker {self.host}, {reason}"))
        if isinstance(outcome, HostError):
            raise RetryElsewhereError(f"on worker {self.host}, {outcome}")
        return outcome
