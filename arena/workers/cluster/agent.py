"""The agent, which runs a local pool on one Dask worker. It has no schedule, secret or results."""

import os
import socket
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import trio

from arena.bots.isolation import choose_sandbox
from arena.host.confine.cores import CAN_PIN, usable_cores
from arena.host.confine.sandbox import Sandbox
from arena.inputs.errors import InputError
from arena.inputs.text import counted
from arena.matches.errors import HostError
from arena.workers.cluster.bot_archives import BotArchive
from arena.workers.dispatcher import Job
from arena.workers.local import LocalPool, open_local_pool
from arena.workers.pool import PoolSettings
from powergrid._record import COMPILED

_T = TypeVar("_T")


class Capacity(NamedTuple):
    """The resources that a Dask worker has for games."""

    games: int
    """How many games the worker can play at a time."""
    cores: frozenset[tuple[str, int]]
    """The cores that the games are pinned to, each as a machine's id and a core's number."""
    compiled: bool


class News(NamedTuple):
    notices: list[str]
    calls: frozenset[str]
    """The keys of the calls that the agent is working on."""


class Done(NamedTuple, Generic[_T]):
    outcome: _T | HostError
    voids: list[HostError]
    """Why each earlier try failed."""
    idle: Mapping[str, frozenset[str]]


class Agent:
    """Builds bots and plays games for the coordinator, which must call `open` first."""

    _pool: LocalPool

    def __init__(self, nursery: trio.Nursery) -> None:
        self._nursery = nursery
        self._notices: list[str] = []
        self._jobs: dict[int, trio.CancelScope] = {}
        self.calls: set[str] = set()
        """The keys of the calls in progress, which `agent_main` keeps up to date."""

    async def open(self, settings: PoolSettings, threads: int, private: Sequence[str]) -> Capacity:
        """Start the pool. Raises `InputError` if this machine lacks the cores or the sandbox."""
        each, cores = settings.conditions.cores, min(threads, usable_cores())
        if cores < each:
            raise InputError(
                f"the league gives each bot {each} cores, and it has {counted(cores, 'core')}",
                f"Give it more, and --nthreads {each} or more.",
            )
        sources = [Path(tempfile.gettempdir())] if settings.submitted else []
        sandbox = choose_sandbox(
            settings.conditions.isolation, sources, map(Path, private), settings.toolchains
        )
        await self._nursery.start(self._run_pool, settings, sandbox, cores // each)
        workers = self._pool.workers
        pinned = [core for worker in workers for core in worker.cores] if CAN_PIN else []
        return Capacity(len(workers), frozenset((_machine(), core) for core in pinned), COMPILED)

    async def news(self) -> News:
        notices = self._notices.copy()
        self._notices.clear()
        return News(notices, frozenset(self.calls))

    async def store(self, archive: BotArchive, offset: int, data: bytes) -> None:
        file = os.open(archive.file(self._pool.builder.folder), os.O_WRONLY | os.O_CREAT, 0o600)
        with os.fdopen(file, "wb") as stream:
            stream.seek(offset)
            stream.write(data)

    async def admit(self, archives: Mapping[str, BotArchive]) -> dict[str, str]:
        """Build and start these bots. Returns the reason for each refusal, by the bot's name."""
        sources = {name: a.source(self._pool.builder.folder) for name, a in archives.items()}
        bots, refusals = await self._pool.admit(sources)
        reasons = {}
        for name, archive in archives.items():
            if name in refusals:
                here = str(sources[name].path)
                reasons[name] = refusals[name].reason.replace(here, str(archive.shown_as))
            elif (found := bots[name].version) != archive.version:
                reasons[name] = f"It is version {found} on the worker, and not {archive.version}."
        return reasons

    async def do(self, number: int, job: Job[_T]) -> Done[_T]:
        """Have the worker process with this number do a job."""
        worker, voids = self._pool.workers[number], list[HostError]()
        outcome: _T | HostError = HostError("the job was cancelled")
        with trio.CancelScope() as self._jobs[number]:
            try:
                outcome = await worker.do(job, voids.append)
            except HostError as error:
                outcome = error
        return Done(outcome, voids, worker.idle)

    async def cancel(self, number: int) -> None:
        """Stop the job of the worker process with this number."""
        if number in self._jobs:
            self._jobs[number].cancel()

    async def _run_pool(
        self,
        settings: PoolSettings,
        sandbox: Sandbox | None,
        jobs: int,
        task_status: trio.TaskStatus[None],
    ) -> None:
        async with open_local_pool(settings, sandbox, jobs, self._notices.append) as self._pool:
            task_status.started()
            await trio.sleep_forever()


def _machine() -> str:
    """An id for this machine. All processes on one kernel get the same id, even in containers."""
    with suppress(OSError):
        return Path("/proc/sys/kernel/random/boot_id").read_text()
    return socket.gethostname()
