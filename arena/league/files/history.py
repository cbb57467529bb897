"""Joins a league's record with what is entered now, and with what was kept before the record."""

import re
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from arena.inputs.errors import InputError, quoted
from arena.league.files.entries import submissions, submissions_folder
from arena.league.files.record import Row, disqualified, read_record

Status = Literal["active", "disqualified", "withdrawn", "replaced", "refused", "kept"]


class Line(NamedTuple):
    """A row of the record, or a version from before it. These are the columns of a listing."""

    name: str | None
    """None for a version that was replaced or withdrawn before there was a record."""
    version: str | None = None
    status: Status | None = None
    """What has become of the version. A withdrawal or a ruling has none."""
    time: datetime | None = None
    kind: str = "submission"
    source: str | None = None
    commit: str | None = None
    verdict: str | None = "accepted"
    reason: str | None = None
    late: bool = False
    owner: str | None = None


def history(league_file: Path) -> list[Line]:
    """Every line, oldest first. Each entry is `active` or `disqualified` on exactly one."""
    rows = read_record(league_file)
    lines = [*_before_the_record(league_file, rows), *(_line(row) for row in rows)]
    entered = {entry.name.casefold(): entry.version for entry in submissions(league_file)}
    barred, next_change = disqualified(league_file), dict[str, Status]()
    for number, line in reversed(list(enumerate(lines))):
        key, status = (line.name or "").casefold(), line.status
        if line.kind == "withdrawal":
            next_change[key] = "withdrawn"
        elif line.verdict == "refused":
            status = "refused"
        elif key in entered and entered[key] == line.version:
            status = "disqualified" if key in barred else "active"
            del entered[key]
        elif line.version:
            status = next_change.get(key, "kept")
        if key and status not in (None, "refused"):
            next_change[key] = "replaced"
        lines[number] = line._replace(status=status)
    return lines


def kept_versions(league_file: Path) -> list[Line]:
    """The lines whose files the league has kept."""
    return [line for line in history(league_file) if line.status not in (None, "refused")]


def names_of(league_file: Path, version: str | None) -> list[str]:
    """The names that stand for this version, or have done so."""
    names = (line.name for line in kept_versions(league_file) if line.version == version)
    return list({name.casefold(): name for name in names if name}.values())


def find_version(league_file: Path, reference: str, name: str | None = None) -> str:
    """The kept version whose id starts like this, with or without its `v`: of `name`, or of any."""
    start = f"v{reference.strip().lower().removeprefix('v')}"
    kept = {line.version or "" for line in kept_versions(league_file) if name in (None, line.name)}
    found = [version for version in kept if version.startswith(start) and start != "v"]
    if len(found) != 1:
        count, whose = "more than one" if found else "no", f" of {quoted(name)}" if name else ""
        cause = f"the league has kept {count} version {quoted(reference)}{whose}"
        raise InputError(cause, "'arena entries' lists the ids. A refused version is not kept.")
    return found[0]


def _line(row: Row) -> Line:
    return Line(**{field: value for field, value in row if field in Line._fields})


def _before_the_record(league_file: Path, rows: list[Row]) -> list[Line]:
    """The kept versions that no row has entered, each with its name if anything still shows it."""
    entered = [row for row in rows if row.verdict == "accepted" or row.kind == "activation"]
    found, known = [], {(row.name.casefold(), row.version) for row in entered}
    held = [Line(r.name, r.earlier, owner=r.owner) for r in entered if r.earlier]
    held += [Line(r.name, r.version, owner=r.owner) for r in rows if r.kind == "withdrawal"]
    held += [Line(e.name, e.version, owner=e.owner) for e in submissions(league_file)]
    for line in held:
        if (key := ((line.name or "").casefold(), line.version)) not in known:
            known.add(key)
            found.append(line)
    folders = sorted(path.name for path in submissions_folder(league_file).glob("v*"))
    named = {version for _, version in known}
    return [Line(None, v) for v in folders if re.fullmatch(r"v\w+", v) and v not in named] + found
