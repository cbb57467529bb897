"""Standings that are kept under a name. Each is a numbered file in the results' `snapshots`."""

import fcntl
import json
import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from arena.inputs.errors import InputError, Location, quoted, suggest
from arena.inputs.paths import LADDER
from arena.inputs.text import clean_name, read_text, slug
from arena.standings import rows
from arena.standings.games import stored_games
from arena.standings.report import Report
from arena.standings.selection import Scope
from arena.store.errors import explaining
from arena.store.reader import FaultCount, Results

FORMAT = 1
MAX_NAME_LENGTH = 40

_FOLDER = "snapshots"
_MAX_BYTES = 1 << 28


class _Tables(BaseModel, allow_inf_nan=False):
    """The tables that are kept. A table or a row's field that is added later needs a default."""

    bots: Annotated[list[rows.Standing], Field(min_length=1)]
    stages: list[rows.StageResult]
    by_players: list[rows.ByPlayers]
    by_map: list[rows.ByMap]
    head_to_head: list[rows.HeadToHead]
    openings: list[rows.OpeningPlace]
    faults: list[FaultCount]
    time: list[rows.TimeUsed]
    not_admitted: list[rows.NotAdmitted]


class Snapshot(BaseModel, allow_inf_nan=False):
    """What a snapshot's file holds. The fields from `title` on are those of a `Report`."""

    format: int = FORMAT
    name: str
    taken: AwareDatetime
    title: str
    notes: tuple[str, ...]
    warnings: list[str]
    pin: tuple[str, float] | None
    pinned_group: int | None
    unranked: list[str]
    clock: rows.Clock | None
    parts: dict[str, int]
    placing: int = 0
    tables: _Tables


class SnapshotReport(Report):
    """The report that a snapshot keeps. It has no games, so it has no bots' pages."""

    def __init__(self, snapshot: Snapshot, disqualified: Collection[str]) -> None:
        """`disqualified` has the case-folded names of the bots that are disqualified now."""
        vars(self).update(dict(snapshot) | dict(snapshot.tables))
        self.bot, self.field = None, self.bots
        self.title = f"{snapshot.title}, at {snapshot.name}"
        when = f"{snapshot.taken:%Y-%m-%d %H:%M} UTC"
        self.notes = (f"These are the standings that were kept on {when}.", *snapshot.notes)
        self.warnings = snapshot.warnings + [
            f"{row.bot} has been disqualified since this snapshot, in which its games still count."
            for row in self.bots
            if row.bot.casefold() in disqualified
        ]


def take_snapshot(results: Results, name: str, *, replace: bool) -> tuple[Snapshot, Path]:
    """Keep the standings. One that replaces another takes its place in the order."""
    name = clean_name(" ".join(name.split()))
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        cause = f"a snapshot's name takes 1 to {MAX_NAME_LENGTH} characters"
        raise InputError(cause, "Give a short one, such as week1. The site shows it.")
    report = Report(stored_games(results), results.summary(), Scope(), results)
    if not report.field:
        cause = "no game counts at present, so there are no standings to keep"
        raise InputError(cause, "Run the league first.", Location(results.folder))
    tables = {
        table: report.table(table) for table in _Tables.model_fields
    }  # They may add warnings.
    facts = {key: getattr(report, key) for key in Snapshot.model_fields if hasattr(report, key)}
    now = datetime.now(UTC).replace(microsecond=0)
    snapshot = Snapshot.model_validate(facts | {"name": name, "taken": now, "tables": tables})
    folder = results.folder / _FOLDER
    with explaining(folder, opening=True), _locked(folder):
        file = _file_for(name, results.folder, replace=replace)
        with (folder / ".new").open("w", encoding="utf-8") as new:
            new.write(json.dumps(_plain(snapshot)) + "\n")
            new.flush()
            os.fsync(new.fileno())
        (folder / ".new").replace(file)
    return snapshot, file


def read_snapshots(folder: Path) -> list[Snapshot]:
    """The snapshots in a results folder, in the order in which they were first taken."""
    return list(map(_read, _files(folder)))


def find_snapshot(folder: Path, name: str) -> Snapshot:
    snapshots = read_snapshots(folder)
    for snapshot in snapshots:
        if slug(snapshot.name) == slug(name):
            return snapshot
    names = [snapshot.name for snapshot in snapshots]
    fix = suggest(name, names, "snapshots") if names else "'arena snapshot' takes one."
    raise InputError(f"there is no snapshot {quoted(name)}", fix, Location(folder))


def _files(folder: Path) -> list[Path]:
    """A served league's finals come after its ladder, and share its snapshots."""
    found: list[Path] = []
    for part in (folder / LADDER, folder):
        numbered = (file for file in (part / _FOLDER).glob("*.json") if file.stem.isdecimal())
        found += sorted(numbered, key=lambda file: int(file.stem))
    return found


def _file_for(name: str, folder: Path, *, replace: bool) -> Path:
    files = _files(folder)
    for file in files:
        if slug((earlier := _read(file)).name) != slug(name):
            continue
        if replace:
            return file
        cause = f"the snapshot {quoted(earlier.name)} was taken on {earlier.taken:%Y-%m-%d}"
        raise InputError(cause, "Give another name, or add --replace to overwrite it.")
    return folder / _FOLDER / f"{int(files[-1].stem) + 1 if files else 1}.json"


def _read(file: Path) -> Snapshot:
    place = Location(file)
    try:
        stored = json.loads(read_text(file, _MAX_BYTES))
        if stored["format"] > FORMAT:  # whose other keys may be different
            cause = f"this has format {stored['format']}, and this release reads up to {FORMAT}"
            raise InputError(cause, "Upgrade powergrid-arena.", place)
        return Snapshot.model_validate(stored)
    except ValidationError as error:
        flaw: object = "at " + ".".join(map(str, error.errors()[0]["loc"]))
    except (ValueError, TypeError, LookupError, RecursionError) as error:
        flaw = error
    fix = "Restore it from a copy, or delete it to do without this snapshot."
    raise InputError(f"this snapshot is damaged ({flaw})", fix, place)


def _plain(value: object) -> object:
    """A value as JSON holds it, with each row's fields by name."""
    if isinstance(value, BaseModel):
        return {key: _plain(member) for key, member in value}
    if isinstance(value, list):
        return list(map(_plain, value))
    if isinstance(value, datetime):
        return value.isoformat()
    return value._asdict() if hasattr(value, "_asdict") else value


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    folder.mkdir(exist_ok=True)
    lock = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
    finally:
        os.close(lock)
