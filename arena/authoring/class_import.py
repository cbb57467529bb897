"""Enters a whole class: each submission of a download takes the steps of `arena submit`."""

import tempfile
from collections.abc import Callable, Sequence
from datetime import datetime
from enum import StrEnum
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from trio.from_thread import check_cancelled
from trio.to_thread import run_sync

from arena.authoring import submit
from arena.authoring.matching import Match, identity, match_names, match_roster
from arena.authoring.session import Session
from arena.authoring.submit import Candidate
from arena.bots.downloads import HandIn, read_downloads
from arena.bots.find import local_repository
from arena.bots.manifest import read_manifest
from arena.inputs.errors import InputError, quoted
from arena.inputs.paths import existing_path
from arena.inputs.text import printable
from arena.league.files import entries, questions, record
from arena.league.files.record import Row
from arena.league.files.roster import read_roster

Progress = Callable[[str, int, int], None]
"""Is given what is being done, how many steps of it are done, and how many there are."""


class Status(StrEnum):
    ENTERED = "entered"
    TO_CHECK = "to check"
    """In a dry run: it is new or has changed."""
    UNCHANGED = "unchanged"
    REFUSED = "refused"
    WITHDRAWN = "withdrawn"
    MISSING = "missing"
    QUESTION = "question"


class Options(NamedTuple):
    before: datetime | None = None
    dry_run: bool = False
    late: bool = False
    recheck: bool = False


class Outcome(NamedTuple):
    """What became of one team, or of a submission that is not known to be any team's."""

    name: str | None
    status: Status
    hand_ins: Sequence[HandIn] = ()
    row: Row | None = None
    """What the record says of these files, or would say."""
    active: str | None = None
    """The version that the name stands for afterwards."""
    assumed: Sequence[str] = ()
    match: Match | None = None
    same_files: Sequence[str] = ()
    unused: Sequence[HandIn] = ()
    """The team's other submissions."""

    @property
    def is_in(self) -> bool:
        return self.status in (Status.ENTERED, Status.TO_CHECK, Status.UNCHANGED)


async def import_class(
    file: Path, sources: Sequence[str], options: Options, session: Session, progress: Progress
) -> list[Outcome]:
    """Enter what is new or changed. Each team and each unmatched submission has an outcome."""
    roster = read_roster(session.league.roster) if session.league.roster else None
    paths = list(dict.fromkeys(map(_existing, sources)))
    with tempfile.TemporaryDirectory(prefix="arena-") as temporary:
        job = _Import(file, options, session, Path(temporary))
        hand_ins, passed_over = await run_sync(read_downloads, paths, job.scratch, check_cancelled)
        if passed_over:
            session.notice(f"These are not submissions: {', '.join(passed_over)}")
        if not hand_ins:
            fix = "Give a download, or a folder with a folder, a zip or a .py file for each bot."
            raise InputError(f"there is no submission in {quoted(', '.join(sources))}", fix)
        if options.before and not job.in_time and not all(h.clone for h in hand_ins):
            session.warn(
                "Warning: --before applies only to git clones, unless it is at or before the "
                "league's deadline. The rest count as they are."
            )
        known = {_identity(row): row.name for row in job.submissions}
        matches = match_roster(hand_ins, roster) if roster else match_names(hand_ins, known)
        teams = {team: list[tuple[HandIn, Match]]() for team in (roster.teams if roster else ())}
        outcomes = []
        for hand_in, match in zip(hand_ins, matches, strict=True):
            if match.name is None:
                outcomes.append(Outcome(None, Status.QUESTION, [hand_in], match=match))
            else:
                teams.setdefault(match.name, []).append((hand_in, match))
        asked = {team for match in matches if match.doubt == "ambiguous" for team in match.choices}
        for done, (team, found) in enumerate(teams.items()):
            progress("Reading", done, len(teams))
            chosen = [h for h, match in found if match.answered] or [h for h, _ in found]
            if chosen or team not in asked:
                outcome = await job.read(team, chosen)
                unused = [hand_in for hand_in, _ in found if hand_in not in outcome.hand_ins]
                outcomes.append(outcome._replace(unused=unused))
        if not options.dry_run:
            _keep_questions(file, hand_ins, outcomes)
        checked = {} if options.dry_run else await job.check(progress)
    active = {entry.name.casefold(): entry.version for entry in entries.submissions(file)}
    outcomes = [_completed(file, outcome, checked, active) for outcome in outcomes]
    return sorted(outcomes, key=lambda o: (list(Status).index(o.status), (o.name or "").casefold()))


