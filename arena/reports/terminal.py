"""Consoles on which no text, whoever wrote it, acts as markup or as an escape."""

import io
import sys
from collections.abc import Collection, Iterable
from typing import TextIO

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from arena.inputs.text import printable


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def say(out: Console, message: str, style: str = "") -> None:
    """Print lines, which are wrapped only on a terminal."""
    text = Text("\n".join(map(printable, message.split("\n"))), style)
    out.print(text, soft_wrap=not out.is_terminal)


def show_table(
    out: Console,
    title: str,
    headers: Iterable[str],
    rows: Iterable[Iterable[object]],
    words: Collection[int],
) -> None:
    """The columns numbered in `words` hold text, which may wrap. The rest hold figures."""
    columns = (
        Column(Text(printable(header)), overflow="fold")
        if number in words
        else Column(Text(printable(header)), justify="right", no_wrap=True)
        for number, header in enumerate(headers)
    )
    table = Table(
        *columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True
    )
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    say(out, printable(title), "bold")
    out.print(table)


def data_stream() -> TextIO:
    """Standard output for a file format, which is UTF-8 whatever the locale."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    return sys.stdout
