"""Consoles on which no text, whoever wrote it, acts as markup or as an escape."""

import io
import locale
import sys
from collections.abc import Collection, Iterable
from typing import TextIO

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from arena.inputs.text import printable

_ASCII_HEAD = box.Box(str(box.SIMPLE_HEAD).replace("\u2500", "-"), ascii=True)


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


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
    """The text as it will appear, with escapes for what the locale lacks, to be measured."""
    return printable(text).encode(out.encoding, "backslashreplace").decode(out.encoding)


def draws_lines(out: Console) -> bool:
    """Whether there is more than ASCII to draw with. Python writes UTF-8 even under LC_ALL=C."""
    return out.encoding.startswith("utf") and locale.getencoding().lower().startswith("utf")


def show_table(
    out: Console,
    title: str,
    headers: Iterable[str],
    rows: Iterable[Iterable[object]],
    words: Collection[int],
) -> None:
    """The columns numbered in `words` hold text, which may wrap. The rest hold figures."""
    columns = (
        Column(Text(shown(out, header)), overflow="fold")
        if number in words
        else Column(Text(shown(out, header)), justify="right", no_wrap=True)
        for number, header in enumerate(headers)
    )
    rule = box.SIMPLE_HEAD if draws_lines(out) else _ASCII_HEAD
    table = Table(*columns, box=rule, show_edge=False, pad_edge=False, collapse_padding=True)
    for row in rows:
        table.add_row(*(Text(shown(out, str(cell))) for cell in row))
    paragraph(out, title, "bold")
    out.print(table)


def data_stream() -> TextIO:
    """Standard output for a file format, which is UTF-8 whatever the locale."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    return sys.stdout
