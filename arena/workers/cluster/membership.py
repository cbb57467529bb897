"""Follows the workers of a cluster as they come and go."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import trio

from arena.host.watchdog import watchdog
from arena.inputs.text import clean_name
from arena.matches.errors import HostError
from arena.workers.cluster import dask_tasks
from arena.workers.cluster.agent import Agent
from arena.workers.cluster.agent_client import AgentClient
from arena.workers.cluster.dask_client import DaskClient, LostError
from arena.workers.cluster.node import Node
from arena.workers.pool import Notice, PoolSettings

_POLL_SECONDS = 1
_FIRST_PAUSE, _LONGEST_PAUSE = 2, 300
"""The seconds to wait before retrying a worker that was lost, but that the scheduler lists."""


class Membership:
    def __init__(
        self,
        dask: DaskClient,
        settings: PoolSettings,
        serve: Callable[[Node], Awaitable[None]],
        notice: Notice,
    ) -> None:
        """`serve` is run for each node, and raises `HostError` to set that node's worker aside."""
        self._dask, self._settings, self._serve, self._notice = dask, settings, serve, notice
        self._listed: dict[str, trio.CancelScope] = {}
        self._told: set[str] = set()
        self._changed = trio.Event()
        self.arriving: set[str] = set()
        """The addresses of workers that may be about to become nodes."""
        self.nodes: list[Node] = []

    def announce(self) -> None:
        self._changed.set()
        self._changed = trio.Event()

    async def wait_until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._changed.wait()

    async def follow(self, task_status: trio.TaskStatus[None]) -> None:
        """Poll the scheduler for its workers. Raises `HostError` when the scheduler is gone."""
        dask = self._dask
        gone = HostError(f"the scheduler at {dask.address} no longer answers")
        async with watchdog(dask.timeout, gone) as heard, trio.open_nursery() as nursery:
            self._update(await self._workers(), nursery)
            task_status.started()
            while True:
                heard()
                await trio.sleep(_POLL_SECONDS)
                self._update(await self._workers(), nursery)

    async def _workers(self) -> dict[str, int]:
        with suppress(LostError):
            return await self._dask.workers()
        self._notice(f"The scheduler at {self._dask.address} is lost. Trying to reach it.")
        while True:
            await trio.sleep(_POLL_SECONDS)
            with suppress(LostError):
                return await self._dask.workers()

    def _update(self, workers: dict[str, int], nursery: trio.Nursery) -> None:
        for address in self._listed.keys() - workers.keys():
            self._listed.pop(address).cancel()
        for address in workers.keys() - self._listed.keys():
            self._listed[address] = trio.CancelScope()
            self.arriving.add(address)
            nursery.start_soon(self._track_worker, address, workers[address], self._listed[address])

    async def _track_worker(self, address: str, threads: int, listed: trio.CancelScope) -> None:
        """Use a worker for as long as the scheduler lists it, and reconnect whenever it is lost."""
        dask, name, pause = self._dask, address, _FIRST_PAUSE
        while True:
            began, silent = trio.current_time(), LostError("it does not answer")
            try:
                with listed:
                    async with watchdog(dask.timeout, silent):
                        facts = await dask.run(address, dask_tasks.describe)
                    name = clean_name(facts["name"])
                    await self._run_node(address, name, threads, facts["private"])
                self._notice(f"Worker {name} has left.")
                return
            except HostError as error:
                self._notice(f"Worker {name} is set aside: {error}")
                return
            except LostError as error:
                if "ModuleNotFoundError" in str(error):  # Dask passes on only the error's text
                    fix = 'Start it from an environment that has had: pip install ".[cluster]"'
                    self._notice(f"Worker {name} is set aside: it cannot load the arena. {fix}")
                    return
                self._notice(f"Worker {name} is lost: {error}.")
            finally:
                self.arriving.discard(address)
                self.announce()
            pause = _FIRST_PAUSE if trio.current_time() - began > _LONGEST_PAUSE else pause
            if address not in self._listed:
                return
            listed = self._listed[address] = trio.CancelScope()
            await trio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)
            if listed.cancel_called:
                return

    async def _run_node(self, address: str, name: str, threads: int, private: list[str]) -> None:
        async with AgentClient.open(self._dask, address, self._tell_once) as agent:
            capacity = await agent.call(Agent.open, self._settings, threads, private)
            node = Node(name, agent, capacity, self.announce)
            if other := next((n for n in self.nodes if n.capacity.cores & capacity.cores), None):
                self._notice(
                    f"Warning: workers {other.name} and {name} share cores, so bots think less. "
                    "Give each its own cores, or lower --nthreads."
                )
            if not node.capacity.compiled:
                self._notice(
                    f"Warning: the engine on worker {name} is not compiled, so bots that search "
                    "with it get less done. 'arena doctor' there says what to install."
                )
            self.nodes.append(node)
            self.arriving.discard(address)
            self.announce()
            try:
                await self._serve(node)
            finally:
                self.nodes.remove(node)

    def _tell_once(self, text: str) -> None:
        """Pass on a notice only the first time, since every worker builds the same bots."""
        if text not in self._told:
            self._told.add(text)
            self._notice(text)
