"""One Dask worker that is in the run, and its referees."""

from collections.abc import Awaitable, Callable, Collection, Mapping
from pathlib import Path
from typing import NoReturn, TypeVar

import trio

from arena.matches.errors import HostError
from arena.referee.referee import Table
from arena.workers.cluster.agent import Outpost, Room
from arena.workers.cluster.agent_client import Line
from arena.workers.cluster.bot_archives import Parcel
from arena.workers.cluster.dask_client import LostError
from arena.workers.pool import HandedBackError

_T = TypeVar("_T")

MAX_FAILED_IN_A_ROW = 4
"""Games that a worker spoilt at every try, after which it is set aside."""

_CHUNK_BYTES = 2 << 20


class Member:
    def __init__(self, name: str, line: Line, room: Room) -> None:
        self.name, self.room, self.line = name, room, line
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
        return self.line.is_open and self._failure is None

    async def send(self, parcels: Collection[Parcel], folder: Path, turns: trio.Semaphore) -> None:
        """Each goes once, and in pieces. `turns` bounds the pieces that are on their way."""
        for parcel in parcels:
            if parcel.opponent is None and parcel.version not in self._sent:
                async with await trio.open_file(parcel.file(folder), "rb") as file:
                    for offset in range(0, parcel.file(folder).stat().st_size, _CHUNK_BYTES):
                        async with turns:
                            await self.line.store(parcel, offset, await file.read(_CHUNK_BYTES))
                self._sent.add(parcel.version)

    async def admit(self, parcels: Mapping[str, Parcel]) -> None:
        programs, reasons = await self.line.call(Outpost.admit, parcels)
        await self.line.hear_news()
        for program in programs.values():
            self.line.has_built(program)
        self.passed.update(programs)
        self.reasons |= reasons

    async def do(
        self, table: int, job: Callable[[Table], Awaitable[_T]], spoilt: Callable[[HostError], None]
    ) -> _T:
        outcome: _T | HostError
        try:
            outcome, earlier = await self.line.call(Outpost.do, table, job)
        except (LostError, HostError) as error:
            self._fail(error)
            raise HandedBackError(f"worker {self.name} was lost") from None
        for reason in earlier:
            spoilt(HostError(f"on worker {self.name}, {reason}"))
        if not isinstance(outcome, HostError):
            self._failed_in_a_row = 0
            return outcome
        self._failed_in_a_row += 1
        if self._failed_in_a_row >= MAX_FAILED_IN_A_ROW:
            self._fail(HostError(f"it spoilt {MAX_FAILED_IN_A_ROW} games in a row ({outcome})."))
        raise HandedBackError(f"on worker {self.name}, {outcome}")

    async def until_it_fails(self) -> NoReturn:
        await self._failed.wait()
        assert self._failure is not None
        raise self._failure

    def _fail(self, error: Exception) -> None:
        self._failure = self._failure or error
        self._failed.set()


class RemoteReferee:
    """One worker process of a member's outpost: always the same one."""

    def __init__(self, member: Member, table: int) -> None:
        self._member, self._table = member, table
        self.host = member.name

    @property
    def present(self) -> bool:
        return self._member.present

    async def do(
        self, job: Callable[[Table], Awaitable[_T]], spoilt: Callable[[HostError], None]
    ) -> _T:
        return await self._member.do(self._table, job, spoilt)
