"""Enters a bot in a league if it passes the check, and takes it out again.

A submission has four steps, which `submit_bot` takes for one bot: `freeze_bot`, `screen`,
`check_candidates` (for many at once) and `conclude`. Only the last one writes to the league.
"""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from trio.from_thread import check_cancelled
from trio.to_thread import run_sync

from arena.authoring.check import CheckReport, check_bots
from arena.authoring.matching import public_name, teams_of
from arena.authoring.session import Session
from arena.bots.download_names import read_download_name
from arena.bots.find import Repository, find_bot, find_repository, source_name
from arena.bots.lfs import refuse_pointers
from arena.bots.repository import fetch
from arena.bots.snapshot import snapshot, version_of
from arena.host.output import main_error
from arena.inputs.errors import InputError, Location, quoted, suggest
from arena.inputs.shipped import shipped_leagues
from arena.inputs.text import clean_name, printable
from arena.inputs.times import written
from arena.inputs.values import Value
from arena.league.files import entries, record
from arena.league.files.history import names_of
from arena.league.files.league_file import find_league
from arena.league.files.record import Row
from arena.league.files.roster import read_roster
from arena.league.hosting import league_sandbox
from arena.league.spec import LeagueSpec

_MAX_REASON_LENGTH = 300


class Candidate(NamedTuple):
    """A bot on its way into a league."""

    row: Row
    """What the record will say of it, but for the verdict."""
    copy: Path
    shown: Path
    """What messages call its files."""
    problem: InputError | None = None
    """Why it is refused without a check."""
    assumed: Sequence[str] = ()
    """What was assumed about the way it is packed."""


class Submitted(NamedTuple):
    row: Row
    earlier: str | None
    """The version that this name stood for before."""
    same_files: list[str]
    """The other names under which this version has been entered."""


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
    late: bool,
) -> Submitted:
    """Fetch or copy a bot, check the copy, and enter it in the league of `file` if it passes."""
    owner = None if owner is None else Value.option("--owner", owner).name().casefold()
    given = find_repository(reference) or find_bot(reference, Path())
    usual = given.name if isinstance(given, Repository) else source_name(given)
    if isinstance(given, Path) and (site := read_download_name(given.name)):
        usual = public_name(site.student)
    name = Value.option("--name", usual if name is None else name).name()
    refuse_listed(session.league, name, "Take it out there, or give another --name.")
    earlier = entries.find_submission(file, name)
    if replace and earlier is None:
        fix = f"{_suggest_entry(file, name)} For a new entry, leave out --replace."
        raise InputError(f"there is no entry {quoted(name)} to replace", fix)
    stranger = roster_warning(session.league, name)
    with tempfile.TemporaryDirectory(prefix="arena-") as temporary:
        candidate = await freeze_bot(given, name, owner, Path(temporary))
        if candidate.row.commit:
            session.notice(f"Fetched commit {candidate.row.commit}")
        candidate = screen(file, session.league, candidate, late=late)
        if candidate.problem:
            conclude(file, candidate, None, replace=replace)
            raise candidate.problem
        entries.refuse_takeover(file, name, candidate.row.version or "", replace=replace)
        (report,) = await check_candidates([candidate], session)
        on_checked(report)
        row = conclude(file, candidate, report, replace=replace)
    if stranger and row.verdict == "accepted":
        session.warn(stranger)
    return Submitted(row, earlier and earlier.version, same_files(file, row))


def roster_warning(league: LeagueSpec, name: str) -> str | None:
    """A warning if the league has a roster, and this is not the name of one of its teams."""
    roster = read_roster(league.roster) if league.roster else None
    if roster is None or name.casefold() in map(str.casefold, roster.teams):
        return None
    teams = " or ".join(map(quoted, teams_of(name, roster)))
    return (
        f"Warning: {quoted(name)} is not a team of the roster, and an entry's name is public. "
        + (teams and f"It matches the team {teams}. ")
        + "To enter it for a team, withdraw it, and submit it with --name TEAM."
    )


async def freeze_bot(
    given: Repository | Path, name: str, owner: str | None, folder: Path
) -> Candidate:
    """Fetch or copy a bot into the empty `folder`. Files that cannot be taken are its `problem`."""
    if isinstance(given, Repository):
        files, shown, source = folder / "files", Path(given.name), given.shown
    else:
        files, shown, source = given, given, str(Path.cwd() / given)
    row = Row(kind="submission", name=name, owner=owner, source=printable(source))
    copy, problem, assumed = folder / "copy", None, list[str]()
    try:
        if isinstance(given, Repository):
            commit = await run_sync(fetch, given, files, check_cancelled, assumed.append)
            row = row.changed(commit=commit)
        content = (await run_sync(snapshot, files, copy, check_cancelled, assumed.append)).content
        row = row.changed(version=version_of(content))
        refuse_pointers(copy, shown)
    except InputError as error:
        problem = InputError(error.cause, error.fix, error.place and Location(shown))
    return Candidate(row, copy, shown, problem, assumed)


