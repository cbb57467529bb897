"""A report as JSON, CSV and Markdown."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from arena.inputs.spreadsheet import write_csv
from arena.inputs.text import printable
from arena.presentation.sections import Bar, Section
from arena.standings.report import TABLES, Report
from arena.standings.rows import Clock

JSON_FORMAT = 1

_BAR_WIDTH = 21
# Markup anywhere; then the starts of lists and rules, and what would become a link or an emoji.
_MARKUP = re.compile(
    r"[\\`*_\[\]|~$#@]|^[-+](?![0-9]|$)|(?<=[0-9])[.)](?= )|(?<=www)\.|:(?=//|[\w+-]+:)",
    re.IGNORECASE,
)


def write_json(out: TextIO, report: Report, tables: Sequence[str]) -> None:
    """Write a report's tables as JSON, with one line for each row."""
    listed = {name: report.table(name) for name in tables}  # first, as they may add warnings
    encode = json.JSONEncoder(allow_nan=False).encode
    head = {
        "format": JSON_FORMAT,
        "title": report.title,
        "pin": report.pin and {"bot": report.pin[0], "elo": float(report.pin[1])},
        "unranked": report.unranked,
        "notes": report.notes,
        "warnings": report.warnings,
        **({"provisional": report.provisional} if report.placing else {}),
    }
    members = [f"{encode(key)}: {encode(value)}" for key, value in head.items()]
    for name, rows in listed.items():
        lines = ",\n    ".join(encode(dict(zip(TABLES[name], row, strict=True))) for row in rows)
        members.append(f"{encode(name)}: " + (f"[\n    {lines}\n  ]" if rows else "[]"))
    members.append(f'"clock": {encode(report.clock and report.clock._asdict())}')
    out.write("{\n  " + ",\n  ".join(members) + "\n}\n")


def write_table_csv(out: TextIO, report: Report, table: str) -> None:
    """Write one table as CSV. Each row ends with the clock, which has no other place to go."""
    headers = [*TABLES[table], *(f"clock_{field}" for field in Clock._fields)]
    clock = report.clock or [None] * len(Clock._fields)
    write_csv(out, headers, ([*row, *clock] for row in report.table(table)))


def write_markdown(out: TextIO, sections: Iterable[Section]) -> None:
    out.write("\n\n".join(block for section in sections for block in _blocks(section)) + "\n")


def _blocks(section: Section) -> Iterator[str]:
    if section.title:
        yield f"## {_literal(section.title)}"
    if section.headers:
        rule = [":--" if n in section.words else "--:" for n in range(len(section.headers))]
        body = (map(_cell, row) for row in section.rows)
        lines: list[Iterable[str]] = [map(_literal, section.headers), rule, *body]
        yield "\n".join(f"| {' | '.join(line)} |" for line in lines)
    if section.lines:
        yield "\n".join(
            "- " + "<br>".join(map(_literal, line.split("\n"))) for line in section.lines
        )
    yield from map(_literal, section.captions)


def _cell(cell: str | Bar) -> str:
    if isinstance(cell, Bar):
        return f"`{cell.drawn(_BAR_WIDTH).replace(' ', '.')}`"  # spaces would be collapsed
    return _literal(cell)


def _literal(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", printable(text).strip())
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
