"""The bots that `arena submit` has entered: frozen copies in a folder beside the league file.

Each version is a folder named by its hash, and none is ever deleted. One small file says which
version each name stands for, and is replaced in a single step.
"""

import fcntl
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from arena.inputs.errors import InputError, Location, quoted
from arena.inputs.paths import ENTRIES_SUFFIX
from arena.inputs.text import clean_name, printable, read_text
from arena.league.files import frozen_copies, record

FORMAT = 1
_INDEX = "entries.json"


class Submission(NamedTuple):
    name: str
    source: Path
    owner: str | None
    place: Location

    @property
    def version(self) -> str:
        return self.source.name


def _name(name: str) -> str:
    if not clean_name(name):
        raise ValueError("a name is empty")
    return name


def _version(version: str) -> str:
    if not re.fullmatch(r"[\w-]{1,64}", version, re.ASCII):
        raise ValueError(f"{printable(quoted(version))} is not a version")
    return version


class IndexEntry(BaseModel):
    version: Annotated[str, AfterValidator(_version)]
    owner: str | None


class EntriesIndex(BaseModel):
    format: Annotated[int, Field(le=FORMAT)]
    entries: dict[Annotated[str, AfterValidator(_name)], IndexEntry]


def submissions_folder(league_file: Path) -> Path:
    return league_file.with_suffix(ENTRIES_SUFFIX)


def submissions(league_file: Path) -> list[Submission]:
    index = submissions_folder(league_file) / _INDEX
    if not os.path.isfile(index):  # noqa: PTH113 - Path.is_file raises for a name that is too long
        return []
    place = Location(index)
    try:
        stored = json.loads(read_text(index, 1 << 20))
        if stored["format"] > FORMAT:  # whose other keys may be different
            cause = f"this has format {stored['format']}, and this release reads up to {FORMAT}"
            raise InputError(cause, "Upgrade powergrid-arena.", place)
        return [_submission(*e, place) for e in EntriesIndex.model_validate(stored).entries.items()]
    except ValidationError as error:
        first = error.errors()[0]
        flaw = first.get("ctx", {}).get("error", repr(first["loc"][-1]))
    except (ValueError, TypeError, LookupError, RecursionError) as error:
        flaw = error
    raise InputError(f"this file is damaged ({flaw})", "Restore it from a copy.", place)


def refuse_altered_copies(league_file: Path) -> None:
    """Refuses a frozen copy that was altered: as a new version, the bot would lose its games."""
    for entry in submissions(league_file):
        if alteration := frozen_copies.find_alteration(entry.source):
            raise InputError(
                f"the frozen copy of {quoted(entry.name)} is not as it was submitted: {alteration}",
                "Undo that, or submit the same bot again under that name, and its games still "
                "count. To enter a changed bot, submit it with --replace.",
                Location(entry.source),
            )


def list_files_of_copies(league_file: Path) -> None:
    """Gives each frozen copy the list of its files, which release 0.1.0 did not store."""
    for entry in submissions(league_file):
        with suppress(OSError):  # a league may be run from a read-only folder
            frozen_copies.list_files(entry.source)


def _submission(name: str, entry: IndexEntry, place: Location) -> Submission:
    # Owners are compared with those of the league file, whatever their case.
    owner = clean_name(entry.owner or "").casefold() or None
    return Submission(clean_name(name), place.file.parent / entry.version, owner, place)


def find_submission(league_file: Path, name: str) -> Submission | None:
    return next((s for s in submissions(league_file) if s.name.casefold() == name.casefold()), None)


def refuse_takeover(league_file: Path, name: str, version: str, *, replace: bool) -> None:
    earlier = find_submission(league_file, name)
    if earlier is not None and earlier.version != version and not replace:
        raise InputError(
            f"{quoted(earlier.name)} is already entered, as version {earlier.version}",
            "Add --replace to put this version in its place, or give another --name.",
        )


def enter(league_file: Path, row: record.Row, copy: Path, *, replace: bool) -> record.Row:
    """Enters the bot in `copy` as `row` says, and returns the row as it is then recorded.

    An earlier owner stays unless one is given.
    """
    assert row.version
    with _editing(league_file) as entries:
        refuse_takeover(league_file, row.name, row.version, replace=replace)
        home = submissions_folder(league_file) / row.version
        frozen_copies.keep(copy, home)
        if old := entries.get(row.name.casefold()):
            row = row.changed(name=old.name, owner=row.owner or old.owner, earlier=old.version)
        record.append(league_file, row)
        entries[row.name.casefold()] = Submission(row.name, home, row.owner, Location(home))
    return row


def withdraw(league_file: Path, name: str) -> None:
    with _editing(league_file) as entries:
        if old := entries.pop(name.casefold(), None):
            row = record.Row(kind="withdrawal", name=old.name, version=old.version, owner=old.owner)
            record.append(league_file, row)


@contextmanager
def _editing(league_file: Path) -> Iterator[dict[str, Submission]]:
    folder = submissions_folder(league_file)
    folder.mkdir(exist_ok=True)
    lock = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        entries = {entry.name.casefold(): entry for entry in submissions(league_file)}
        yield entries
        listed = {e.name: {"version": e.version, "owner": e.owner} for e in entries.values()}
        with (folder / ".index").open("w", encoding="utf-8") as file:
            json.dump({"format": FORMAT, "entries": listed}, file, indent=2, sort_keys=True)
            file.flush()
            os.fsync(file.fileno())
        (folder / ".index").replace(folder / _INDEX)
    finally:
        os.close(lock)
