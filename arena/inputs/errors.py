"""The one kind of error that a user's mistake raises."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple


class Location(NamedTuple):
    """A file, and the line in it if that is known."""

    file: Path
    line: int | None = None

    def __str__(self) -> str:
        return _storable(f"{self.file}" + ("" if self.line is None else f", line {self.line}"))


class InputError(Exception):
    """A user's mistake, with its place, its cause and its fix. The command exits with status 2."""

    def __init__(self, cause: str, fix: str, place: Location | None = None) -> None:
        super().__init__(cause, fix, place)
        self.cause, self.fix, self.place = _storable(cause), _storable(fix), place

    def __str__(self) -> str:
        where = "" if self.place is None else f"{self.place}: "
        return f"{where}{self.cause}. {self.fix}"


def _storable(text: str) -> str:
    """The text with lone surrogates spelled out. Escapes and non-UTF-8 file names can hold them."""
    return text.encode(errors="backslashreplace").decode()


def quoted(text: str) -> str:
    """A user's text as a message shows it."""
    return f"'{text}'" if len(text) <= 80 else f"'{text[:77]}...'"


def suggest(word: str, choices: Iterable[str], what: str) -> str:
    """A fix that names the nearest of `choices`, if any is near, and then lists them as `what`."""
    listed = list(choices)
    nearest = get_close_matches(word[:80].casefold(), listed, n=1, cutoff=0.5)
    nearest = [choice for choice in listed if choice.startswith(f"{word}.")] or nearest
    more = " and others" if len(listed) > 12 else ""
    guess = f"Did you mean '{nearest[0]}'? " if nearest else ""
    return f"{guess}The {what} are {', '.join(listed[:12])}{more}."
