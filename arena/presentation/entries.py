"""A league's entries and their record, in words and as JSON and CSV."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import TextIO

from arena.inputs.spreadsheet import write_csv
from arena.league.files.record import Line
from arena.league.spec import LeagueSpec

JSON_FORMAT = 1


def write_entries_json(out: TextIO, league: LeagueSpec, lines: Sequence[Line]) -> None:
    listing = {
        "format": JSON_FORMAT,
        "league": league.name,
        "deadline": _utc(league.deadline),
        "entries": list(map(_cells, lines)),
    }
    out.write(json.dumps(listing, indent=2) + "\n")


def write_entries_csv(out: TextIO, lines: Sequence[Line]) -> None:
    write_csv(out, Line._fields, (_cells(line).values() for line in lines))


def details(line: Line) -> str:
    """Where a line's version came from, or what was decided, and why."""
    if line.kind == "submission":
        unknown = "From before the record"
        what = (line.source or unknown) + (f", commit {line.commit[:10]}" if line.commit else "")
    else:
        what = {"listed": f"In the league file: {line.source}"}.get(line.kind, line.kind.title())
    return what + ", accepted late" * line.late + (f": {line.reason}" if line.reason else "")


def _cells(line: Line) -> dict[str, object]:
    return line._asdict() | {"time": _utc(line.time)}


def _utc(moment: datetime | None) -> str | None:
    return None if moment is None else f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