class _Import:
    def __init__(self, file: Path, options: Options, session: Session, scratch: Path) -> None:
        self._file, self._options, self._session, self.scratch = file, options, session, scratch
        self.submissions = [row for row in record.read_record(file) if row.kind == "submission"]
        self._waiting: list[Candidate] = []
        before, deadline = options.before, session.league.deadline
        self.in_time = bool(before and deadline and before <= deadline)

    async def read(self, name: str, hand_ins: Sequence[HandIn]) -> Outcome:
        """A team's outcome, as far as it is known without a build."""
        entry = entries.find_submission(self._file, name)
        if not hand_ins:
            if any(e.name.casefold() == name.casefold() for e in self._session.league.entries):
                return Outcome(name, Status.UNCHANGED)
            if (own := self._own(name)) and own[-1].verdict == "refused":
                return Outcome(name, Status.REFUSED, row=own[-1])
            return Outcome(name, Status.MISSING)
        frozen = [await self._freeze(name, hand_in) for hand_in in hand_ins]
        # A teammate who handed in only a report has not offered a second bot. A namesake may
        # be somebody else.
        namesakes = len({hand_in.label for hand_in in hand_ins}) < len(hand_ins)
        candidate, *others = [c for c in frozen if namesakes or not c.problem] or frozen[:1]
        if any(other.row.version != candidate.row.version for other in others):
            return Outcome(name, Status.QUESTION, hand_ins)
        hand_in = hand_ins[frozen.index(candidate)]
        outcome = partial(Outcome, name, hand_ins=[hand_in], assumed=candidate.assumed)
        last = self._last(candidate.row)
        barred = name.casefold() in record.disqualified(self._file)
        if not (candidate.problem or barred):
            if entry and entry.version == candidate.row.version:
                return outcome(Status.UNCHANGED, row=candidate.row)
            if last and last.verdict == "accepted":  # The organiser has since decided otherwise.
                return outcome(Status.UNCHANGED if entry else Status.WITHDRAWN, row=last)
            if last and last.checked and not self._options.recheck:
                return outcome(Status.REFUSED, row=last)
        candidate = self._screen(candidate, hand_in)
        if candidate.problem is None:
            self._waiting.append(candidate)
            return outcome(Status.TO_CHECK, row=candidate.row)
        reason = submit.why_refused(candidate, None)
        recorded = last and (last.reason == reason or barred)
        if not (self._options.dry_run or recorded):
            submit.conclude(self._file, candidate, None, replace=True)
        return outcome(Status.REFUSED, row=candidate.row.changed(reason=reason))

    async def check(self, progress: Progress) -> dict[str, Row]:
        """Build and check all that is new, and return what is recorded of each, by name."""
        if not (waiting := self._waiting):
            return {}
        steps = count()

        def step() -> None:
            progress("Building and checking", next(steps), 2 * len(waiting))

        step()
        reports = await submit.check_candidates(waiting, self._session, step)
        return {
            candidate.row.name: submit.conclude(self._file, candidate, report, replace=True)
            for candidate, report in zip(waiting, reports, strict=True)
        }

    async def _freeze(self, name: str, hand_in: HandIn) -> Candidate:
        files, folder = hand_in.files, Path(tempfile.mkdtemp(dir=self.scratch))
        given = local_repository(str(files), files, None)._replace(before=self._options.before)
        candidate = await submit.freeze_bot(given if hand_in.clone else files, name, None, folder)
        row = candidate.row.changed(source=printable(str(hand_in.shown)))
        candidate = candidate._replace(row=row, shown=hand_in.shown)
        try:
            if candidate.problem is None:
                submit.refuse_listed(self._session.league, name, "Take it out there.")
                read_manifest(candidate.copy, hand_in.shown)
        except InputError as error:
            return candidate._replace(problem=error)
        return candidate

    def _own(self, name: str) -> list[Row]:
        return [row for row in self.submissions if row.name.casefold() == name.casefold()]

    def _last(self, row: Row) -> Row | None:
        """The record of this team's last submission from this place, if it had the same files."""
        own = self._own(row.name)
        own = [old for old in own if _identity(old) == _identity(row)] or own
        return own[-1] if own and own[-1].version == row.version else None

    def _screen(self, candidate: Candidate, hand_in: HandIn) -> Candidate:
        league = self._session.league
        if self.in_time and not (hand_in.site and hand_in.site.late):
            league = league._replace(deadline=None)
        return submit.screen(self._file, league, candidate, late=self._options.late)


def _keep_questions(file: Path, hand_ins: Sequence[HandIn], outcomes: Sequence[Outcome]) -> None:
    """Store this import's questions, and the earlier ones that it does not settle."""
    seen = {identity(hand_in.shown) for hand_in in hand_ins}
    heard = {outcome.name for outcome in outcomes if outcome.hand_ins}
    earlier = questions.read_questions(file)
    waiting = {
        key: teams
        for key, teams in earlier.items()
        if key not in seen and not (teams and heard.issuperset(teams))
    }
    for outcome in outcomes:
        if outcome.status is Status.QUESTION:
            teams = list(outcome.match.choices) if outcome.match else [outcome.name or ""]
            waiting |= {identity(hand_in.shown): teams for hand_in in outcome.hand_ins}
    if waiting != earlier:
        questions.write_questions(file, waiting)


def _completed(
    file: Path, outcome: Outcome, checked: dict[str, Row], active: dict[str, str]
) -> Outcome:
    if outcome.name is None:
        return outcome
    if row := checked.get(outcome.name):
        status = Status.ENTERED if row.verdict == "accepted" else Status.REFUSED
        same_files = submit.same_files(file, row) if status is Status.ENTERED else []
        outcome = outcome._replace(status=status, row=row, same_files=same_files)
    return outcome._replace(active=active.get((outcome.name or "").casefold()))


def _identity(row: Row) -> str:
    return identity(Path(row.source or ""))


def _existing(source: str) -> Path:
    if (path := existing_path(source, Path())) is None:
        fix = "Give a download, or a folder of submissions or of git clones."
        raise InputError(f"there is no file or folder {quoted(source)}", fix)
    return path
