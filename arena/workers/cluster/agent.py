"""A run's presence on one Dask worker: what a local run has, but no schedule, secret or results."""

import os
import socket
import tempfile
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import trio

from arena.bots.builder import BotBuilder
from arena.host.confine.cores import CAN_PIN, usable_cores
from arena.host.confine.sandbox import Sandbox
from arena.inputs.errors import InputError
from arena.inputs.shipped import opponents
from arena.inputs.text import counted
from arena.league.isolation import require_sandbox
from arena.matches.conditions import BuildLimits
from arena.matches.errors import HostError
from arena.referee.referee import Referee
from arena.workers.admission import Admission, StartCheck, admit
from arena.workers.cluster.bot_archives import BotArchive
from arena.workers.process import Worker, open_workers
from powergrid._record import COMPILED

_T = TypeVar("_T")


class PoolSettings(NamedTuple):
    """All that a worker is told of the league."""

    start_check: StartCheck
    build_limits: BuildLimits
    toolchains: tuple[Path, ...]
    submitted: bool
    """Whether any bot is not a shipped one."""


class Capacity(NamedTuple):
    """What a worker has for games."""

    tables: int
    cores: frozenset[tuple[str, int]]
    """Those that its games are pinned to, each with a name for its machine."""
    compiled: bool


class News(NamedTuple):
    notices: list[str]
    calls: frozenset[str]
    """The keys of the calls that the outpost is working on."""


class Agent:
    """The coordinator calls these methods, and `open` first."""

    _settings: PoolSettings
    _builder: BotBuilder
    _workers: list[Worker]

    def __init__(self, nursery: trio.Nursery) -> None:
        self._nursery = nursery
        self._notices: list[str] = []
        self.calls: set[str] = set()
        """The keys of the calls in progress, which its server keeps up to date."""

    async def open(self, settings: PoolSettings, threads: int, private: Sequence[str]) -> Capacity:
        """Raises `InputError` if this machine cannot give bots what the league promises them."""
        each, cores = settings.start_check.conditions.cores, min(threads, usable_cores())
        if cores < each:
            raise InputError(
                f"the league gives each bot {each} cores, and it has {counted(cores, 'core')}",
                f"Give it more, and --nthreads {each} or more.",
            )
        self._settings = settings
        await self._nursery.start(self._hold, _sandbox(settings, private), cores // each, each)
        pinned = [core for worker in self._workers for core in worker.cores] if CAN_PIN else []
        named = frozenset((_machine(), core) for core in pinned)
        return Capacity(len(self._workers), named, COMPILED)

    async def news(self) -> News:
        notices = self._notices.copy()
        self._notices.clear()
        return News(notices, frozenset(self.calls))

    async def store(self, archive: BotArchive, offset: int, data: bytes) -> None:
        file = os.open(archive.file(self._builder.folder), os.O_WRONLY | os.O_CREAT, 0o600)
        with os.fdopen(file, "wb") as stream:
            stream.seek(offset)
            stream.write(data)

    async def admit(self, archives: Mapping[str, BotArchive]) -> Admission:
        builder, shipped = self._builder, opponents()
        sources = {
            name: shipped[archive.opponent] if archive.opponent else archive.file(builder.folder)
            for name, archive in archives.items()
        }
        programs, reasons = await admit(
            sources, self._settings.start_check, builder, self._workers, self._notices.append
        )
        for name, archive in archives.items():
            if name in reasons:
                reasons[name] = reasons[name].replace(str(sources[name]), str(archive.shown_as))
            elif programs[name].version != archive.version:
                found = programs.pop(name).version
                reasons[name] = f"It is version {found} on the worker, and not {archive.version}."
        return Admission(programs, reasons)

    async def do(
        self, table: int, job: Callable[[Referee], Awaitable[_T]]
    ) -> tuple[_T | HostError, list[HostError]]:
        """The outcome, and what spoilt each earlier try."""
        on_void: list[HostError] = []
        try:
            return await self._workers[table].do(job, on_void.append), on_void
        except HostError as error:
            return error, on_void

    async def _hold(
        self, sandbox: Sandbox | None, tables: int, each: int, task_status: trio.TaskStatus[None]
    ) -> None:
        async with (
            BotBuilder.open(sandbox, self._settings.build_limits) as self._builder,
            open_workers(sandbox, tables, each) as self._workers,
        ):
            task_status.started()
            await trio.sleep_forever()


def _sandbox(settings: PoolSettings, private: Sequence[str]) -> Sandbox | None:
    if settings.start_check.conditions.isolation == "none":
        return None
    arrivals = [Path(tempfile.gettempdir())] if settings.submitted else []
    waiver = "write 'isolation: none' in the league file"
    return require_sandbox(arrivals, waiver, map(Path, private), settings.toolchains)


def _machine() -> str:
    """The same for all that share a kernel, even in containers."""
    with suppress(OSError):
        return Path("/proc/sys/kernel/random/boot_id").read_text()
    return socket.gethostname()
