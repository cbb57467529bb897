"""Reads the rows of CSV as spreadsheets save it, and knows each row's line."""

import csv
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from arena.inputs.errors import InputError, Location
from arena.inputs.text import read_text

MAX_BYTES = 1 << 30

_TITLE_ROWS = 50
_CHUNK_CHARACTERS = 1 << 20
_PADDING = "\ufeff \xa0\t"


class Rows(NamedTuple):
    header: Location
    titles: list[str]
    """The header's cells, as they are written."""
    rows: Iterator[list[str]]
    lines: Sequence[int]
    """The line of each row that has been read so far."""

    def position(self, column: str) -> int | None:
        """Where the column of this name is, in any case. Raises `InputError` if there are two."""
        headers, column = _headers(self.titles), column.casefold()
        if headers.count(column) > 1:
            raise InputError(f"there are two '{column}' columns", "Remove one.", self.header)
        return headers.index(column) if column in headers else None


def read_rows(file: Path, required: Sequence[str], fix: str) -> Rows:
    """The rows under the first header with all the `required` columns. `fix` is for lack of one."""
    text, lines = read_text(file, MAX_BYTES), array("l")
    delimiter, line, titles = _find_header(text, file, required, fix)
    header = Location(file, line)
    return Rows(
        header, titles, _rows(text, delimiter, header, _headers(titles), required[0], lines), lines
    )


def _rows(
    text: str, delimiter: str, header: Location, headers: list[str], key: str, lines: "array[int]"
) -> Iterator[list[str]]:
    """The rows with anything in them, as wide as the header. Adds the line of each to `lines`."""
    above, width, key_column = header.line or 0, len(headers), headers.index(key)
    below = islice(chain.from_iterable(_lines(text)), above, None)
    reader = csv.reader(below, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = above + 1  # where the next row begins
    try:
        for row in reader:
            if len(row) != width:
                if "".join(row[width:]).strip():
                    raise InputError(
                        f"the row has {len(row)} cells, and the header {width}",
                        f"Put quotes around a name that holds {delimiter!r}.",
                        Location(header.file, line),
                    )
                row = (row + [""] * width)[:width]
            first = row[key_column].strip()
            repeated_header = first[-len(key) :].lower() == key and _headers(row) == headers
            if (first or "".join(row).strip()) and not repeated_header:
                lines.append(line)
                yield row
            line = above + reader.line_num + 1
    except csv.Error as error:
        place = Location(header.file, line)
        raise InputError(f"this is not valid CSV ({error})", "Check its quotes.", place) from None


def _lines(text: str) -> Iterator[list[str]]:
    """The text's lines, a chunk at a time: `io.StringIO` would take four bytes a character."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _CHUNK_CHARACTERS) + 1 or len(text)
        yield [f"{line}\n" for line in text[start:end].removesuffix("\n").split("\n")]
        start = end


def _find_header(
    text: str, file: Path, required: Sequence[str], fix: str
) -> tuple[str, int, list[str]]:
    nearest, nearest_line = list(required), 1
    for number, line in enumerate(text[:100_000].split("\n")[:_TITLE_ROWS], start=1):
        for delimiter in ",;\t|":
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            headers = _headers(cells)
            missing = [column for column in required if column not in headers]
            if not missing:
                return delimiter, number, [cell.strip(_PADDING) for cell in cells]
            if len(missing) < len(nearest):
                nearest, nearest_line = missing, number
    *others, last = required
    columns = f"the columns {', '.join(others)} and {last}" if others else f"a '{last}' column"
    if others and len(nearest) == 1:
        fix = f"This row lacks only '{nearest[0]}': give a column that name."
    raise InputError(f"there is no header row with {columns}", fix, Location(file, nearest_line))


def _headers(cells: Iterable[str]) -> list[str]:
    return [cell.strip(_PADDING).casefold() for cell in cells]
