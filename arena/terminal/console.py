"""Consoles on which no text, whoever wrote it, acts as markup or as an escape sequence."""

import io
import locale
import sys
from collections.abc import Collection, Iterable
from itertools import groupby
from typing import TextIO

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from arena.inputs.text import printable

_ASCII_HEAD = box.Box(str(box.SIMPLE_HEAD).replace("\u2500", "-"), ascii=True)


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def file_console(file: TextIO) -> Console:
    """A console that writes plain lines of 80 columns."""
    return Console(
        file=file, width=80, force_terminal=False, markup=False, emoji=False, highlight=False
    )


def say(out: Console, message: str, style: str = "") -> None:
    """Print lines, which are wrapped only on a terminal."""
    text = Text("\n".join(map(printable, message.split("\n"))), style)
    out.print(text, soft_wrap=not out.is_terminal)


def paragraph(out: Console, message: str, style: str = "") -> None:
    """Print prose, which is wrapped even in a file."""
    for line in Text(shown(out, message), style).wrap(out, out.width):
        line.rstrip()
        out.print(line)


def shown(out: Console, text: str) -> str:
    """The text as it will appear, with escapes for what the locale lacks, so it can be measured."""
    return printable(text).encode(out.encoding, "backslashreplace").decode(out.encoding)


def draws_lines(out: Console) -> bool:
    """Whether the console can draw non-ASCII lines. Python writes UTF-8 even under LC_ALL=C."""
    return out.encoding.startswith("utf") and locale.getencoding().lower().startswith("utf")


def show_table(
    out: Console,
    title: str,
    headers: Iterable[str],
    rows: Iterable[Iterable[object]],
    words: Collection[int],
) -> None:
    """Print a table. The columns numbered in `words` hold text, which may wrap; others, figures."""
    lines = [[shown(out, str(cell)) for cell in row] for row in (headers, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    rule = box.SIMPLE_HEAD if draws_lines(out) else _ASCII_HEAD
    table = Table(box=rule, show_edge=False, pad_edge=False, collapse_padding=True)
    # Neighbouring figures share a cell, since rich's time grows with the cells.
    runs = [list(run) for _, run in groupby(range(len(widths)), lambda n: n if n in words else -1)]

    def joined(line: list[str], run: list[int]) -> Text:
        if run[0] in words:
            return Text(line[run[0]])
        return Text("  ".join(" " * (widths[n] - cell_len(line[n])) + line[n] for n in run))

    for run in runs:
        wraps = run[0] in words
        table.add_column(
            joined(lines[0], run), overflow="fold" if wraps else "ellipsis", no_wrap=not wraps
        )
    for line in lines[1:]:
        table.add_row(*(joined(line, run) for run in runs))
    paragraph(out, title, "bold")
    out.print(table)


def data_stream() -> TextIO:
    """Standard output for a file format, which is UTF-8 whatever the locale."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    return sys.stdout
