"""`arena submit` and `arena withdraw`."""

import shlex
import sys
from functools import partial

from arena.authoring.submit import own_league, submit_bot, withdraw_bot
from arena.cli.session import notice, open_session, run_job
from arena.inputs.errors import InputError
from arena.league.files.league_file import read_league
from arena.terminal.check import show_checklist
from arena.terminal.console import console, say


def submit(league: str, source: str, name: str | None, owner: str | None, *, replace: bool) -> None:
    file, session, out = own_league(league), open_session(league, None), console()
    show = partial(show_checklist, out, league=session.league)
    job = partial(submit_bot, file, source, name, owner, session, show, replace=replace)
    name, version, earlier = run_job(job)
    if version is None:
        say(out, f"{name} stays as version {earlier}." if earlier else f"{name} is not entered.")
        sys.exit(1)
    old = f", in place of {earlier}" if earlier not in (None, version) else ""
    say(out, f"{name} is entered in {session.league.name} as version {version}{old}.")
    notice(f"A run that is going on takes it up. Otherwise: arena run {shlex.quote(str(file))}")


def withdraw(league: str, name: str) -> None:
    name = run_job(
        partial(withdraw_bot, own_league(league), open_session(league, None).league, name)
    )
    when = "at the next run, or at once if one is going on"
    say(console(), f"{name} is withdrawn. Its games stop counting {when}.")
    try:
        read_league(own_league(league))
    except InputError as error:  # as when the bot is pinned, or too few are left
        notice(f"Warning: the league cannot be run again as it is. {error}")
