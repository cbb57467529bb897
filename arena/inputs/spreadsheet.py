"""Writes CSV whose text a spreadsheet will not run as a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import TextIO

from arena.inputs.text import printable

# A spreadsheet would run these as formulas. An apostrophe in front prevents that.
_FORMULA = re.compile(r"'*[=+\-@]")


def write_csv(out: TextIO, headers: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(headers)
    writer.writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, str):
        return printable(f"'{value}" if _FORMULA.match(value) else value)
    return int(value) if isinstance(value, bool) else value


def unescaped(text: str) -> str:
    """A cell without the apostrophe that `write_csv` may have put in front."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
