"""Reads named columns from CSV as spreadsheets save it, and knows each row's line."""

import csv
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count, islice
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from arena.inputs.errors import InputError, Location
from arena.inputs.text import read_text
from arena.ratings import Ints

MAX_BYTES = 1 << 30

_TITLE_ROWS = 50
_CHUNK_CHARACTERS = 1 << 20
_CHUNK_ROWS = 500
_T = TypeVar("_T")


class Columns(NamedTuple):
    """A CSV file's columns, each as its distinct cells and an index into those for each row."""

    file: Path
    lines: Sequence[int]
    cells: dict[str, tuple[list[str], Ints]]

    def place(self, row: int | np.intp) -> Location:
        return Location(self.file, self.lines[int(row)])

    def parse(self, column: str, read: Callable[[str], _T]) -> tuple[list[_T], Ints]:
        """A column after `read`, whose errors get a line. A missing column has empty cells."""
        cells, index = self.cells.get(column) or ([""], np.zeros(len(self.lines), np.intp))
        values: list[_T] = []
        try:
            for cell in cells:
                values.append(read(cell.strip()))
        except InputError as error:
            place = self.place(np.argmax(index == len(values)))
            raise InputError(error.cause, error.fix, place) from None
        return values, index


def read_columns(file: Path, required: Sequence[str], optional: Sequence[str]) -> Columns:
    """Read the named columns, under the first header row that has all the `required` ones."""
    text = read_text(file, MAX_BYTES)
    delimiter, header_line, headers = _find_header(text, file, required)
    wanted = [column for column in (*required, *optional) if column in headers]
    for column in wanted:
        if headers.count(column) > 1:
            cause = f"there are two '{column}' columns"
            raise InputError(cause, "Remove one.", Location(file, header_line))

    lines = array("l")
    rows = _rows(text, delimiter, Location(file, header_line), headers, required[0], lines)
    numbers: list[dict[str, int]] = [defaultdict(count().__next__) for _ in wanted]
    indices = [array("l") for _ in wanted]
    while chunk := list(islice(rows, _CHUNK_ROWS)):
        for column, number, index in zip(wanted, numbers, indices, strict=True):
            cells = map(itemgetter(headers.index(column)), chunk)
            index.fromlist(list(map(number.__getitem__, cells)))
    columns = zip(map(list, numbers), (np.asarray(i, np.intp) for i in indices), strict=True)
    return Columns(file, lines, dict(zip(wanted, columns, strict=True)))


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


def _find_header(text: str, file: Path, required: Sequence[str]) -> tuple[str, int, list[str]]:
    nearest, nearest_line = list(required), 1
    for number, line in enumerate(text[:100_000].split("\n")[:_TITLE_ROWS], start=1):
        for delimiter in ",;\t|":
            headers = _headers(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
            missing = [column for column in required if column not in headers]
            if not missing:
                return delimiter, number, headers
            if len(missing) < len(nearest):
                nearest, nearest_line = missing, number
    cause = f"there is no header row with the columns {', '.join(required[:-1])} and {required[-1]}"
    fix = "Add one, or give a folder that 'arena run' wrote."
    if len(nearest) == 1:
        fix = f"This row lacks only '{nearest[0]}': give a column that name."
    raise InputError(cause, fix, Location(file, nearest_line))


def _headers(cells: Iterable[str]) -> list[str]:
    return [cell.strip("\ufeff \xa0\t").casefold() for cell in cells]
