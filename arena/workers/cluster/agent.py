"""A run's presence on one Dask worker: what a local run has, but no schedule, secret or results."""

import os
import socket
import tempfile
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import trio

from arena.bots.builder import Workshop
from arena.host.confine.cores import CAN_PIN, usable_cores
from arena.host.confine.sandbox import Sandbox
from arena.inputs.errors import InputError
from arena.inputs.shipped import opponents
from arena.inputs.text import counted
from arena.league.isolation import require_sandbox
from arena.matches.conditions import BuildLimits
from arena.matches.errors import HostError
from arena.referee.referee import Table
from arena.workers.admission import Admission, Audition, admit
from arena.workers.cluster.bot_archives import Parcel
from arena.workers.process import Worker, open_workers
from powergrid._record import COMPILED

_T = TypeVar("_T")


class Terms(NamedTuple):
    """All that a worker is told of the league."""

    audition: Audition
    build_limits: BuildLimits
    toolchains: tuple[Path, ...]
    submitted: bool
    """Whether any bot is not a shipped one."""


class Room(NamedTuple):
    """What a worker has for games."""

    tables: int
    cores: frozenset[tuple[str, int]]
    """Those that its games are pinned to, each with a name for its machine."""
    compiled: bool


class News(NamedTuple):
    notices: list[str]
    calls: frozenset[str]
    """The keys of the calls that the outpost is working on."""


class Outpost:
    """The coordinator calls these methods, and `open` first."""

    _terms: Terms
    _workshop: Workshop
    _workers: list[Worker]

    def __init__(self, nursery: trio.Nursery) -> None:
        self._nursery = nursery
        self._notices: list[str] = []
        self.calls: set[str] = set()
        """The keys of the calls in progress, which its server keeps up to date."""

    async def open(self, terms: Terms, threads: int, private: Sequence[str]) -> Room:
        """Raises `InputError` if this machine cannot give bots what the league promises them."""
        each, cores = terms.audition.conditions.cores, min(threads, usable_cores())
        if cores < each:
            raise InputError(
                f"the league gives each bot {each} cores, and it has {counted(cores, 'core')}",
                f"Give it more, and --nthreads {each} or more.",
            )
        self._terms = terms
        await self._nursery.start(self._hold, _sandbox(terms, private), cores // each, each)
        pinned = [core for worker in self._workers for core in worker.cores] if CAN_PIN else []
        named = frozenset((_machine(), core) for core in pinned)
        return Room(len(self._workers), named, COMPILED)

    async def news(self) -> News:
        notices = self._notices.copy()
        self._notices.clear()
        return News(notices, frozenset(self.calls))

    async def store(self, parcel: Parcel, offset: int, data: bytes) -> None:
        file = os.open(parcel.file(self._workshop.folder), os.O_WRONLY | os.O_CREAT, 0o600)
        with os.fdopen(file, "wb") as stream:
            stream.seek(offset)
            stream.write(data)

    async def admit(self, parcels: Mapping[str, Parcel]) -> Admission:
        workshop, shipped = self._workshop, opponents()
        sources = {
            name: shipped[parcel.opponent] if parcel.opponent else parcel.file(workshop.folder)
            for name, parcel in parcels.items()
        }
        programs, reasons = await admit(
            sources, self._terms.audition, workshop, self._workers, self._notices.append
        )
        for name, parcel in parcels.items():
            if name in reasons:
                reasons[name] = reasons[name].replace(str(sources[name]), str(parcel.shown_as))
            elif programs[name].version != parcel.version:
                found = programs.pop(name).version
                reasons[name] = f"It is version {found} on the worker, and not {parcel.version}."
        return Admission(programs, reasons)

    async def do(
        self, table: int, job: Callable[[Table], Awaitable[_T]]
    ) -> tuple[_T | HostError, list[HostError]]:
        """The outcome, and what spoilt each earlier try."""
        spoilt: list[HostError] = []
        try:
            return await self._workers[table].do(job, spoilt.append), spoilt
        except HostError as error:
            return error, spoilt

    async def _hold(
        self, sandbox: Sandbox | None, tables: int, each: int, task_status: trio.TaskStatus[None]
    ) -> None:
        async with (
            Workshop.open(sandbox, self._terms.build_limits) as self._workshop,
            open_workers(sandbox, tables, each) as self._workers,
        ):
            task_status.started()
            await trio.sleep_forever()


def _sandbox(terms: Terms, private: Sequence[str]) -> Sandbox | None:
    if terms.audition.conditions.isolation == "none":
        return None
    arrivals = [Path(tempfile.gettempdir())] if terms.submitted else []
    waiver = "write 'isolation: none' in the league file"
    return require_sandbox(arrivals, waiver, map(Path, private), terms.toolchains)


def _machine() -> str:
    """The same for all that share a kernel, even in containers."""
    with suppress(OSError):
        return Path("/proc/sys/kernel/random/boot_id").read_text()
    return socket.gethostname()
