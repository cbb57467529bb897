"""What the commands that launch bots have in common."""

import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import TypeVar

from arena.bots.builder import BotBuilder
from arena.bots.find import is_shipped
from arena.bots.program import Program
from arena.cli.commands.choices import Isolation
from arena.host.confine.cores import claim_cores
from arena.host.confine.sandbox import Sandbox, find_sandbox_problem
from arena.host.signals import SignalledError, run_until_signal
from arena.league.files.league_file import find_league, read_league
from arena.league.isolation import league_sandbox, require_sandbox
from arena.league.spec import LeagueSpec
from arena.matches.conditions import BuildLimits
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


def optional_league(reference: str | None) -> LeagueSpec | None:
    return None if reference is None else read_league(find_league(reference), complete=False)


def choose_sandbox(
    isolation: Isolation | None,
    sources: Collection[Path],
    league: LeagueSpec | None,
    *private: Path,
) -> Sandbox | None:
    """Unless told otherwise, an author gets the sandbox where there is one, and else a warning."""
    if isolation is Isolation.NONE:
        return None
    problem = find_sandbox_problem()
    if problem is not None and isolation is None:
        if not all(map(is_shipped, sources)):
            say(console(stderr=True), f"Warning: bots run without a sandbox, as {problem.cause}.")
        return None
    if league is not None and problem is None:
        terms = league.conditions._replace(isolation=isolation or league.conditions.isolation)
        return league_sandbox(league._replace(conditions=terms), sources, *private)
    return require_sandbox(sources, "add '--isolation none'", private)


async def prepare(builder: BotBuilder, source: Path | str) -> Program:
    """A bot in a folder or archive, or one that listens at an address."""
    if isinstance(source, str):
        return Program.listening(source)
    return await builder.prepare(source, notice=notice, echo=notice)


@asynccontextmanager
async def open_builder(
    sandbox: Sandbox | None, league: LeagueSpec | None
) -> AsyncIterator[BotBuilder]:
    limits = league.build_limits if league else BuildLimits()
    async with BotBuilder.open(sandbox, limits, warm=True) as builder:
        yield builder


@asynccontextmanager
async def open_referee(sandbox: Sandbox | None, cores: int) -> AsyncIterator[Referee]:
    with claim_cores(1, cores) as (ours,):
        async with Referee.open(sandbox, ours) as referee:
            yield referee
