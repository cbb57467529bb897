"""A cluster as a `Pool`: which bots are admitted, and which Dask workers may play them."""

import math
from collections import Counter
from collections.abc import AsyncIterator, Callable, Collection, Mapping
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

import trio

from arena.bots.find import is_shipped
from arena.bots.parameters import BotSource
from arena.host.launcher import Launcher
from arena.host.nurseries import first_error
from arena.inputs.errors import InputError
from arena.inputs.text import counted
from arena.matches.errors import HostError
from arena.matches.match import BotId
from arena.workers.cluster.bot_archives import BotArchive, pack
from arena.workers.cluster.connect import full_address
from arena.workers.cluster.dask_client import DaskClient, LostError
from arena.workers.cluster.membership import Membership
from arena.workers.cluster.node import Node, RemoteWorker
from arena.workers.pool import Admission, Notice, Pool, PoolSettings, Refusal, Sources

_PIECES_ON_THEIR_WAY = 8
_REMINDER_SECONDS = 600


class ClusterPool(Pool):
    def __init__(
        self,
        dask: DaskClient,
        settings: PoolSettings,
        most: int | None,
        folder: Path,
        notice: Notice,
    ) -> None:
        super().__init__(most)
        self._dask, self._settings, self._folder, self._notice = dask, settings, folder, notice
        self.membership = Membership(dask, settings, self._serve, notice)
        self._unfinished = Counter[str]()
        """How many times in a row each worker has been lost while it tried the bots."""
        self._turns = trio.Semaphore(_PIECES_ON_THEIR_WAY)
        self._archives: dict[BotId, BotArchive] = {}
        """The bots that have been neither refused nor released."""
        self._undecided: set[BotId] = set()
        self._verdicts: dict[BotId, str | None] = {}
        """None for a bot that some worker has started, or else why the first to try it failed."""

    async def admit(
        self, sources: Sources, proven: Callable[[], Collection[str]] = frozenset
    ) -> Admission:
        """A bot is admitted if any worker builds and starts it, and refused if all have failed."""
        named = {name: BotSource.of(source) for name, source in sources.items()}
        if not self._settings.submitted and not all(is_shipped(s.path) for s in named.values()):
            self._settings = self._settings._replace(submitted=True)
            _warn_of_open_ports(self._dask, self._settings, self._notice)
        archives, refusals, membership, trusted = {}, {}, self.membership, proven()
        for name, source in named.items():
            try:
                archive = await pack(source, self._folder)
                archives[BotId(name, archive.version)] = archive
            except InputError as error:
                refusals[name] = Refusal(str(error), error)

        def doubtful() -> list[BotId]:
            return [bot for bot in archives if self._verdicts[bot] and bot.version not in trusted]

        def can_decide() -> bool:
            if not archives.keys() <= self._verdicts.keys():
                return False
            tried = (bot in node.reasons for bot in doubtful() for node in membership.nodes)
            return not doubtful() or (all(tried) and not membership.arriving)

        self._archives |= archives
        self._undecided |= archives.keys()
        for node in membership.nodes:
            node.has_every_bot = node.has_every_bot and not self._missing(node)
        membership.announce()
        await membership.wait_until(can_decide)
        for bot in doubtful():
            refusals[bot.name] = Refusal(str(self._verdicts[bot]))
            self.release(bot)
        self._undecided -= archives.keys()
        membership.announce()
        return Admission({bot.name: bot for bot in archives if bot.name not in refusals}, refusals)

    def release(self, bot: BotId) -> None:
        self._archives.pop(bot, None)

    async def remind(self) -> None:
        """Tell the user to start a worker, for as long as there is none."""
        membership = self.membership
        while True:
            await membership.wait_until(lambda: not membership.nodes and not membership.arriving)
            self._notice(
                f"Waiting for a worker. Start one with: dask worker {self._dask.address} "
                "(see docs/cluster.md for its ports and TLS)"
            )
            with trio.move_on_after(_REMINDER_SECONDS):
                await membership.wait_until(lambda: membership.nodes)

    async def _serve(self, node: Node) -> None:
        """Give a node games until it fails. It stops playing while it catches up with new bots."""
        wait_until = self.membership.wait_until
        await wait_until(lambda: self._archives)
        await self._catch_up(node)
        games = counted(node.capacity.games, "game")
        self._notice(f"Worker {node.name} is ready, for {games} at a time.")
        with ExitStack() as stack:
            for number in range(node.capacity.games):
                self.dispatcher.add(worker := RemoteWorker(node, number))
                stack.callback(self.dispatcher.remove, worker)
            while True:
                await wait_until(lambda: node.failure or not (node.has_every_bot or node.jobs))
                if node.failure is not None:
                    raise node.failure
                await self._catch_up(node)
                self.dispatcher.dispatch()

    async def _catch_up(self, node: Node) -> None:
        """Raises `HostError` if the node cannot start a bot that has been admitted."""
        failed_once = set[BotId]()  # A download may have failed just once.
        while missing := self._missing(node):
            await self._try_bots(node, missing)
            await self.membership.wait_until(lambda: self._undecided.isdisjoint(node.reasons))
            for bot in sorted(node.reasons.keys() & self._missing(node).keys()):
                if bot in failed_once:
                    cause = f"{bot.name} has built and started elsewhere, but not there"
                    raise HostError(f"{cause}: {node.reasons[bot]}")
                failed_once.add(bot)
        node.has_every_bot = True

    async def _try_bots(self, node: Node, archives: Mapping[BotId, BotArchive]) -> None:
        """Have a worker build and start them. Raises `LostError` if it hangs, yet still answers.

        It may have to wait for another process's build, run its own, and start every bot in turn.
        The time allowed doubles after each loss, so a worker that is merely slow gets there.
        """
        starts = math.ceil(len(archives) / node.capacity.games) * self._settings.conditions.startup
        seconds = 2 * self._settings.build_limits.seconds + starts + self._dask.timeout
        seconds *= 2 ** self._unfinished[node.name]
        stuck = LostError(
            f"it made no progress in building and starting the bots for {seconds:g} s"
        )
        self._unfinished[node.name] += 1
        async with node.agent.expecting_progress(seconds, stuck):
            await node.admit(archives, self._folder, self._turns)
        del self._unfinished[node.name]
        self._verdicts = node.reasons | self._verdicts | dict.fromkeys(node.passed)
        self.membership.announce()

    def _missing(self, node: Node) -> dict[BotId, BotArchive]:
        return {bot: archive for bot, archive in self._archives.items() if bot not in node.passed}


