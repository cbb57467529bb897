"""Writes CSV whose text a spreadsheet will not run as a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TextIO

from arena.inputs.text import printable

# A spreadsheet would run these as formulas. An apostrophe in front prevents that.
_FORMULA = re.compile(r"'*[=+\-@]")
# One that splits at the other delimiter would find a formula here, inside a cell.
_INNER_FORMULA = re.compile(r'(?<=[,;])(?="*[=+\-@])')
# A spreadsheet would take these for numbers or dates, and so change 007, 12E3, 3-4 or a long id.
_MISREAD = re.compile(r"(?!(0|[1-9]\d{0,10})([.,]\d+)?$)\d[\d./:Ee-]{1,200}", re.ASCII)


def write_csv(out: TextIO, headers: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """Write CSV that scripts can read."""
    writer = csv.writer(out, lineterminator="\n")
    writer.writerows(map(_cell, row) for row in chain([headers], rows))


def write_spreadsheet(
    out: TextIO, headers: Sequence[str], rows: Iterable[Iterable[object]], delimiter: str
) -> None:
    """Write CSV that a spreadsheet shows as it was given. Excel needs the mark to read UTF-8."""
    out.write("\ufeff")
    csv.writer(out, delimiter=delimiter).writerow(map(_kept_as_text, headers))
    # Quotes keep a cell whole in a spreadsheet that splits at both commas and semicolons.
    writer = csv.writer(out, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_kept_as_text, row) for row in rows)


def _kept_as_text(value: object) -> object:
    if not isinstance(value, str):
        return _cell(value)
    return f'="{value}"' if _MISREAD.fullmatch(value) else _cell(_INNER_FORMULA.sub("'", value))


def _cell(value: object) -> object:
    if isinstance(value, str):
        return printable(f"'{value}" if _FORMULA.match(value) else value)
    return int(value) if isinstance(value, bool) else value


def unescaped(text: str) -> str:
    """A cell without the apostrophe that `write_csv` may have put in front."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
