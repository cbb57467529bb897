"""Enters a bot in a league if it passes the check, and takes it out again."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from trio.from_thread import check_cancelled
from trio.to_thread import run_sync

from arena.authoring.check import CheckReport, check_bots
from arena.authoring.session import Session
from arena.bots.find import Repository, find_bot, find_repository, source_name
from arena.bots.lfs import refuse_pointers
from arena.bots.repository import fetch
from arena.bots.snapshot import snapshot, version_of
from arena.inputs.errors import InputError, Location, quoted, suggest
from arena.inputs.shipped import shipped_leagues
from arena.inputs.text import clean_name
from arena.inputs.values import Value
from arena.league.files import entries
from arena.league.files.league_file import find_league
from arena.league.hosting import league_sandbox
from arena.league.spec import LeagueSpec


class Submitted(NamedTuple):
    bot: str
    version: str | None
    """The version that was entered, or None if the bot failed the check."""
    earlier: str | None
    """The version that this name stood for before."""


def own_league(reference: str) -> Path:
    """The file of a league that takes submissions, which a shipped league does not."""
    if (file := find_league(reference)) in shipped_leagues().values():
        cause = f"{quoted(reference)} is a shipped league"
        raise InputError(cause, "Write a league file of your own, such as 'bots: [greedy]'.")
    return file


async def submit_bot(
    file: Path,
    reference: str,
    name: str | None,
    owner: str | None,
    session: Session,
    on_checked: Callable[[CheckReport], None],
    *,
    replace: bool,
) -> Submitted:
    """Fetch or copy a bot, check the copy, and enter it in the league of `file` if it passes."""
    owner = None if owner is None else Value.option("--owner", owner).name().casefold()
    given = find_repository(reference) or find_bot(reference, Path())
    usual = given.name if isinstance(given, Repository) else source_name(given)
    shown = Path(usual) if isinstance(given, Repository) else given
    name = Value.option("--name", usual if name is None else name).name()
    _refuse_listed(session.league, name, "Take it out there, or give another --name.")
    with tempfile.TemporaryDirectory(prefix="arena-") as temporary:
        source, copy = shown, Path(temporary, "copy")
        try:
            if isinstance(given, Repository):
                source = Path(temporary, "files")
                commit = await run_sync(fetch, given, source, check_cancelled)
                session.notice(f"Fetched commit {commit}")
            version = version_of((await run_sync(snapshot, source, copy, check_cancelled)).content)
            refuse_pointers(copy, shown)
        except InputError as error:
            raise InputError(error.cause, error.fix, error.place and Location(shown)) from None
        entries.refuse_takeover(file, name, version, replace=replace)
        sandbox = league_sandbox(session.league, [copy, source])
        (report,) = await check_bots({name: copy}, session, sandbox, everything=False)
        refusal = report.refusal and report.refusal.replace(str(copy), str(shown))
        on_checked(report._replace(source=shown, refusal=refusal))
        earlier = entry.version if (entry := entries.find_submission(file, name)) else None
        if report.passed:
            entries.enter(file, name, owner, copy, version, replace=replace)
    return Submitted(name, version if report.passed else None, earlier)


async def withdraw_bot(file: Path, league: LeagueSpec, name: str) -> str:
    """Take a submitted bot out of the league of `file`, and return its name as it was entered."""
    if (entry := entries.find_submission(file, clean_name(name))) is None:
        _refuse_listed(league, clean_name(name), "Take it out there.")
        names = [entry.name for entry in entries.submissions(file)]
        fix = suggest(name, names, "submitted bots") if names else "It has no submitted bots."
        raise InputError(f"no bot {quoted(name)} was submitted to this league", fix)
    await run_sync(entries.withdraw, file, entry.name)
    return entry.name


def _refuse_listed(league: LeagueSpec, name: str, fix: str) -> None:
    for listed, _, _, place in league.entries:
        if listed.casefold() == name.casefold() and place and place.file == league.file:
            cause = f"the league file itself enters a bot called {quoted(listed)}"
            raise InputError(cause, fix, place)
