"""The pool of this machine's own cores."""

from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from functools import partial

import trio

from arena.bots.builder import BotBuilder
from arena.bots.isolation import choose_sandbox
from arena.bots.parameters import BotSource
from arena.bots.program import Program
from arena.host.confine.cores import claim_cores
from arena.host.confine.sandbox import Sandbox
from arena.host.output import excerpt
from arena.inputs.errors import InputError
from arena.matches.match import BotId
from arena.referee.game import try_start
from arena.workers.pool import Admission, Notice, Pool, PoolSettings, Refusal, Sources
from arena.workers.process import WorkerProcess


class LocalPool(Pool):
    def __init__(
        self, settings: PoolSettings, builder: BotBuilder, notice: Notice, *, sandboxed: bool
    ) -> None:
        super().__init__(None)
        self.builder, self._settings, self._notice = builder, settings, notice
        self._sandboxed = sandboxed
        self.programs: dict[BotId, Program] = {}
        self.workers: list[WorkerProcess] = []

    async def admit(
        self,
        sources: Sources,
        proven: Callable[[], Collection[str]] = frozenset,
        log: Notice | None = None,
    ) -> Admission:
        admission = bots, refusals = await self.build(sources, log=log)

        async def start(bot: BotId) -> None:
            job = partial(try_start, bot, self._settings.setup, self._settings.conditions)
            async with self.dispatcher.worker() as worker:
                fault = await worker.do(job)
            if fault is not None:
                self.release(bots.pop(bot.name))
                refusals[bot.name] = Refusal(f"{fault.detail}.{excerpt(fault.output)}", fault)

        await self.for_each(sorted(bots.values()), start)  # only now, when no build can slow them
        return admission

    async def build(
        self,
        sources: Sources,
        on_done: Callable[[], None] = lambda: None,
        log: Notice | None = None,
    ) -> Admission:
        """The first half of `admit`. A build takes the place of a game, and so has its cores.

        `log` is given each build's command, and each line that it prints.
        """
        admission, notice = Admission({}, {}), log or self._notice

        async def build(name: str) -> None:
            try:
                async with self.dispatcher.worker():
                    if not self._sandboxed:  # This refuses a late bot that needs the sandbox.
                        path = BotSource.of(sources[name]).path
                        choose_sandbox(self._settings.conditions.isolation, [path])
                    program = await self.builder.prepare(sources[name], name, notice, log)
            except InputError as error:
                admission.refusals[name] = Refusal(str(error), error)
            else:
                admission.bots[name], self.programs[program.id] = program.id, program
            on_done()

        await self.for_each(sources, build)
        return admission

    def release(self, bot: BotId) -> None:
        if program := self.programs.pop(bot, None):
            self.builder.discard(program)


@asynccontextmanager
async def open_local_pool(
    settings: PoolSettings,
    sandbox: Sandbox | None,
    jobs: int,
    notice: Notice,
    *,
    warm: bool = False,
) -> AsyncIterator[LocalPool]:
    """A pool of `jobs` workers. `warm` is as for `BotBuilder.open`."""
    async with BotBuilder.open(sandbox, settings.build_limits, warm=warm) as builder:
        pool = LocalPool(settings, builder, notice, sandboxed=sandbox is not None)
        with claim_cores(jobs, settings.conditions.cores) as shares:
            for cores in shares:
                pool.workers.append(worker := WorkerProcess(sandbox, cores, pool.programs))
                pool.dispatcher.add(worker)
            try:
                yield pool
            finally:
                with trio.CancelScope(shield=True):
                    async with trio.open_nursery() as nursery:
                        for worker in pool.workers:
                            nursery.start_soon(worker.close)
