"""Reads named columns from CSV as spreadsheets save it, and knows each row's line."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count, islice
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from arena.inputs.csv_rows import read_rows
from arena.inputs.errors import InputError, Location
from arena.ratings import Ints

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
    table = read_rows(file, required, "Add one, or give a folder that 'arena run' wrote.")
    wanted = {c: at for c in (*required, *optional) if (at := table.position(c)) is not None}
    numbers: list[dict[str, int]] = [defaultdict(count().__next__) for _ in wanted]
    indices = [array("l") for _ in wanted]
    while chunk := list(islice(table.rows, _CHUNK_ROWS)):
        for position, number, index in zip(wanted.values(), numbers, indices, strict=True):
            cells = map(itemgetter(position), chunk)
            index.fromlist(list(map(number.__getitem__, cells)))
    columns = zip(map(list, numbers), (np.asarray(i, np.intp) for i in indices), strict=True)
    return Columns(file, table.lines, dict(zip(wanted, columns, strict=True)))
