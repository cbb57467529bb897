"""Runs an author's bots on this machine, with a league's settings but outside its run."""

import shlex
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from arena.bots.builder import BotBuilder
from arena.bots.find import find_bot, is_address, listening_address
from arena.bots.names import unique_names
from arena.bots.parameters import BotSource
from arena.bots.program import Program
from arena.bots.written_parameters import split_reference
from arena.host.confine.cores import claim_cores
from arena.host.confine.sandbox import Sandbox
from arena.inputs.errors import InputError
from arena.inputs.paths import existing_path
from arena.inputs.shipped import shipped_bots
from arena.league.files.history import find_entry
from arena.league.hosting import league_sandbox
from arena.league.spec import Entry, LeagueSpec
from arena.referee.referee import Referee
from arena.workers.pool import Notice

FoundBot = BotSource | Path | str
"""What `Session.launch` takes. A `str` is the address of a listening bot."""


class Session(NamedTuple):
    league: LeagueSpec
    isolation: str | None
    """The isolation that the author asked for, in place of the league's."""
    notice: Notice
    warn: Notice
    named: dict[BotSource, str]
    """What to call each of the league's bots that `find_bot` has found."""

    def find_bot(self, reference: str, *words: str) -> BotSource:
        """The bot at this path, or else the league's of this name, or else a shipped one.

        Variables may stand before it and arguments after it, as in `DEPTH=3 mybot --fast`.
        An error suggests the other `words` that the caller takes, too.
        """
        bot, parameters = split_reference(reference, self.is_bot)
        if parameters and is_address(bot) and not self.is_bot(bot):
            cause = "a listening bot cannot be given arguments or variables"
            raise InputError(cause, "Give them when you start it.")
        if parameters.args and not parameters.args[0].startswith("-"):
            # They may be the rest of a mistyped path.
            self.notice(f"{bot} gets the arguments: {shlex.join(parameters.args)}")
        if (entry := self._find_entry(bot)) is None:
            return BotSource(find_bot(bot, Path(), others=[*self._names(), *words]), parameters)
        source = BotSource(entry.source, entry.parameters.then(parameters))
        name = self.named.setdefault(source, entry.name)
        if name != entry.name:
            self.notice(f"{entry.name} has the same files as {name}, and is shown as that.")
        return source

    def find_bot_or_address(self, reference: str, *words: str) -> BotSource | str:
        bot, parameters = split_reference(reference, self.is_bot)
        if is_address(bot) and not parameters and not self.is_bot(bot):
            return listening_address(bot)
        return self.find_bot(reference, *words)

    def is_bot(self, reference: str) -> bool:
        """Whether this is a path that exists, or the name of a league's bot or a shipped one."""
        if existing_path(reference, Path()) or reference.casefold() in shipped_bots():
            return True
        with suppress(InputError):
            return find_entry(self.league, reference) is not None
        return False

    def _names(self) -> list[str]:
        return [entry.name for entry in self.league.entries]

    def _find_entry(self, reference: str) -> Entry | None:
        path, entry = existing_path(reference, Path()), find_entry(self.league, reference)
        if entry is None:
            return None
        if shipped_bots().get(entry.name) == entry.source and not entry.parameters:
            return None
        if path is None:
            return entry
        if path.resolve() != entry.source.resolve() or entry.parameters:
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
        self, bots: Sequence[FoundBot], cores: int, *private: Path
    ) -> AsyncIterator[tuple[Referee, list[Program]]]:
        """A referee that can seat these bots, and their programs."""
        seated = [bot if isinstance(bot, str) else BotSource.of(bot) for bot in bots]
        sources = list(dict.fromkeys(bot for bot in seated if isinstance(bot, BotSource)))
        sandbox = self.sandbox([source.path for source in sources], *private)
        ready: dict[BotSource | str, Program]
        ready = {bot: Program.listening(bot) for bot in seated if isinstance(bot, str)}
        async with BotBuilder.open(sandbox, self.league.build_limits, warm=True) as builder:
            ready |= {s: await builder.prepare(s, None, self.notice, self.notice) for s in sources}
            own = {source: ready[source].name for source in sources}
            if len(set(own.values())) < len({source.path for source in sources}):
                own = {}  # A copy keeps the name in its bot.yaml, so the folders' names are used.
            for name, source in unique_names(sources, own | self.named).items():
                ready[source] = ready[source]._replace(name=name)
            async with open_referee(sandbox, cores) as referee:
                referee.add_programs(ready.values())
                yield referee, [ready[bot] for bot in seated]


@asynccontextmanager
async def open_referee(sandbox: Sandbox | None, cores: int) -> AsyncIterator[Referee]:
    with claim_cores(1, cores) as (ours,):
        async with Referee.open(sandbox, ours) as referee:
            yield referee
