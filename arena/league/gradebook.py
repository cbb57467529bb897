"""How every team did, from a league's results, snapshots, record and roster."""

from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from arena.inputs.shipped import shipped_bots
from arena.league.files.history import history
from arena.league.files.league_file import read_league
from arena.league.files.origin import disqualifications, league_of
from arena.league.files.questions import Questions, read_questions
from arena.league.files.roster import Roster, read_roster
from arena.league.spec import LeagueSpec
from arena.schedule import is_filler
from arena.standings.games import stored_games
from arena.standings.report import Report
from arena.standings.rows import HeadToHead, StageResult, Standing
from arena.standings.selection import Scope
from arena.standings.snapshots import read_snapshots
from arena.store.circumstances import counted_versions
from arena.store.reader import Results


class Status(StrEnum):
    RANKED = "ranked"
    UNPLAYED = "unplayed"
    REFUSED = "refused"
    WITHDRAWN = "withdrawn"
    DISQUALIFIED = "disqualified"
    QUESTION = "question"
    ABSENT = "absent"


class Grade(NamedTuple):
    """How one team, or one entry, did."""

    bot: str
    status: Status
    reason: str | None
    """Why it was disqualified or not admitted, or else why its last submission was refused."""
    late: bool
    """Whether the version that is entered was accepted after the deadline."""
    changed: bool
    """Whether the version that is entered is not the one that has played."""
    questions: list[str]
    """The submissions that may be its own, and about which an import has asked."""
    standing: Standing | None
    against: dict[str, HeadToHead]
    """Its results against each rival that it met."""
    snapshots: list[Standing | None]


class Gradebook(NamedTuple):
    grades: dict[str, Grade]
    """By case-folded name, in alphabetical order. With a roster, shipped bots have none."""
    roster: Roster | None
    yardsticks: list[Standing]
    """The shipped bots that are ranked."""
    stages: list[StageResult]
    snapshots: list[str]
    has_league: bool
    """Whether the league's file was found. Without it, only the results are known."""
    unplayed: int
    """How many of the scheduled games do not count yet."""
    questions: list[str]
    """The submissions that wait for the answer to an import's question."""


def gradebook(results: Results) -> Gradebook:
    summary, file = results.summary(), league_of(results)
    report = Report(stored_games(results), summary, Scope(), results)
    league = read_league(file, complete=False) if file else None
    roster = read_roster(league.roster) if league and league.roster else None
    snapshots, entries = read_snapshots(results.folder), _Entries(results, league)
    standings = _by_name(report.field)
    earlier = [_by_name(snapshot.tables.bots) for snapshot in snapshots]
    against: dict[str, dict[str, HeadToHead]] = defaultdict(dict)
    for pair in report.head_to_head:
        against[pair.bot.casefold()][pair.rival] = pair

    shipped = {entry.bot for entry in results.entries() if entry.source in shipped_bots()}
    names = [name for name in entries.names if not (roster and name in shipped)]
    spelled = {name.casefold(): name for name in (*(roster.teams if roster else ()), *names)}
    grades = {
        key: Grade(
            bot=name,
            status=entries.status(key, ranked=key in standings),
            reason=entries.reason(key),
            late=key in entries.late,
            changed=key in entries.changed,
            questions=entries.asked(key),
            standing=None if key in entries.barred else standings.get(key),
            against={} if key in entries.barred else against[key],
            snapshots=[rows.get(key) for rows in earlier],
        )
        for key, name in sorted(spelled.items())
    }
    return Gradebook(
        grades,
        roster,
        yardsticks=sorted(row for row in report.field if row.bot in shipped),
        stages=report.stages,
        snapshots=[snapshot.name for snapshot in snapshots],
        has_league=league is not None,
        unplayed=max(0, summary.games - len(report.games.id)),
        questions=list(entries.questions),
    )


def _by_name(standings: Iterable[Standing]) -> dict[str, Standing]:
    return {row.bot.casefold(): row for row in standings}


class _Entries:
    """What has become of every bot that was submitted or entered. A key is a case-folded name."""

    def __init__(self, results: Results, league: LeagueSpec | None) -> None:
        lines = history(league.file) if league and league.file else []
        self.questions: Questions = read_questions(league.file) if league and league.file else {}
        stored, not_admitted = results.entries(), results.summary().not_admitted
        now = [entry.name for entry in league.entries] if league else list(results.sources())
        ever = [line.name for line in lines if line.name and line.status not in (None, "refused")]
        ever += [*results.bots(), *(entry.bot for entry in stored), *now]
        tried = [*not_admitted, *(line.name for line in lines if line.name)]
        self.names = [name for name in (*tried, *ever) if not is_filler(name)]
        self.barred = disqualifications(results)
        self._entered = set(map(str.casefold, now))
        self._withdrawn = set(map(str.casefold, ever)) - self._entered
        self._not_admitted = {bot.casefold(): why for bot, why in not_admitted.items()}
        self._last = {(s.name or "").casefold(): s for s in lines if s.kind == "submission"}
        active = {(s.name or "").casefold(): s for s in lines if s.status == "active"}
        played = {e.bot.casefold(): e.version for e in stored if e.current and e.version}
        self.late = {key for key, line in active.items() if line.late}
        if not results.summary().placing:  # A ladder rates its retired versions apart.
            played |= {bot.casefold(): version for bot, version in counted_versions(results)}
        self.changed = {key for key in played.keys() & active if played[key] != active[key].version}

    def status(self, key: str, *, ranked: bool) -> Status:
        if key in self.barred:
            return Status.DISQUALIFIED
        if key in self._withdrawn:
            return Status.WITHDRAWN
        if key in self._not_admitted:
            return Status.REFUSED
        if key in self._entered:
            return Status.RANKED if ranked else Status.UNPLAYED
        if key in self._last:
            return Status.REFUSED
        return Status.QUESTION if self.asked(key) else Status.ABSENT

    def asked(self, key: str) -> list[str]:
        return [s for s, teams in self.questions.items() if key in map(str.casefold, teams)]

    def reason(self, key: str) -> str | None:
        refusal = self._last[key].reason if key in self._last else None
        return self.barred.get(key) or self._not_admitted.get(key) or refusal