@asynccontextmanager
async def open_cluster(
    address: str, settings: PoolSettings, most: int | None, notice: Notice
) -> AsyncIterator[Pool]:
    """A pool that plays at most `most` games at a time on the cluster at this address."""
    async with (
        DaskClient.open(full_address(address)) as dask,
        Launcher.open(None) as launcher,  # launches nothing: its folder goes however we end
    ):
        _warn_of_open_ports(dask, settings, notice)
        pool = ClusterPool(dask, settings, most, launcher.folder, notice)
        with first_error():
            async with trio.open_nursery() as nursery:
                await nursery.start(pool.membership.follow)
                nursery.start_soon(pool.remind)
                yield pool
                nursery.cancel_scope.cancel()


async def survey(address: str, settings: PoolSettings, notice: Notice) -> int:
    """How many games with these settings the cluster could play at a time now. Builds nothing."""
    async with DaskClient.open(full_address(address)) as dask:
        _warn_of_open_ports(dask, settings, notice)
        membership = Membership(dask, settings, lambda _: trio.Event().wait(), notice)
        async with trio.open_nursery() as nursery:
            await nursery.start(membership.follow)
            await membership.wait_until(lambda: not membership.arriving)
            games = sum(node.capacity.games for node in membership.nodes)
            nursery.cancel_scope.cancel()
    return games


def _warn_of_open_ports(dask: DaskClient, settings: PoolSettings, notice: Notice) -> None:
    confined = settings.conditions.isolation != "none" and settings.submitted
    limits = settings.build_limits
    if (
        confined
        and limits.network
        and limits.registries is None
        and not dask.address.startswith("tls:")
    ):
        notice(
            "Warning: without TLS, a bot's build can reach Dask's ports, and through them leave "
            "the sandbox. Use tls://, or write 'build: {network: registries}' in the league file."
        )
