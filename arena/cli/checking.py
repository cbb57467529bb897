"""`arena check`, `arena submit` and `arena withdraw`."""

import shlex
import sys
import tempfile
from functools import partial
from pathlib import Path

import trio

from arena.authoring.check import CheckReport, check_bots
from arena.bots.find import (
    MANIFEST,
    Repository,
    find_bot,
    find_repository,
    is_submission,
    source_name,
    unique_names,
)
from arena.bots.lfs import refuse_pointers
from arena.bots.repository import fetch
from arena.bots.snapshot import freeze, snapshot, version_of
from arena.cli import session
from arena.cli.commands.choices import Isolation
from arena.inputs.errors import InputError, Location, quoted, suggest
from arena.inputs.shipped import shipped_leagues
from arena.inputs.text import clean_name
from arena.inputs.values import Value
from arena.league.files import entries as submissions
from arena.league.files.league_file import find_league, read_league
from arena.league.hosting import league_sandbox
from arena.league.spec import LeagueSpec
from arena.terminal.check import show_checklist, show_summary
from arena.terminal.console import console, say


def check(bots: list[str], league_file: str | None, isolation: Isolation | None) -> None:
    league = session.optional_league(league_file)
    sources = _named(bots)
    if len(sources) > 1:  # then they are hardly all one's own
        isolation = isolation or Isolation(league.conditions.isolation)
    sandbox = session.sandbox_for(isolation, sources.values(), league)
    job = partial(check_bots, sources, league, sandbox, session.notice, everything=True)
    with session.exit_on_failure():
        reports = [_checked_for_pointers(report) for report in session.run_job(job)]
    if len(reports) == 1:
        terms = league.conditions
        show_checklist(console(), reports[0], terms, league.file)
    else:
        show_summary(console(), reports)
    sys.exit(0 if all(report.passed for report in reports) else 1)


def submit(
    league_file: str, reference: str, name: str | None, owner: str | None, *, replace: bool
) -> None:
    league = read_league(file := _own_league(league_file), complete=False)
    owner = None if owner is None else Value.option("--owner", owner).name().casefold()
    with session.exit_on_failure(), tempfile.TemporaryDirectory(prefix="arena-") as temporary:
        given = find_repository(reference) or find_bot(reference, Path())
        usual = given.name if isinstance(given, Repository) else source_name(given)
        shown = Path(usual) if isinstance(given, Repository) else given
        name = Value.option("--name", usual if name is None else name).name()
        _refuse_listed(league, name, "Take it out there, or give another --name.")
        try:
            source = _fetched(given, Path(temporary)) if isinstance(given, Repository) else given
            frozen = version_of(snapshot(source, copy := Path(temporary, "copy")).content)
            refuse_pointers(copy, shown)
        except InputError as error:
            raise InputError(error.cause, error.fix, error.place and Location(shown)) from None
        submissions.refuse_takeover(file, name, frozen, replace=replace)
        sandbox = league_sandbox(league, [copy, source])
        job = partial(check_bots, {name: copy}, league, sandbox, session.notice, everything=False)
        (report,) = session.run_job(job)
        refusal = report.refusal and report.refusal.replace(str(copy), str(shown))
        report = report._replace(source=shown, refusal=refusal)
        show_checklist(out := console(), report, league.conditions, league.file)
        earlier = submissions.find_submission(file, name)
        if not report.passed:
            say(
                out,
                f"{name} stays as version {earlier.version}."
                if earlier
                else f"{name} is not entered.",
            )
            sys.exit(1)
        submissions.enter(file, name, owner, copy, frozen, replace=replace)
    old = f", in place of {earlier.version}" if earlier and earlier.version != frozen else ""
    say(out, f"{name} is entered in {league.name} as version {frozen}{old}.")
    session.notice(
        f"A run that is going on takes it up. Otherwise: arena run {shlex.quote(str(file))}"
    )


def withdraw(league_file: str, name: str) -> None:
    league = read_league(file := _own_league(league_file), complete=False)
    entry = submissions.find_submission(file, clean_name(name))
    if entry is None:
        _refuse_listed(league, clean_name(name), "Take it out there.")
        names = [entry.name for entry in submissions.submissions(file)]
        fix = suggest(name, names, "submitted bots") if names else "None has been."
        raise InputError(f"no bot {quoted(name)} was submitted to this league", fix)
    with session.exit_on_failure():
        submissions.withdraw(file, entry.name)
    say(
        console(),
        f"{entry.name} is withdrawn. Its games stop counting at the next run, or at once "
        "if one is going on.",
    )


def _fetched(repository: Repository, folder: Path) -> Path:
    files, check = folder / "files", trio.from_thread.check_cancelled
    commit = session.run_job(partial(trio.to_thread.run_sync, fetch, repository, files, check))
    session.notice(f"Fetched commit {commit}")
    return files


def _checked_for_pointers(report: CheckReport) -> CheckReport:
    """A bot that `submit` would refuse for a Git LFS pointer fails the check as well."""
    with tempfile.TemporaryDirectory(prefix="arena-") as temporary:
        try:
            inner = freeze(report.source, copy := Path(temporary, "copy"))
            refuse_pointers(copy, report.source / inner)
        except InputError as error:
            return report._replace(refusal=str(error))
    return report


def _named(bots: list[str]) -> dict[str, Path]:
    if len(bots) > 1:  # as from `submissions/*`
        strays = [bot for bot in bots if Path(bot).is_file() and not is_submission(Path(bot))]
        strays = [bot for bot in strays if Path(bot).name != MANIFEST]
        if strays and len(strays) < len(bots):
            session.notice(f"These are not bots: {', '.join(strays)}")
            bots = [bot for bot in bots if bot not in strays]
    return unique_names(find_bot(bot, Path()) for bot in bots)


def _own_league(reference: str) -> Path:
    file = find_league(reference)
    if file in shipped_leagues().values():
        cause = f"{quoted(reference)} is a shipped league"
        raise InputError(cause, "Write a league file of your own, such as 'bots: [greedy]'.")
    return file


def _refuse_listed(league: LeagueSpec, name: str, fix: str) -> None:
    for entry in league.entries:
        if (
            entry.name.casefold() == name.casefold()
            and entry.place
            and entry.place.file == league.file
        ):
            cause = f"the league file itself enters a bot called {quoted(entry.name)}"
            raise InputError(cause, fix, entry.place)
