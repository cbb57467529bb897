"""Reads the names that Moodle and Canvas give to the files of a class's download."""

import re
from typing import NamedTuple

_MOODLE = re.compile(
    r"(?P<student>.+?)_(?P<number>\d+)_assignsubmission_(?:file|(?P<text>[a-z]+))_?(?P<file>.*)"
)
_CANVAS = re.compile(
    r"(?P<student>.+?)(?P<late>[_-](?i:late))?_(?P<number>\d\d+)_\d\d+_(?P<file>.+)"
)
# Canvas adds "-1" to a file that is handed in again. In a data file's name, it may be meant.
_AGAIN = re.compile(r"-\d+(?=\.(py|ya?ml|txt|json|toml|xml|go|mod|sum|rs|ts|java|[ch]pp)$|$)")


class DownloadName(NamedTuple):
    student: str
    number: str
    """The site's own number for the student. Moodle gives a new one for each assignment."""
    file: str
    """The file's name as it was handed in. It is empty for the student's folder."""
    canvas: bool = False
    late: bool = False
    text: bool = False
    """Whether this is what the student typed into the site, and not a file that they handed in."""


def read_download_name(name: str) -> DownloadName | None:
    if found := _MOODLE.fullmatch(name):
        student, number, file = found.group("student", "number", "file")
        return DownloadName(student, number, file, text=bool(found["text"]))
    if found := _CANVAS.fullmatch(name):
        file = _AGAIN.sub("", found["file"])
        return DownloadName(found["student"], found["number"], file, True, bool(found["late"]))
    return None
