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
from arena.league.spec import Entry, League
from arena.matches.errors import HostError
from arena.workers.admission import Admission, Audition
from arena.workers.cluster.agent import Terms
from arena.workers.cluster.bot_archives import Parcel, pack
from arena.workers.cluster.connect import full_address
from arena.workers.cluster.dask_client import Connection, LostError
from arena.workers.cluster.membership import Roster
from arena.workers.cluster.node import Member, RemoteReferee
from arena.workers.pool import Notice, Pool, Referee

_PIECES_ON_THEIR_WAY = 8
_REMINDER_SECONDS = 600


class ClusterPool:
    def __init__(
        self,
        connection: Connection,
        league: League,
        entries: Sequence[Entry],
        folder: Path,
        notice: Notice,
    ) -> None:
        self._address, self._entries = connection.address, entries
        self._folder, self._notice = folder, notice
        self._league, self._patience = league, connection.patience
        self._unfinished = Counter[str]()
        """How many times in a row each worker has been lost while it tried the bots."""
        self.roster = Roster(connection, _terms(league, entries), self._serve, notice)
        self._turns = trio.Semaphore(_PIECES_ON_THEIR_WAY)
        self._parcels: dict[str, Parcel] = {}
        """Of the bots that have not been refused."""
        self._proven: Collection[str] = ()
        self._packed, self._decided = trio.Event(), trio.Event()
        self._tried: list[Member] = []
        """Those that had tried every bot when admission was decided."""
        self._ready: list[Member] = []

    @property
    def size(self) -> int:
        return sum(member.room.tables for member in self.roster.members)

    async def admit(self, proven: Collection[str]) -> Admission:
        """A bot is admitted if any worker builds and starts it, and refused if all have failed."""
        self._proven = proven
        self._parcels, reasons = await pack(self._entries, self._folder)
        self._packed.set()
        await self.roster.wait_until(self._can_decide)
        for name in self._doubtful():
            reasons[name] = self._tried[0].reasons[name]
            del self._parcels[name]
        self._decided.set()
        programs = {name: parcel.program(name) for name, parcel in sorted(self._parcels.items())}
        return Admission(programs, dict(sorted(reasons.items())))

    async def employ(self, work: Callable[[Referee], Awaitable[None]]) -> None:
        async with trio.open_nursery() as nursery:
            while True:
                await self.roster.wait_until(lambda: self._ready)
                member = self._ready.pop(0)
                for table in range(member.room.tables):
                    nursery.start_soon(work, RemoteReferee(member, table))

    async def remind(self) -> None:
        """Say so, for as long as nobody can play."""
        roster = self.roster
        while True:
            await roster.wait_until(lambda: not roster.members and not roster.arriving)
            self._notice(
                f"Waiting for a worker. Start one with: dask worker {self._address} "
                "(see docs/cluster.md for its ports and TLS)"
            )
            with trio.move_on_after(_REMINDER_SECONDS):
                await roster.wait_until(lambda: roster.members)

    def _doubtful(self) -> list[str]:
        """The bots that are not yet known to work anywhere."""
        return [
            name
            for name, parcel in self._parcels.items()
            if parcel.version not in self._proven and not any(name in m.passed for m in self._tried)
        ]

    def _can_decide(self) -> bool:
        awaited = self.roster.arriving or any(m not in self._tried for m in self.roster.members)
        return bool(self._tried) and not (awaited and self._doubtful())

    async def _serve(self, member: Member) -> None:
        await self._packed.wait()
        await self._try_bots(member, dict(self._parcels))
        if not self._decided.is_set():
            self._tried.append(member)
            self.roster.announce()
            await self._decided.wait()
        if missing := self._missing(member):
            await self._try_bots(member, missing)  # a download may have failed just once
        for name in self._missing(member):
            reason = member.reasons[name]
            raise HostError(f"{name} has built and started elsewhere, but not there: {reason}")
        games = counted(member.room.tables, "game")
        self._notice(f"Worker {member.name} is ready, for {games} at a time.")
        self._ready.append(member)
        self.roster.announce()
        await member.until_it_fails()

    async def _try_bots(self, member: Member, parcels: Mapping[str, Parcel]) -> None:
        """Have a worker build and start them. Raises `LostError` if it hangs, yet still answers.

        It may have to wait for another process's build, run its own, and start every bot in turn.
        The time allowed doubles after each loss, so a worker that is merely slow gets there.
        """
        starts = math.ceil(len(parcels) / member.room.tables) * self._league.conditions.startup
        seconds = 2 * self._league.build_limits.seconds + starts + self._patience
        seconds *= 2 ** self._unfinished[member.name]
        stuck = LostError(
            f"it made no progress in building and starting the bots for {seconds:g} s"
        )
        self._unfinished[member.name] += 1
        async with member.line.expecting_progress(seconds, stuck):
            await member.send(parcels.values(), self._folder, self._turns)
            await member.admit(parcels)
        del self._unfinished[member.name]

    def _missing(self, member: Member) -> dict[str, Parcel]:
        return {name: parcel for name, parcel in self._parcels.items() if name not in member.passed}


@asynccontextmanager
async def open_cluster(
    address: str, league: League, entries: Sequence[Entry], notice: Notice
) -> AsyncIterator[Pool]:
    async with (
        Connection.open(full_address(address)) as connection,
        Launcher.open(None) as launcher,  # launches nothing: its folder goes however we end
    ):
        if warning := _exposure(connection.address, league, entries):
            notice(warning)
        pool = ClusterPool(connection, league, entries, launcher.folder, notice)
        with first_error():
            async with trio.open_nursery() as nursery:
                await nursery.start(pool.roster.follow)
                nursery.start_soon(pool.remind)
                yield pool
                nursery.cancel_scope.cancel()


async def survey(address: str, league: League, notice: Notice) -> int:
    """How many of this league's games the cluster could play at a time now. Builds nothing."""
    async with Connection.open(full_address(address)) as connection:
        if warning := _exposure(connection.address, league, league.entries):
            notice(warning)
        terms = _terms(league, league.entries)
        roster = Roster(connection, terms, Member.until_it_fails, notice)
        async with trio.open_nursery() as nursery:
            await nursery.start(roster.follow)
            await roster.wait_until(lambda: not roster.arriving)
            size = sum(member.room.tables for member in roster.members)
            nursery.cancel_scope.cancel()
    return size


def _terms(league: League, entries: Sequence[Entry]) -> Terms:
    return Terms(Audition.of(league), league.build_limits, league.toolchains, _submitted(entries))


def _submitted(entries: Sequence[Entry]) -> bool:
    return not all(is_shipped(entry.source) for entry in entries)


def _exposure(address: str, league: League, entries: Sequence[Entry]) -> str | None:
    confined = league.conditions.isolation != "none" and _submitted(entries)
    if confined and league.build_limits.network and not address.startswith("tls:"):
        return (
            "Warning: without TLS, a bot's build can reach Dask's ports, and through them leave "
            "the sandbox. Use tls://, or write 'build: {network: no}' in the league file."
        )
    return None
