"""Consoles on which no text, whoever wrote it, acts as markup or as an escape."""

import io
import sys
from collections.abc import Iterable
from typing import TextIO

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from arena.inputs.text import printable


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def say(out: Console, message: str, style: str = "") -> None:
    """Print lines that the terminal wraps, so that paths and commands can be copied whole."""
    out.print(Text("\n".join(map(printable, message.split("\n"))), style), soft_wrap=True)


def table(
    title: str, headers: Iterable[str], rows: Iterable[Iterable[object]], words: Iterable[int] = ()
) -> Table:
    """The columns numbered in `words` hold text, which may wrap. The rest hold figures."""
    wrapping = set(words)
    columns = (
        Column(Text(printable(header)), overflow="fold")
        if number in wrapping
        else Column(Text(printable(header)), justify="right", no_wrap=True)
        for number, header in enumerate(headers)
    )
    result = Table(
        *columns,
        title=Text(printable(title), "bold"),
        title_justify="left",
        min_width=min(len(title), 78),
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
    )
    for row in rows:
        result.add_row(*(Text(printable(str(cell))) for cell in row))
    return result


def data_stream() -> TextIO:
    """Standard output for a file format, which is UTF-8 whatever the locale."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    return sys.stdout
