"""What the commands that launch bots have in common."""

import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from arena.bots.builder import BotBuilder
from arena.bots.program import Program
from arena.cli.commands.choices import Isolation
from arena.host.confine.cores import claim_cores
from arena.host.confine.sandbox import Sandbox
from arena.host.signals import SignalledError, run_until_signal
from arena.league.files.league_file import find_league, read_league
from arena.league.hosting import league_sandbox
from arena.league.spec import LeagueSpec
from arena.matches.errors import HostError
from arena.referee.referee import Referee
from arena.terminal.console import console, say

_T = TypeVar("_T")


def notice(text: str) -> None:
    say(console(stderr=True), text, "dim")


def run_job(job: Callable[[], Awaitable[_T]]) -> _T:
    with exit_on_failure():
        return run_until_signal(job)


@contextmanager
def exit_on_failure() -> Iterator[None]:
    try:
        yield
    except SignalledError as stop:
        sys.exit(stop.exit_status)
    except BrokenPipeError:
        raise
    except (HostError, OSError) as error:
        say(console(stderr=True), f"Error: {error}. No bot is to blame.", "red")
        sys.exit(1)


def optional_league(reference: str | None) -> LeagueSpec:
    """The league of `--league`, or else one with the default settings and no file."""
    return (
        LeagueSpec() if reference is None else read_league(find_league(reference), complete=False)
    )


def sandbox_for(
    isolation: Isolation | None, sources: Collection[Path], league: LeagueSpec, *private: Path
) -> Sandbox | None:
    """Unless told otherwise, an author gets the sandbox where there is one, and else a warning."""
    terms = league.conditions._replace(isolation=isolation or league.conditions.isolation)
    warn = None if isolation is Isolation.SANDBOX else partial(say, console(stderr=True))
    league, waiver = league._replace(conditions=terms), "add '--isolation none'"
    return league_sandbox(league, sources, *private, waiver=waiver, warn=warn)


async def prepare(builder: BotBuilder, source: Path | str) -> Program:
    """A bot in a folder or archive, or one that listens at an address."""
    if isinstance(source, str):
        return Program.listening(source)
    return await builder.prepare(source, notice=notice)


@asynccontextmanager
async def open_builder(sandbox: Sandbox | None, league: LeagueSpec) -> AsyncIterator[BotBuilder]:
    async with BotBuilder.open(sandbox, league.build_limits, warm=True, echo=notice) as builder:
        yield builder


@asynccontextmanager
async def open_referee(sandbox: Sandbox | None, cores: int) -> AsyncIterator[Referee]:
    with claim_cores(1, cores) as (ours,):
        async with Referee.open(sandbox, ours) as referee:
            yield referee
