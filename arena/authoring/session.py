"""Runs an author's bots on this machine, with a league's settings but outside its run."""

from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from arena.bots.builder import BotBuilder
from arena.bots.find import source_name
from arena.bots.program import Program
from arena.host.confine.cores import claim_cores
from arena.host.confine.sandbox import Sandbox
from arena.league.hosting import league_sandbox
from arena.league.spec import LeagueSpec
from arena.referee.referee import Referee
from arena.workers.pool import Notice


class Session(NamedTuple):
    league: LeagueSpec
    isolation: str | None
    """The isolation that the author asked for, in place of the league's."""
    notice: Notice
    warn: Notice

    def sandbox(self, sources: Collection[Path], *private: Path) -> Sandbox | None:
        """The bots' sandbox. A host with none only warns, unless the author asked for one."""
        usual = self.league.conditions
        conditions = usual._replace(isolation=self.isolation or usual.isolation)
        league = self.league._replace(conditions=conditions)
        warn = None if self.isolation == "sandbox" else self.warn
        return league_sandbox(league, sources, *private, waiver="add '--isolation none'", warn=warn)

    @asynccontextmanager
    async def launch(
        self, sources: Sequence[Path | str], cores: int, *private: Path
    ) -> AsyncIterator[tuple[Referee, list[Program]]]:
        """A referee that can seat these bots, and their programs. A `str` is a bot's address."""
        paths = list(dict.fromkeys(source for source in sources if isinstance(source, Path)))
        sandbox, limits = self.sandbox(paths, *private), self.league.build_limits
        ready: dict[Path | str, Program]
        ready = {s: Program.listening(s) for s in sources if isinstance(s, str)}
        async with BotBuilder.open(sandbox, limits, warm=True, echo=self.notice) as builder:
            ready |= {path: await builder.prepare(path, notice=self.notice) for path in paths}
            if len({bot.name for bot in ready.values()}) < len(ready):  # A copy keeps its name.
                ready |= {path: ready[path]._replace(name=source_name(path)) for path in paths}
            async with open_referee(sandbox, cores) as referee:
                referee.add_programs(ready.values())
                yield referee, [ready[source] for source in sources]


@asynccontextmanager
async def open_referee(sandbox: Sandbox | None, cores: int) -> AsyncIterator[Referee]:
    with claim_cores(1, cores) as (ours,):
        async with Referee.open(sandbox, ours) as referee:
            yield referee
