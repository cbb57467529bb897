"""Joins a league's record with what is entered now, and with what was kept before the record."""

import re
from pathlib import Path

from arena.bots.find import is_shipped
from arena.inputs.errors import InputError, quoted
from arena.inputs.text import clean_name, printable
from arena.league.files.entries import submissions, submissions_folder
from arena.league.files.record import Line, Row, Status, disqualified, read_record
from arena.league.spec import Entry, LeagueSpec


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


def listing(league_file: Path, league: LeagueSpec) -> list[Line]:
    """The history by name, with a line for each bot that the league file itself enters."""
    lines, barred = [], disqualified(league_file)
    for name, source, owner, place, _ in league.entries:
        if place and place.file == league_file:
            status: Status = "disqualified" if name.casefold() in barred else "active"
            path = source.name if is_shipped(source) else printable(str(source))
            lines.append(Line(name, None, status, None, "listed", path, verdict=None, owner=owner))
    return sorted(lines + history(league_file), key=lambda line: (line.name or "").casefold())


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


def find_entry(league: LeagueSpec, reference: str) -> Entry | None:
    """The bot that `NAME`, `NAME@`, `NAME@VERSION` or a version's whole id stands for, if any."""
    wanted, file = clean_name(reference), league.file
    entries = {entry.name.casefold(): entry for entry in league.entries}
    if entry := entries.get(wanted.casefold()) or entries.get(wanted.casefold().removesuffix("@")):
        return entry
    name, _, start = wanted.rpartition("@")
    if file is None:
        return None
    for line in kept_versions(file):
        if line.version == wanted:
            return Entry(wanted, submissions_folder(file) / wanted)
        if line.name and line.name.casefold() == name.casefold():
            version = find_version(file, start, line.name)
            return Entry(f"{line.name}@{version}", submissions_folder(file) / version)
    return None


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
