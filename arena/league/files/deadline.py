"""A deadline that the organiser has moved on the server, which is kept beside the entries."""

import os
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, BaseModel, ValidationError

from arena.inputs.errors import InputError, Location
from arena.inputs.paths import ENTRIES_SUFFIX
from arena.inputs.text import read_text


class _Moved(BaseModel):
    format: Literal[1] = 1
    written: AwareDatetime | None
    """The deadline in the league file at the time. Once that is edited, the file decides again."""
    moved: AwareDatetime


def present_deadline(league_file: Path, written: datetime | None) -> datetime | None:
    """The deadline that holds in a league whose file has this one."""
    if not os.path.isfile(file := _file(league_file)):  # noqa: PTH113 - its name may be too long
        return written
    try:
        found = _Moved.model_validate_json(read_text(file, 1 << 10))
    except ValidationError:
        cause, fix = "this file is damaged", "Delete it, and the league file's deadline holds."
        raise InputError(cause, fix, Location(file)) from None
    if found.written != written:
        return written
    return found.moved.astimezone(written.tzinfo) if written else found.moved


def move_deadline(league_file: Path, written: datetime | None, moved: datetime) -> None:
    (file := _file(league_file)).parent.mkdir(exist_ok=True)
    with (new := file.with_name(".deadline")).open("w", encoding="utf-8") as opened:
        opened.write(_Moved(written=written, moved=moved).model_dump_json())
        opened.flush()
        os.fsync(opened.fileno())
    new.replace(file)


def _file(league_file: Path) -> Path:
    return league_file.with_suffix(ENTRIES_SUFFIX) / "deadline.json"