def screen(file: Path, league: LeagueSpec, candidate: Candidate, *, late: bool) -> Candidate:
    """The candidate, with a `problem` if its name is disqualified or it has missed the deadline."""
    try:
        return candidate._replace(row=allowed(file, league, candidate.row, late=late))
    except InputError as error:
        return candidate._replace(problem=candidate.problem or error)


def allowed(file: Path, league: LeagueSpec, row: Row, *, late: bool) -> Row:
    """The row, marked if it needs the override `late`. Raises `InputError` if it is not allowed."""
    if ruling := record.disqualified(file).get(row.name.casefold()):
        cause = f"{quoted(ruling.name)} is disqualified ({ruling.reason})"
        raise InputError(cause, "To reinstate it, use 'arena disqualify' with --undo.")
    entry = entries.find_submission(file, row.name)
    unchanged = entry is not None and entry.version == row.version
    if league.deadline is None or row.time <= league.deadline or unchanged:
        return row
    if not late:
        cause = f"the deadline passed at {written(league.deadline)}"
        raise InputError(cause, "To accept it all the same, add --late. That is recorded.")
    return row.changed(late=True)


async def check_candidates(
    candidates: Sequence[Candidate], session: Session, on_step: Callable[[], None] = lambda: None
) -> list[CheckReport]:
    """Build and check, in parallel, candidates that have no `problem` and have different names."""
    copies = {candidate.row.name: candidate.copy for candidate in candidates}
    sandbox = league_sandbox(session.league, [p for c in candidates for p in (c.copy, c.shown)])
    reports = await check_bots(copies, session, sandbox, everything=False, on_step=on_step)
    return list(map(as_shown, candidates, reports))


def as_shown(candidate: Candidate, report: CheckReport) -> CheckReport:
    """The report on a candidate's copy, under the names that its author knows."""
    row, copy, shown, _, assumed = candidate
    refusal = report.refusal and report.refusal.replace(str(copy), str(shown))
    return report._replace(name=row.name, source=shown, refusal=refusal, assumed=assumed)


def conclude(file: Path, candidate: Candidate, report: CheckReport | None, *, replace: bool) -> Row:
    """Record the verdict, and enter the bot if it passed. One with a `problem` has no report."""
    if report and report.passed:
        row = candidate.row.changed(verdict="accepted")
        return entries.enter(file, row, candidate.copy, replace=replace)
    row = candidate.row.changed(verdict="refused", reason=why_refused(candidate, report))
    row = row.changed(checked=True) if report else row
    record.append(file, row)
    return row


def why_refused(candidate: Candidate, report: CheckReport | None) -> str:
    """One line. A problem's fix is left out, as it may quote git, which may quote a password."""
    if report is None:
        assert candidate.problem
        reason = candidate.problem.cause
    elif report.refusal is None:
        fault = next(fault for r in report.results if r.game.binding for fault in r.faults)
        reason = f"{fault.cause}: {fault.detail}"
        if "exited with status" in reason and (error := main_error(fault.output)):
            reason += f": {error}"
    else:
        reason = report.refusal.removeprefix(str(report.source)).lstrip("/: ")
    return printable(reason.partition("\n")[0])[:_MAX_REASON_LENGTH]


def same_files(file: Path, row: Row) -> list[str]:
    """The other names under which the version of `row` is entered, or has been."""
    return [name for name in names_of(file, row.version) if name.casefold() != row.name.casefold()]


async def withdraw_bot(file: Path, league: LeagueSpec, name: str) -> str:
    """Take a submitted bot out of the league of `file`, and return its name as it was entered."""
    if (entry := entries.find_submission(file, clean_name(name))) is None:
        refuse_listed(league, clean_name(name), "Take it out there.")
        fix = _suggest_entry(file, name)
        raise InputError(f"no bot {quoted(name)} was submitted to this league", fix)
    await run_sync(entries.withdraw, file, entry.name)
    return entry.name


def refuse_listed(league: LeagueSpec, name: str, fix: str) -> None:
    for listed, _, _, place, _ in league.entries:
        if listed.casefold() == name.casefold() and place and place.file == league.file:
            cause = f"the league file itself enters a bot called {quoted(listed)}"
            raise InputError(cause, fix, place)


def _suggest_entry(file: Path, name: str) -> str:
    names = [entry.name for entry in entries.submissions(file)]
    return suggest(name, names, "submitted bots") if names else "It has no submitted bots."
