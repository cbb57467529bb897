"""`arena submit`, `arena activate` and `arena withdraw`."""

import re
import shlex
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from arena.authoring.activate import activate_version
from arena.authoring.submit import own_league, submit_bot, withdraw_bot
from arena.cli.session import notice, open_session, run_job
from arena.inputs.errors import InputError, quoted
from arena.inputs.paths import existing_path
from arena.league.disqualifications import record_earlier_rulings
from arena.league.files.league_file import read_league
from arena.league.files.record import Row
from arena.league.files.served import was_served
from arena.league.spec import LeagueSpec
from arena.terminal.check import show_checklist
from arena.terminal.console import console, say


def submit(
    league: str, source: str, name: str | None, owner: str | None, *, replace: bool, late: bool
) -> None:
    _refuse_misplaced_address(league, source)
    file, session, out = own_league(league), open_session(league, None), console()
    record_earlier_rulings(file)
    show = partial(show_checklist, out, league=session.league)
    job = partial(submit_bot, file, source, name, owner, session, show, replace=replace, late=late)
    row, earlier, same_files = run_job(job)
    if row.verdict == "refused":
        name = row.name
        say(out, f"{name} stays as version {earlier}." if earlier else f"{name} is not entered.")
        sys.exit(1)
    _show_entered(row, session.league, same_files)


def activate(league: str, version: str, name: str | None, *, late: bool) -> None:
    file, spec = own_league(league), open_session(league, None).league
    record_earlier_rulings(file)
    _show_entered(run_job(partial(activate_version, file, spec, version, name, late=late)), spec)


def _show_entered(row: Row, league: LeagueSpec, same_files: Sequence[str] = ()) -> None:
    old = f", in place of {row.earlier}" if row.earlier not in (None, row.version) else ""
    say(out := console(), f"{row.name} is entered in {league.name} as version {row.version}{old}.")
    if row.late:
        say(out, "The record says that you overrode the deadline for it.")
    if row.late and league.stages:
        say(out, "If a cut has already been made without it, it gets no games.")
    if same_files:
        others = ", ".join(same_files)
        say(out, f"Warning: the very same files were also submitted as {others}.", "yellow")
    served = league.file and was_served(league.file)
    what, command = ("server", "serve") if served else ("run", "run")
    file = shlex.quote(str(league.file))
    notice(f"A {what} that is going on takes it up. Otherwise: arena {command} {file}")


def _refuse_misplaced_address(league: str, source: str) -> None:
    path = existing_path(league, Path())
    if path and path.is_dir() and source.lower().startswith(("http://", "https://")):
        command = shlex.join(["arena", "submit", source, league])
        raise InputError("the server's address comes before the bot", f"Run: {command}")
    if path is None and re.match(r"[\w-]+[.:]\w", league) and not re.search(r"\.ya?ml$", league):
        fix = "If that is a server, start its address with https:// or http://, as a browser does."
        raise InputError(f"there is no league file {quoted(league)}", fix)


def withdraw(league: str, name: str) -> None:
    file, spec = own_league(league), open_session(league, None).league
    name = run_job(partial(withdraw_bot, file, spec, name))
    when = "at the next run, or at once if one is going on"
    say(console(), f"{name} is withdrawn. Its games stop counting {when}.")
    if spec.stages:
        say(console(), "Its games in a stage that is over still count for its rivals.")
    try:
        read_league(own_league(league))
    except InputError as error:  # as when the bot is pinned, or too few are left
        notice(f"Warning: the league cannot be run again as it is. {error}")
