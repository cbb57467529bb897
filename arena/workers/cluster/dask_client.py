"""A Dask client that trio code can call. It runs its own asyncio loop in a thread."""

import asyncio
import logging
import threading
import uuid
import warnings
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import CancelledError
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

import dask.config
import trio
from dask.utils import parse_timedelta
from distributed import Client
from distributed.versions import VersionMismatchWarning

from arena.workers.cluster.connect import connect_to_scheduler

_T = TypeVar("_T")

_CLOSE_SECONDS = 2


class LostError(Exception):
    """A call through Dask failed, or got no answer."""


class DaskClient:
    def __init__(self, address: str, loop: asyncio.AbstractEventLoop, client: Client) -> None:
        self.address, self._loop, self._client = address, loop, client
        self.timeout: float = parse_timedelta(dask.config.get("distributed.comm.timeouts.connect"))
        """The seconds of silence after which a machine is taken to be gone."""

    @staticmethod
    @asynccontextmanager
    async def open(address: str) -> AsyncIterator["DaskClient"]:
        """Connect to a scheduler. Raises `InputError` if there is no usable one at `address`."""
        for name in ("distributed", "tornado", "asyncio"):  # the run prints its own notices
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)
        warnings.simplefilter("ignore", VersionMismatchWarning)
        dask.config.set({"distributed.admin.low-level-log-length": 0})  # it logs whole messages
        loop = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, daemon=True).start()
        client = await _in_loop(loop, connect_to_scheduler(address))

        async def close() -> None:
            await client.close()

        try:
            yield DaskClient(address, loop, client)
        finally:
            with trio.move_on_after(_CLOSE_SECONDS, shield=True), suppress(OSError):
                await _in_loop(loop, close())

    async def workers(self) -> dict[str, int]:
        """The number of threads of each Dask worker, by the worker's address."""

        async def ask() -> dict[str, int]:
            return dict(await self._client.nthreads())

        return await self._call_dask(ask)

    async def run(self, worker: str, function: Callable[..., Any], *arguments: object) -> Any:
        """Call a function on a worker at once, however busy its threads are."""

        async def ask() -> Any:
            return (await self._client.run(function, *arguments, workers=[worker]))[worker]

        return await self._call_dask(ask)

    async def task(
        self, worker: str, key: str, function: Callable[..., Any], *arguments: object
    ) -> Any:
        """Run a task on a worker and return its result. If cancelled, the scheduler drops it."""

        async def ask() -> Any:
            client = self._client
            future = client.submit(function, *arguments, key=key, workers=[worker])
            try:
                await future.exception()  # This waits until the task ends, in whatever way.
                if future.status != "finished":
                    await future
                # `Client.gather` asks for results in batches, which one hung worker would hold up.
                assert client.scheduler is not None
                return (await client.scheduler.gather(keys=[key]))["data"][key]
            finally:
                future.release()

        return await self._call_dask(ask)

    async def _call_dask(self, ask: Callable[[], Coroutine[Any, Any, _T]]) -> _T:
        if self._client.status != "running":
            raise LostError("the scheduler is out of reach")
        try:
            return await _in_loop(self._loop, ask())
        except CancelledError:
            raise LostError("the connection to the scheduler broke") from None
        except Exception as error:  # Dask has many, and passes on whatever a worker raised
            raise LostError(f"{type(error).__name__}: {error}") from error


def new_key() -> str:
    """A new task key. All share a prefix, so the scheduler keeps one set of statistics for them."""
    return f"arena-{uuid.uuid4().hex}"


async def _in_loop(loop: asyncio.AbstractEventLoop, work: Coroutine[Any, Any, _T]) -> _T:
    token, done = trio.lowlevel.current_trio_token(), trio.Event()

    def announce(_: object) -> None:
        with suppress(trio.RunFinishedError):
            token.run_sync_soon(done.set)

    future = asyncio.run_coroutine_threadsafe(work, loop)
    future.add_done_callback(announce)
    try:
        await done.wait()
    finally:
        future.cancel()
    return future.result()
