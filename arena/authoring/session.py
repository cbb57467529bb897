"""Runs an author's bots on this machine, with a league's settings but outside its run."""

from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from arena.bots.builder import BotBuilder
from arena.bots.find import find_bot, find_bot_or_address, is_shipped, source_name
from arena.bots.program import Program
from arena.host.confine.cores import claim_cores
from arena.host.confine.sandbox import Sandbox
from arena.inputs.paths import existing_path
from arena.league.files.history import find_entry
from arena.league.hosting import league_sandbox
from arena.league.spec import LeagueSpec
from arena.referee.referee import Referee
from arena.workers.pool import Notice

FoundBot = Path | str
"""What `Session.find_bot_or_address` gives, and `Session.launch` takes. A `str` is an address."""


class Session(NamedTuple):
    league: LeagueSpec
    isolation: str | None
    """The isolation that the author asked for, in place of the league's."""
    notice: Notice
    warn: Notice
    named: dict[Path, str]
    """What to call each of the league's bots that `find_bot` has found."""

    def find_bot(self, reference: str) -> Path:
        """The bot at this path, or else the league's of this name, or else a shipped one."""
        return self._find_entry(reference) or find_bot(reference, Path(), others=self._names())

    def find_bot_or_address(self, reference: str) -> Path | str:
        return self._find_entry(reference) or find_bot_or_address(reference, self._names())

    def _names(self) -> list[str]:
        return [entry.name for entry in self.league.entries]

    def _find_entry(self, reference: str) -> Path | None:
        path, entry = existing_path(reference, Path()), find_entry(self.league, reference)
        if entry is None or (is_shipped(entry.source) and entry.name == entry.source.name):
            return None
        if path is None:
            if (name := self.named.setdefault(entry.source, entry.name)) != entry.name:
                self.notice(f"{entry.name} has the same files as {name}, and is shown as that.")
            return entry.source
        if path.resolve() != entry.source.resolve():
            self.notice(f"Taking the path {reference}. For the league's bot, write {reference}@")
        return None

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
        async with BotBuilder.open(sandbox, limits, warm=True) as builder:
            ready |= {p: await builder.prepare(p, None, self.notice, self.notice) for p in paths}
            if len({bot.name for bot in ready.values()}) < len(ready):  # A copy keeps its name.
                ready |= {path: ready[path]._replace(name=source_name(path)) for path in paths}
            ready |= {p: ready[p]._replace(name=self.named[p]) for p in paths if p in self.named}
            async with open_referee(sandbox, cores) as referee:
                referee.add_programs(ready.values())
                yield referee, [ready[source] for source in sources]


@asynccontextmanager
async def open_referee(sandbox: Sandbox | None, cores: int) -> AsyncIterator[Referee]:
    with claim_cores(1, cores) as (ours,):
        async with Referee.open(sandbox, ours) as referee:
            yield referee
