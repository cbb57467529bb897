"""The messages, signals and exit statuses of the commands that launch bots."""

import sys
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import TypeVar

from arena.authoring.session import Session
from arena.host.signals import SignalledError, run_until_signal
from arena.inputs.values import Value
from arena.league.files.league_file import find_league, read_league
from arena.league.spec import LeagueSpec
from arena.matches.errors import HostError
from arena.terminal.console import console, say

_T = TypeVar("_T")

Options = Mapping[str, tuple[str, str | None]]
"""Under a key of the league file, the option that stands for that key, and the option's text."""


def notice(text: str) -> None:
    say(console(stderr=True), text, "dim")


def run_job(job: Callable[[], Awaitable[_T]]) -> _T:
    """Run a job under trio. A signal or a failure of the host ends the command."""
    try:
        return run_until_signal(job)
    except SignalledError as stop:
        sys.exit(stop.exit_status)
    except BrokenPipeError:
        raise
    except (HostError, OSError) as error:
        say(console(stderr=True), f"Error: {error}. No bot is to blame.", "red")
        sys.exit(1)


def open_session(league: str | None, isolation: str | None) -> Session:
    spec = LeagueSpec() if league is None else read_league(find_league(league), complete=False)
    return Session(spec, isolation, notice, partial(say, console(stderr=True)), {})


def as_fields(options: Options) -> dict[str, Value]:
    return {key: Value.option(option, text) for key, (option, text) in options.items() if text}
