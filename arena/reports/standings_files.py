"""Standings as JSON, CSV and Markdown."""

import json
import re
from collections.abc import Sequence
from typing import TextIO

from arena.inputs.text import printable
from arena.reports.spreadsheet import write_csv
from arena.reports.standings import Standing
from arena.reports.standings_tables import footnotes, main_table, split_groups

JSON_FORMAT = 1


def write_json(out: TextIO, rows: Sequence[Standing], not_admitted: dict[str, str]) -> None:
    data = {
        "format": JSON_FORMAT,
        "bots": [row._asdict() for row in rows],
        "not_admitted": [{"bot": bot, "reason": reason} for bot, reason in not_admitted.items()],
    }
    out.write(json.dumps(data, indent=2, allow_nan=False) + "\n")


def write_standings_csv(out: TextIO, rows: Sequence[Standing]) -> None:
    write_csv(out, Standing._fields, rows)


def write_markdown(out: TextIO, title: str, rows: Sequence[Standing]) -> None:
    blocks = []
    for heading, members in split_groups(rows, title):
        headers, cells = main_table(members)
        rule = [":--" if header == "Bot" else "--:" for header in headers]
        body = [[_literal(cell.strip()) for cell in row] for row in cells]
        blocks.append(f"## {_literal(heading)}")
        blocks.append("\n".join(f"| {' | '.join(line)} |" for line in (headers, rule, *body)))
    out.write("\n\n".join([*blocks, *map(_literal, footnotes(rows))]) + "\n")


def _literal(text: str) -> str:
    escaped = re.sub(r"[\\`*_\[\]|~$#@]", r"\\\g<0>", printable(text))
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
