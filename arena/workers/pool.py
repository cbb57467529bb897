"""Where bots are built and matches are played: on this machine, or on a cluster."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

import trio

from arena.bots.parameters import BotSource
from arena.host.nurseries import first_error
from arena.inputs.errors import InputError
from arena.matches.conditions import BuildLimits, Conditions, Launch
from arena.matches.errors import HostError
from arena.matches.match import BotId, Fault, Match, MatchResult
from arena.referee.game import play_match
from arena.workers.dispatcher import WINDOW, Dispatcher
from arena.workers.process import WorkerEndedError
from powergrid import Setup

_T = TypeVar("_T")

MAX_RETRIES_ELSEWHERE = 3
"""How often one game goes to another worker of a cluster, before it is left unplayed."""

Notice = Callable[[str], None]
"""Is given a sentence for the user about the hosts or the builds."""

Sources = Mapping[str, Path | BotSource]
"""Bots by name."""


class RetryElsewhereError(HostError):
    """This worker could not do a job, but another may."""


class PoolSettings(NamedTuple):
    """All that a pool is told of a league."""

    conditions: Conditions
    setup: Setup
    """The game that each bot is started for when it is admitted, and never plays."""
    build_limits: BuildLimits
    toolchains: tuple[Path, ...]
    submitted: bool
    """Whether any of the first bots is not a shipped one."""


class Refusal(NamedTuple):
    reason: str
    cause: InputError | Fault | None = None
    """The error of a bot that does not parse or build, or the fault of one that does not start."""


class Admission(NamedTuple):
    """The bots that are ready to play, and why each other one is not, both by name."""

    bots: dict[str, BotId]
    refusals: dict[str, Refusal]


class QueuedGame(Protocol):
    """A game that waits for a worker. It need not be dealt until it has one."""

    @property
    def bots(self) -> tuple[BotId, ...]: ...

    @property
    def deal(self) -> str: ...


class Pool(ABC):
    def __init__(self, most: int | None) -> None:
        self.dispatcher = Dispatcher(most)

    @abstractmethod
    async def admit(
        self, sources: Sources, proven: Callable[[], Collection[str]] = frozenset
    ) -> Admission:
        """Build and start these bots, so that a broken one is never a result. Games may go on.

        `proven` gives the versions that have played before. If one of them fails on a worker of a
        cluster, the worker is blamed.
        """

    @abstractmethod
    def release(self, bot: BotId) -> None:
        """No further game will seat this bot."""

    async def play(
        self,
        game: QueuedGame,
        start: Callable[[str | None], Match],
        on_void: Callable[[HostError], None] = lambda _: None,
        *,
        urgent: bool = False,
    ) -> MatchResult:
        """Wait for a worker, and play there the match that `start` gives for its host.

        Calls `on_void` before each retry, and raises `HostError` if the last try fails.
        Cancelling this stops the game and its bots. An `urgent` game goes ahead of the queue.
        """
        names, failed_on = tuple(bot.name for bot in game.bots), tuple[str | None, ...]()
        while True:
            async with self.dispatcher.worker(
                () if urgent else names, game.deal, failed_on
            ) as worker:
                match = start(worker.host)
                try:
                    return await worker.do(partial(play_match, match), on_void)
                except RetryElsewhereError as error:
                    if len(failed_on) >= MAX_RETRIES_ELSEWHERE:
                        raise
                    on_void(error)
                    failed_on += (worker.host,)
                except WorkerEndedError as error:
                    if match.launch is not Launch.IN_PROCESS:
                        raise
                    raise InputError(
                        f"{error} at every try, with these bots in its process: "
                        f"{', '.join(dict.fromkeys(names))}",
                        "One of them may exit or crash it. Set the launch to 'reuse' to see which.",
                    ) from None

    async def start_task(
        self, nursery: trio.Nursery, task: Callable[[], Awaitable[None]], window: int = WINDOW
    ) -> None:
        """Start a task that asks for a worker, as soon as fewer than `window` games wait for one.

        Tasks that are started in this way join the queue in order.
        """

        async def run(task_status: trio.TaskStatus[None]) -> None:
            task_status.started()
            await task()

        await self.dispatcher.wait_for_room(window)
        await nursery.start(run)

    async def for_each(
        self, items: Iterable[_T], task: Callable[[_T], Awaitable[None]], window: int = WINDOW
    ) -> None:
        """Run a task for each item, as `start_task` does, and wait for them all."""
        with first_error():
            async with trio.open_nursery() as nursery:
                for item in items:
                    await self.start_task(nursery, partial(task, item), window)
