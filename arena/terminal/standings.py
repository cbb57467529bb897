"""A report's sections on a terminal of any width, in any locale."""

from collections.abc import Iterable, Iterator

from rich.cells import cell_len
from rich.console import Console

from arena.presentation.sections import Bar, Section
from arena.terminal.console import draws_lines, paragraph, show_table, shown

_FULL_WIDTH = 80
_GAP = 2  # between columns
_BAR_WIDTHS = range(11, 32)
_NAME_WIDTH = 24  # beyond which a name wraps, if the figures need the room


def show_sections(out: Console, sections: Iterable[Section]) -> None:
    for number, section in enumerate(sections):
        if number:
            out.print()
        if section.headers:
            _show_blocks(out, section)
        elif section.title:
            paragraph(out, section.title, "bold")
        for statement in section.lines:
            for line in statement.split("\n"):
                paragraph(out, line)
        for caption in section.captions:
            paragraph(out, caption, "dim")


def _show_blocks(out: Console, section: Section) -> None:
    widths = [
        max(cell_len(shown(out, cell)) for cell in set(column) if isinstance(cell, str))
        for column in zip(section.headers, *section.rows, strict=True)
    ]
    spare = out.width - sum(widths) - _GAP * (len(widths) - 1)
    bar_width = min(max(spare, _BAR_WIDTHS[0]), _BAR_WIDTHS[-1])
    if out.width < _FULL_WIDTH and spare < bar_width:
        bar_width = 0  # the figures matter more
    strokes = "\u2500\u25cf" if draws_lines(out) else "-o"
    rows = [
        [
            cell.drawn(bar_width, strokes)[:bar_width] if isinstance(cell, Bar) else cell
            for cell in row
        ]
        for row in section.rows
    ]
    for number, columns in enumerate(_blocks(widths, section.keys, out.width)):
        if number:
            out.print()
        show_table(
            out,
            f"{section.title}, continued" if number else section.title,
            [section.headers[column] for column in columns],
            ([row[column] for column in columns] for row in rows),
            section.words,
        )


def _blocks(widths: list[int], keys: int, room: int) -> Iterator[list[int]]:
    """The numbers of as many columns at a time as fit, each time after the first `keys`."""
    room -= sum(min(width, _NAME_WIDTH) + _GAP for width in widths[:keys]) - _GAP
    block: list[int] = []
    for column in range(keys, len(widths)):
        if keys and block and sum(widths[n] + _GAP for n in [*block, column]) > room:
            yield [*range(keys), *block]
            block = []
        block.append(column)
    yield [*range(keys), *block]
