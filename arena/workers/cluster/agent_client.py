"""Makes the coordinator's calls to one agent, and notices when the agent stops answering."""

import pickle
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar

import trio

from arena.host.nurseries import first_error
from arena.host.watchdog import watchdog
from arena.matches.errors import HostError
from arena.workers.cluster import dask_tasks
from arena.workers.cluster.agent import Agent, News
from arena.workers.cluster.bot_archives import BotArchive
from arena.workers.cluster.dask_client import DaskClient, LostError, new_key
from arena.workers.cluster.fingerprint import fingerprint

_P = ParamSpec("_P")
_T = TypeVar("_T")

_CANCEL_SECONDS = 1

PINGS_PER_TIMEOUT = 6
"""How many times an agent is asked for news within `DaskClient.timeout`."""


@dataclass
class _Call:
    scope: trio.CancelScope
    unseen: int = 0
    """How many times in a row the agent's news has not listed this call."""


class AgentClient:
    def __init__(self, dask: DaskClient, worker: str, notice: Callable[[str], None]) -> None:
        self._dask, self._worker, self._notice = dask, worker, notice
        self._key = new_key()
        self._calls: dict[str, _Call] = {}
        self._progressed: Callable[[], None] = lambda: None
        self.is_open = True

    @staticmethod
    @asynccontextmanager
    async def open(
        dask: DaskClient, worker: str, notice: Callable[[str], None]
    ) -> AsyncIterator["AgentClient"]:
        """Start an agent. Raises `HostError` if its code differs, and `LostError` if it is lost."""
        agent = AgentClient(dask, worker, notice)
        try:
            with first_error():
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(agent._run_agent)
                    await nursery.start(agent._monitor)
                    yield agent
                    nursery.cancel_scope.cancel()
        finally:
            agent.is_open = False
            for call in agent._calls.values():
                call.scope.cancel()

    @asynccontextmanager
    async def expecting_progress(self, seconds: float, error: LostError) -> AsyncIterator[None]:
        """Raise `error` if, for `seconds`, no piece of a bot is stored and no build begins."""
        async with watchdog(seconds, error) as self._progressed:
            yield

    async def call(
        self,
        method: Callable[Concatenate[Agent, _P], Awaitable[_T]],
        *arguments: _P.args,
        **_: _P.kwargs,
    ) -> _T:
        """Call a method on the agent. Raises `HostError` if it fails, `LostError` if it is lost."""
        key, reply = new_key(), b""
        request = _request(key, method, *arguments)
        with trio.CancelScope() as scope:
            self._calls[key] = _Call(scope)
            try:
                if self.is_open:
                    reply = await self._dask.task(
                        self._worker, key, dask_tasks.forward, self._key, request
                    )
            finally:
                del self._calls[key]
        outcome: _T = _read(reply)
        return outcome

    async def store(self, archive: BotArchive, offset: int, data: bytes) -> None:
        """Send a piece of a bot, not as a task, since the scheduler keeps its last 1,000 tasks."""
        _read(await self._ping(_request(new_key(), Agent.store, archive, offset, data)))
        self._progressed()

    async def cancel(self, number: int) -> None:
        """Stop the job of one of the agent's worker processes, if the agent answers soon."""
        with trio.move_on_after(_CANCEL_SECONDS, shield=True), suppress(LostError):
            await self._ping(_request(new_key(), Agent.cancel, number))

    async def fetch_news(self) -> None:
        """Fetch the agent's notices and pass them on. Raises `LostError` if a call is missing.

        The news does not travel as a task, so it still comes when all of a worker's threads are
        blocked. A call then waits in Dask's queue, and the agent never lists it.
        """
        news: News = _read(await self._ping(_request(new_key(), Agent.news)))
        for text in news.notices:
            self._notice(text)
            self._progressed()
        for key, call in self._calls.items():
            call.unseen = 0 if key in news.calls else call.unseen + 1
            if call.unseen > PINGS_PER_TIMEOUT:
                raise LostError(
                    "Dask has not started a task there, or brought back its result, for "
                    f"{self._dask.timeout:g} s. Other work may be blocking its threads"
                )

    async def _run_agent(self) -> None:
        status = await self._dask.task(self._worker, self._key, dask_tasks.run_agent, self._key)
        raise LostError(f"its arena process ended with status {status}; see its log")

    async def _monitor(self, task_status: trio.TaskStatus[None]) -> None:
        timeout = self._dask.timeout
        async with watchdog(timeout, LostError(f"it was silent for {timeout:g} s")) as heard:
            while not (code := await self._ping(b"")):  # noqa: ASYNC110 - the agent is starting
                await trio.sleep(0.1)
            if code.decode() != fingerprint():
                raise HostError(
                    f"it has {code.decode()}, and this run has {fingerprint()}. "
                    "Install the same arena and Python there."
                )
            task_status.started()
            while True:
                heard()
                await trio.sleep(timeout / PINGS_PER_TIMEOUT)
                await self.fetch_news()

    async def _ping(self, request: bytes) -> bytes:
        return bytes(await self._dask.run(self._worker, dask_tasks.ping, self._key, request))


def _request(key: str, method: object, *arguments: object) -> bytes:
    return pickle.dumps((key, method, arguments))


def _read(reply: bytes) -> Any:
    with suppress(EOFError, pickle.UnpicklingError):
        outcome = pickle.loads(reply)
        if isinstance(outcome, HostError):
            raise outcome
        return outcome
    raise LostError("it stopped answering")
