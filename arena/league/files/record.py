"""The record of a league: every submission, and every later decision about an entry.

It is a file in the `.entries` folder with one line of JSON a row, and it is only ever added to.
"""

import fcntl
import json
import os
from datetime import UTC, datetime
from heapq import merge
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from arena.inputs.errors import InputError, Location
from arena.inputs.paths import ENTRIES_SUFFIX

FORMAT = 1


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class Row(BaseModel, frozen=True):
    kind: Literal["submission", "withdrawal", "activation", "disqualification", "reinstatement"]
    name: str
    time: AwareDatetime = Field(default_factory=now)
    source: str | None = None
    """A submission's path, or its repository's address without credentials."""
    commit: str | None = None
    version: str | None = None
    """The version that was submitted, activated or withdrawn, if its files could be read."""
    earlier: str | None = None
    """The version that the name stood for until an accepted submission or an activation."""
    owner: str | None = None
    verdict: Literal["accepted", "refused"] | None = None
    reason: str | None = None
    """Why a submission was refused, or why a ruling was made."""
    checked: bool | None = None
    """True if a refused submission failed its build or its games, as it would again."""
    late: bool = False
    """Whether the organiser overrode the deadline for it."""

    def changed(self, **fields: object) -> "Row":
        return self.model_copy(update=fields)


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


def record_file(league_file: Path) -> Path:
    return league_file.with_suffix(ENTRIES_SUFFIX) / "record.jsonl"


def read_record(league_file: Path) -> list[Row]:
    """The rows in the order in which they were added. A line that a crash cut short is not one."""
    file = record_file(league_file)
    if not os.path.isfile(file):  # noqa: PTH113 - Path.is_file raises for a name that is too long
        return []
    try:
        lines = file.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines()
    except OSError as error:
        cause = f"cannot read this file ({error.strerror})"
        raise InputError(cause, "Check its permissions.", Location(file)) from None
    rows = (_row(line, Location(file, number)) for number, line in enumerate(lines, start=1))
    return [row for row in rows if row]


class _Format(BaseModel):
    format: int


def _row(line: bytes, place: Location) -> Row | None:
    line = line.rstrip(b"\0")  # A power cut can leave zeros in place of what was written last.
    try:
        if (found := _Format.model_validate_json(line).format) > FORMAT:
            cause = f"this has format {found}, and this release reads up to {FORMAT}"
            raise InputError(cause, "Upgrade powergrid-arena.", place)
        return Row.model_validate_json(line)
    except ValidationError as error:
        if error.errors()[0]["msg"].startswith("Invalid JSON: EOF"):
            return None
    raise InputError("this line is damaged", "Restore it from a copy, or delete the line.", place)


def append(league_file: Path, row: Row) -> None:
    """Add a row, and wait until it is on the disk. Several commands may do so at once."""
    fields = {"format": FORMAT, **row.model_dump(mode="json", exclude_none=True)}
    (path := record_file(league_file)).parent.mkdir(exist_ok=True)
    with path.open("a+b") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        size = file.seek(0, os.SEEK_END)
        torn = size > 0 and os.pread(file.fileno(), 1, size - 1) != b"\n"
        file.write(b"\n" * torn + json.dumps(fields).encode() + b"\n")
        file.flush()
        os.fsync(file.fileno())


def read_rulings(league_file: Path) -> tuple[Row, ...]:
    """The disqualifications and reinstatements, oldest first."""
    rows = read_record(league_file)
    if league_file.is_symlink():  # Results know only the link's target, so may rule beside that.
        rows = list(merge(read_record(league_file.resolve()), rows, key=lambda row: row.time))
    return tuple(row for row in rows if row.kind in ("disqualification", "reinstatement"))


def disqualified(league_file: Path) -> dict[str, Row]:
    """The disqualifications that hold now, by case-folded name."""
    latest = {row.name.casefold(): row for row in read_rulings(league_file)}
    return {name: row for name, row in latest.items() if row.kind == "disqualification"}
