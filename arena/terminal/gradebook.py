"""The gradebook's columns and words."""

from collections.abc import Iterator
from textwrap import shorten

from arena.inputs.errors import quoted
from arena.inputs.text import counted, slug
from arena.league.files.roster import TEAM
from arena.league.gradebook import Grade, Gradebook, Status
from arena.standings.rows import Standing

_FIGURES = {
    "rank": "rank",
    "elo": "elo",
    "elo_low": "low",
    "elo_high": "high",
    "games": "games",
    "wins": "wins",
    "faults": "faults",
    "forfeits": "forfeits",
}
"""The field of `Standing` that each of these columns has."""
_MAX_REASON_LENGTH = 200


def table(book: Gradebook) -> tuple[list[str], list[list[object]]]:
    """The headers and the rows. Figures are whole, so that no locale's decimal mark matters."""
    headers = ["bot", "status", *_figures(book)]
    for yardstick in book.yardsticks:
        headers += [f"vs_{yardstick.bot}_{column}" for column in ("games", "percent", "elo")]
    headers += [f"{column}_at_{name}" for name in book.snapshots for column in ("rank", "elo")]
    headers.append("note")
    if book.roster is None:
        return headers, [_cells(grade, book) for grade in book.grades.values()]
    rows = [
        [*person.columns.values(), *_cells(book.grades[person.team.casefold()], book)]
        for person in book.roster.people
    ]
    for grade in _not_on_roster(book):
        own = [grade.bot if slug(title) == TEAM else None for title in book.roster.columns]
        rows.append([*own, *_cells(grade, book, "Not on the roster.")])
    taken = set(map(str.casefold, headers))
    titles = [f"roster_{t}" if t.casefold() in taken else t for t in book.roster.columns]
    return [*titles, *headers], rows


def warnings(book: Gradebook) -> Iterator[str]:
    if not book.has_league:
        yield (
            "the league's file is not where it was in the last run, so its roster and record are "
            "not used. Put it back, or run the league from its new place."
        )
    if book.unplayed:
        yield f"the league has {counted(book.unplayed, 'game')} still to play."
    if outdated := [grade.bot for grade in book.grades.values() if _is_outdated(grade)]:
        yield f"run the league again for figures that follow the changes to: {', '.join(outdated)}"
        if any(stage.played for stage in book.stages[1:]):
            yield "a run gives no games to a bot that has been cut, or that missed the first cut."
    if book.questions:
        waiting = ", ".join(map(quoted, book.questions))
        yield f"these submissions are not entered until you answer 'arena import': {waiting}"
    if strangers := [grade.bot for grade in _not_on_roster(book)]:
        yield f"these are not on the roster, and come last: {', '.join(strangers)}"


def _is_outdated(grade: Grade) -> bool:
    left = grade.status is Status.WITHDRAWN and grade.standing is not None
    return left or grade.changed or grade.status is Status.UNPLAYED


def _not_on_roster(book: Gradebook) -> list[Grade]:
    teams = set(map(str.casefold, book.roster.teams)) if book.roster else book.grades.keys()
    return [grade for key, grade in book.grades.items() if key not in teams]


def _cells(grade: Grade, book: Gradebook, *notes: str) -> list[object]:
    own = grade.standing
    cells: list[object] = [grade.bot, grade.status.value]
    cells += [_figure(own, field) for field in _figures(book).values()]
    for yardstick in book.yardsticks:
        met = grade.against.get(yardstick.bot)
        lead = own and _lead(own, yardstick, book)
        cells += [met.games if met else own and 0, met and round(100 * met.score), lead]
    cells += [_figure(row, field) for row in grade.snapshots for field in ("rank", "elo")]
    return [*cells, " ".join([*notes, *_notes(grade)])]


def _figures(book: Gradebook) -> dict[str, str]:
    return {"stage": "stage"} | _FIGURES if book.stages else _FIGURES


def _lead(own: Standing, rival: Standing, book: Gradebook) -> int | None:
    """The gap in Elo, unless the two were rated apart."""
    pooled = own.stage == rival.stage or all(stage.pooled for stage in book.stages[1:])
    return round(own.elo - rival.elo) if pooled and own.group == rival.group else None


def _figure(row: Standing | None, field: str) -> object:
    value = row and getattr(row, field)
    return round(value) if isinstance(value, float) else value


def _notes(grade: Grade) -> Iterator[str]:
    if grade.reason:
        reason = shorten(grade.reason, _MAX_REASON_LENGTH, placeholder="").rstrip(".")
        explains_status = grade.status in (Status.DISQUALIFIED, Status.REFUSED)
        yield f"{reason}." if explains_status else f"Its last submission was refused: {reason}."
    for submission in grade.questions:
        yield f"Submission {quoted(submission)} may be its own: an import's question is unanswered."
    if grade.late:
        yield "Accepted after the deadline."
    if grade.standing is None:
        return
    if grade.changed:
        yield "These figures are not for the version that is entered now."
    if grade.standing.group > 1:
        yield f"Rated within group {grade.standing.group}, which never met the others."
    if grade.standing.prior_only:
        yield "Its games against some bots all went one way, so its Elo is only a guess."
