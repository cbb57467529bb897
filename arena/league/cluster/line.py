"""The coordinator's line to one outpost, for as long as that answers."""

import io
import pickle
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, Concatenate, ParamSpec, TypeVar

import trio

from arena.bots.confine.limits import HostError
from arena.bots.program import Program
from arena.bots.signals import first_error
from arena.league.cluster import relay
from arena.league.cluster.connection import Connection, LostError, new_key
from arena.league.cluster.fingerprint import fingerprint
from arena.league.cluster.outpost import Outpost
from arena.league.cluster.parcels import Parcel
from arena.league.watchdog import watchdog

_P = ParamSpec("_P")
_T = TypeVar("_T")

_KNOCKS = 6
"""In the time for which a worker may be silent."""


class Line:
    def __init__(self, connection: Connection, worker: str, notice: Callable[[str], None]) -> None:
        self._connection, self._worker, self._notice = connection, worker, notice
        self._key = new_key()
        self._programs: dict[tuple[str, bool], Program] = {}
        self._calls: set[trio.CancelScope] = set()
        self.is_open = True

    @staticmethod
    @asynccontextmanager
    async def open(
        connection: Connection, worker: str, notice: Callable[[str], None]
    ) -> AsyncIterator["Line"]:
        """Raises `LostError` when it goes dead, and `HostError` if the worker has other code."""
        line = Line(connection, worker, notice)
        try:
            with first_error():
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(line._keep)
                    await nursery.start(line._listen)
                    yield line
                    nursery.cancel_scope.cancel()
        finally:
            line.is_open = False
            for call in line._calls:
                call.cancel()

    def has_built(self, program: Program) -> None:
        """From now on, this takes the place of its unbuilt twin in every call."""
        self._programs[program.version, program.shipped] = program

    async def call(
        self,
        method: Callable[Concatenate[Outpost, _P], Awaitable[_T]],
        *arguments: _P.args,
        **_: _P.kwargs,
    ) -> _T:
        """Call it on the outpost. Raises `HostError` if it fails there, or else `LostError`."""
        request, reply = self._request(method, *arguments), b""
        with trio.CancelScope() as call:
            self._calls.add(call)
            try:
                if self.is_open:
                    reply = await self._connection.task(
                        self._worker, new_key(), relay.carry, self._key, request
                    )
            finally:
                self._calls.remove(call)
        outcome: _T = _read(reply)
        return outcome

    async def store(self, parcel: Parcel, offset: int, data: bytes) -> None:
        """Not as a task, since the scheduler keeps each worker's last thousand of those."""
        _read(await self._knock(self._request(Outpost.store, parcel, offset, data)))

    async def hear_news(self) -> None:
        for text in _read(await self._knock(self._request(Outpost.news))):
            self._notice(text)

    async def _keep(self) -> None:
        status = await self._connection.task(self._worker, self._key, relay.keep, self._key)
        raise LostError(f"its arena process ended with status {status}; see its log")

    async def _listen(self, task_status: trio.TaskStatus[None]) -> None:
        patience = self._connection.patience
        async with watchdog(patience, LostError(f"it was silent for {patience:g} s")) as heard:
            while not (code := await self._knock(b"")):  # noqa: ASYNC110 - it is starting
                await trio.sleep(0.1)
            if code.decode() != fingerprint():
                raise HostError(
                    f"it has {code.decode()}, and this run has {fingerprint()}. "
                    "Install the same arena and Python there."
                )
            task_status.started()
            while True:
                heard()
                await trio.sleep(patience / _KNOCKS)
                await self.hear_news()

    async def _knock(self, request: bytes) -> bytes:
        return bytes(await self._connection.run(self._worker, relay.knock, self._key, request))

    def _request(self, method: object, *arguments: object) -> bytes:
        def built(program: Program) -> tuple[Any, ...]:
            theirs = self._programs[program.version, program.shipped]
            return Program, tuple(theirs._replace(name=program.name))

        pickler = pickle.Pickler(stream := io.BytesIO())
        pickler.dispatch_table = {Program: built}
        pickler.dump((method, arguments))
        return stream.getvalue()


def _read(reply: bytes) -> Any:
    with suppress(EOFError, pickle.UnpicklingError):
        outcome = pickle.loads(reply)
        if isinstance(outcome, HostError):
            raise outcome
        return outcome
    raise LostError("it stopped answering")
