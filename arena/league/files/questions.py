"""The questions that imports have asked, and that the organiser has yet to answer."""

import os
from pathlib import Path

from pydantic import BaseModel, ValidationError

from arena.inputs.errors import InputError, Location
from arena.inputs.paths import ENTRIES_SUFFIX
from arena.inputs.text import read_text

FORMAT = 1

Questions = dict[str, list[str]]
"""The teams that each submission could be from, by the submission's number or name."""


class _Stored(BaseModel):
    format: int
    questions: Questions = {}


def read_questions(league_file: Path) -> Questions:
    if not (file := _file(league_file)).is_file():
        return {}
    try:
        stored = _Stored.model_validate_json(read_text(file, 1 << 20))
    except ValidationError:
        fix = "Delete it, and import again."
        raise InputError("this file is damaged", fix, Location(file)) from None
    if stored.format > FORMAT:
        cause = f"this has format {stored.format}, and this release reads up to {FORMAT}"
        raise InputError(cause, "Upgrade powergrid-arena.", Location(file))
    return stored.questions


def write_questions(league_file: Path, questions: Questions) -> None:
    (file := _file(league_file)).parent.mkdir(exist_ok=True)
    new = file.with_name(f".{file.name}.{os.getpid()}")
    new.write_text(_Stored(format=FORMAT, questions=questions).model_dump_json(), "utf-8")
    new.replace(file)


def _file(league_file: Path) -> Path:
    return league_file.with_suffix(ENTRIES_SUFFIX) / "questions.json"
