"""Reads a YAML file into `Value`s, within limits that make a hostile file harmless."""

import re
from collections.abc import Iterator
from pathlib import Path

import yaml

from arena.inputs.errors import InputError, Location
from arena.inputs.text import read_text
from arena.inputs.values import Value

MAX_BYTES = 256 << 10
MAX_VALUES = 20_000  # counting each use of an alias in full
MAX_DEPTH = 20

_CHARACTERS_PER_VALUE = 32  # long text counts as several values
_BACKSLASH_FIX = "Use forward slashes or single quotes: in double quotes, a backslash is an escape."


def read_yaml(path: Path, shown_as: Path | None = None) -> Value:
    file = shown_as or path
    text = read_text(path, MAX_BYTES, file)
    # Text pasted from a web page or a word processor has these in place of spaces, or between them.
    text = re.sub("[\xa0\u202f]", " ", text).replace("\u200b", "")
    # YAML forbids tabs even where they cannot be mistaken for indentation.
    text = re.sub(r"(?<=[:,-])\t+|(?<!\t)\t+(?=#)", " ", text)
    text = "\n".join(line.rstrip(" \t") for line in text.split("\n"))
    try:
        return _Composer(file, yaml.parse(text, Loader=yaml.BaseLoader)).document()
    except yaml.reader.ReaderError as error:
        place = Location(file, text.count("\n", 0, error.position) + 1)
        cause = f"there is a control character (U+{error.character:04X})"
        raise InputError(cause, "Delete it, or type the line again.", place) from None
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, file, text.split("\n")) from None
    except (ValueError, OverflowError):  # PyYAML's answer to an escape past the end of Unicode
        line = text.count("\n", 0, max(0, text.find("\\U"))) + 1
        raise InputError(
            "an escape is out of range", _BACKSLASH_FIX, Location(file, line)
        ) from None


class _Composer:
    def __init__(self, file: Path, events: Iterator[yaml.Event]) -> None:
        self._file = file
        self._events = events
        self._anchors: dict[str, tuple[Value, int]] = {}
        self._count = 0

    def document(self) -> Value:
        roots = [
            self._value(next(self._events), depth=0)
            for event in self._events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        roots = [root for root in roots if root.content is not None]
        if len(roots) > 1:
            raise roots[1].error("a second YAML document starts here", "Remove the '---' above it.")
        return roots[0] if roots else Value(None, Location(self._file, 1))

    def _value(self, event: yaml.Event, depth: int) -> Value:
        assert isinstance(event, yaml.NodeEvent) and event.start_mark is not None
        place = Location(self._file, event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                cause = (
                    f"'*{event.anchor}' is read as an alias, and no '&{event.anchor}' precedes it"
                )
                raise InputError(cause, "If it is text, put it in quotes.", place)
            value, size = self._anchors[event.anchor]
            self._grow(size, place)
            return value
        if depth > MAX_DEPTH:
            raise InputError(f"values are nested over {MAX_DEPTH} deep", "Flatten them.", place)
        tag = getattr(event, "tag", None)
        if tag is not None and not re.fullmatch(r"tag:yaml\.org,2002:[a-z]+", tag):
            cause = "a value that starts with '!' is read as a YAML tag"
            raise InputError(cause, "If it is text, put it in quotes.", place)
        before = self._count
        self._grow(1, place)
        if isinstance(event, yaml.ScalarEvent):
            text = _scalar(event.value, place)
            self._grow(len(text) // _CHARACTERS_PER_VALUE, place)
            value = Value(None if not event.style and text in ("", "~") else text, place)
        else:
            members = []
            while not isinstance(inner := next(self._events), yaml.CollectionEndEvent):
                members.append(self._value(inner, depth + 1))
            is_mapping = isinstance(event, yaml.MappingStartEvent)
            value = Value(_pairs(members) if is_mapping else members, place)
        if event.anchor is not None:
            self._anchors[event.anchor] = value, self._count - before
        return value

    def _grow(self, size: int, place: Location) -> None:
        self._count += size
        if self._count > MAX_VALUES:
            cause = (
                f"with its aliases expanded, the file is over the limit of {MAX_VALUES:,} values"
            )
            raise InputError(cause, "Use fewer aliases or entries.", place)


def _scalar(text: str, place: Location) -> str:
    """A scalar's text with surrogate pairs joined, since JSON spells an emoji as two escapes."""
    try:
        return text.encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeError:
        raise InputError("an escape stands for no character", _BACKSLASH_FIX, place) from None


def _pairs(members: list[Value]) -> tuple[tuple[Value, Value], ...]:
    """A mapping's pairs, with those of any `<<` merged in behind its own."""
    own, merged = [], list[tuple[Value, Value]]()
    for key, value in zip(members[::2], members[1::2], strict=True):
        if key.content != "<<":
            own.append((key, value))
            continue
        for source in value.items():
            if not isinstance(source.content, tuple):
                raise key.error("'<<' merges only 'key: value' pairs", "Remove it.")
            merged.extend(source.content)
    taken = {key.content for key, _ in own if isinstance(key.content, str)}
    for key, value in merged:
        if isinstance(key.content, str) and key.content not in taken:
            taken.add(key.content)
            own.append((key, value))
    return tuple(own)


def _syntax_error(error: yaml.MarkedYAMLError, file: Path, lines: list[str]) -> InputError:
    problem, context = error.problem or "", error.context or ""
    # Something left open is noticed later than the line that needs fixing.
    left_open = re.search("flow (sequence|mapping)|quoted scalar|simple key", context)
    no_comma = re.search(r"expected ',' .* got '[\[{]'", problem)
    mark = error.context_mark if left_open and not no_comma else error.problem_mark
    number = min(mark.line if mark else 0, len(lines) - 1)
    if "'\\t'" in problem:
        fix = "Indent with spaces, not tabs."
    elif lines[number].startswith("```"):
        fix = "Remove the ``` lines, which are Markdown."
    elif "escape" in problem:
        number = error.problem_mark.line if error.problem_mark else number
        fix = _BACKSLASH_FIX
    elif "alias" in context or "cannot start any token" in problem:
        fix = "Put a value that starts with a symbol in quotes."
    elif "simple key" in context:
        fix = "Write 'key: value', with a space after the colon, or '- entry' in a list."
    elif no_comma:
        fix = "Put a comma between entries."
    elif left_open:
        fix = "Close the bracket or quote that opens on this line, and put commas between entries."
    elif "mapping values" in problem and number and re.match(r"\s*\w+:\S", lines[number - 1]):
        number -= 1
        fix = "Put a space after the colon."
    else:
        fix = "Check the indentation, and put a value in quotes if it holds ': '."
    return InputError(f"this is not valid YAML ({problem})", fix, Location(file, number + 1))
