"""A cluster as a run's `Pool`: which bots are admitted, and which workers may play them."""

import math
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import trio

from arena.bots.find import is_shipped
from arena.host.launcher import Launcher
from arena.host.nurseries import first_error
from arena.inputs.text import counted
from arena.league.spec import Entry, LeagueSpec
from arena.matches.errors import HostError
from arena.workers.admission import Admission, StartCheck
from arena.workers.cluster.agent import PoolSettings
from arena.workers.cluster.bot_archives import BotArchive, pack
from arena.workers.cluster.connect import full_address
from arena.workers.cluster.dask_client import DaskClient, LostError
from arena.workers.cluster.membership import Membership
from arena.workers.cluster.node import Node, RemoteWorker
from arena.workers.pool import Notice, Pool, PoolWorker

_PIECES_ON_THEIR_WAY = 8
_REMINDER_SECONDS = 600


class ClusterPool:
    def __init__(
        self,
        dask: DaskClient,
        league: LeagueSpec,
        entries: Sequence[Entry],
        folder: Path,
        notice: Notice,
    ) -> None:
        self._address, self._entries = dask.address, entries
        self._folder, self._notice = folder, notice
        self._league, self._patience = league, dask.patience
        self._unfinished = Counter[str]()
        """How many times in a row each worker has been lost while it tried the bots."""
        self.membership = Membership(dask, _settings(league, entries), self._serve, notice)
        self._turns = trio.Semaphore(_PIECES_ON_THEIR_WAY)
        self._archives: dict[str, BotArchive] = {}
        """Of the bots that have not been refused."""
        self._proven: Collection[str] = ()
        self._packed, self._decided = trio.Event(), trio.Event()
        self._tried: list[Node] = []
        """Those that had tried every bot when admission was decided."""
        self._ready: list[Node] = []

    @property
    def size(self) -> int:
        return sum(node.capacity.tables for node in self.membership.nodes)

    async def admit(self, proven: Collection[str]) -> Admission:
        """A bot is admitted if any worker builds and starts it, and refused if all have failed."""
        self._proven = proven
        self._archives, reasons = await pack(self._entries, self._folder)
        self._packed.set()
        await self.membership.wait_until(self._can_decide)
        for name in self._doubtful():
            reasons[name] = self._tried[0].reasons[name]
            del self._archives[name]
        self._decided.set()
        programs = {name: archive.program(name) for name, archive in sorted(self._archives.items())}
        return Admission(programs, dict(sorted(reasons.items())))

    async def for_each_worker(self, work: Callable[[PoolWorker], Awaitable[None]]) -> None:
        async with trio.open_nursery() as nursery:
            while True:
                await self.membership.wait_until(lambda: self._ready)
                node = self._ready.pop(0)
                for table in range(node.capacity.tables):
                    nursery.start_soon(work, RemoteWorker(node, table))

    async def remind(self) -> None:
        """Say so, for as long as nobody can play."""
        membership = self.membership
        while True:
            await membership.wait_until(lambda: not membership.nodes and not membership.arriving)
            self._notice(
                f"Waiting for a worker. Start one with: dask worker {self._address} "
                "(see docs/cluster.md for its ports and TLS)"
            )
            with trio.move_on_after(_REMINDER_SECONDS):
                await membership.wait_until(lambda: membership.nodes)

    def _doubtful(self) -> list[str]:
        """The bots that are not yet known to work anywhere."""
        return [
            name
            for name, archive in self._archives.items()
            if archive.version not in self._proven
            and not any(name in m.passed for m in self._tried)
        ]

    def _can_decide(self) -> bool:
        awaited = self.membership.arriving or any(
            m not in self._tried for m in self.membership.nodes
        )
        return bool(self._tried) and not (awaited and self._doubtful())

    async def _serve(self, node: Node) -> None:
        await self._packed.wait()
        await self._try_bots(node, dict(self._archives))
        if not self._decided.is_set():
            self._tried.append(node)
            self.membership.announce()
            await self._decided.wait()
        if missing := self._missing(node):
            await self._try_bots(node, missing)  # a download may have failed just once
        for name in self._missing(node):
            reason = node.reasons[name]
            raise HostError(f"{name} has built and started elsewhere, but not there: {reason}")
        games = counted(node.capacity.tables, "game")
        self._notice(f"Worker {node.name} is ready, for {games} at a time.")
        self._ready.append(node)
        self.membership.announce()
        await node.until_it_fails()

    async def _try_bots(self, node: Node, archives: Mapping[str, BotArchive]) -> None:
        """Have a worker build and start them. Raises `LostError` if it hangs, yet still answers.

        It may have to wait for another process's build, run its own, and start every bot in turn.
        The time allowed doubles after each loss, so a worker that is merely slow gets there.
        """
        starts = math.ceil(len(archives) / node.capacity.tables) * self._league.conditions.startup
        seconds = 2 * self._league.build_limits.seconds + starts + self._patience
        seconds *= 2 ** self._unfinished[node.name]
        stuck = LostError(
            f"it made no progress in building and starting the bots for {seconds:g} s"
        )
        self._unfinished[node.name] += 1
        async with node.agent.expecting_progress(seconds, stuck):
            await node.send(archives.values(), self._folder, self._turns)
            await node.admit(archives)
        del self._unfinished[node.name]

    def _missing(self, node: Node) -> dict[str, BotArchive]:
        return {
            name: archive for name, archive in self._archives.items() if name not in node.passed
        }


@asynccontextmanager
async def open_cluster(
    address: str, league: LeagueSpec, entries: Sequence[Entry], notice: Notice
) -> AsyncIterator[Pool]:
    async with (
        DaskClient.open(full_address(address)) as dask,
        Launcher.open(None) as launcher,  # launches nothing: its folder goes however we end
    ):
        if warning := _exposure(dask.address, league, entries):
            notice(warning)
        pool = ClusterPool(dask, league, entries, launcher.folder, notice)
        with first_error():
            async with trio.open_nursery() as nursery:
                await nursery.start(pool.membership.follow)
                nursery.start_soon(pool.remind)
                yield pool
                nursery.cancel_scope.cancel()


async def survey(address: str, league: LeagueSpec, notice: Notice) -> int:
    """How many of this league's games the cluster could play at a time now. Builds nothing."""
    async with DaskClient.open(full_address(address)) as dask:
        if warning := _exposure(dask.address, league, league.entries):
            notice(warning)
        settings = _settings(league, league.entries)
        membership = Membership(dask, settings, Node.until_it_fails, notice)
        async with trio.open_nursery() as nursery:
            await nursery.start(membership.follow)
            await membership.wait_until(lambda: not membership.arriving)
            size = sum(node.capacity.tables for node in membership.nodes)
            nursery.cancel_scope.cancel()
    return size


def _settings(league: LeagueSpec, entries: Sequence[Entry]) -> PoolSettings:
    return PoolSettings(
        StartCheck.of(league), league.build_limits, league.toolchains, _submitted(entries)
    )


def _submitted(entries: Sequence[Entry]) -> bool:
    return not all(is_shipped(entry.source) for entry in entries)


def _exposure(address: str, league: LeagueSpec, entries: Sequence[Entry]) -> str | None:
    confined = league.conditions.isolation != "none" and _submitted(entries)
    if confined and league.build_limits.network and not address.startswith("tls:"):
        return (
            "Warning: without TLS, a bot's build can reach Dask's ports, and through them leave "
            "the sandbox. Use tls://, or write 'build: {network: no}' in the league file."
        )
    return None
