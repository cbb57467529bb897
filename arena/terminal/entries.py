"""Prints a league's entries and their record."""

from collections.abc import Sequence
from datetime import UTC
from itertools import groupby

from rich.console import Console

from arena.inputs.text import counted, printable
from arena.inputs.times import written
from arena.league.files.record import Line
from arena.league.spec import LeagueSpec
from arena.presentation.entries import details
from arena.terminal.console import paragraph, say


def show_entries(out: Console, league: LeagueSpec, lines: Sequence[Line]) -> None:
    zone = league.deadline.tzinfo if league.deadline else UTC
    playing = counted(sum(line.status == "active" for line in lines), "active bot")
    paragraph(out, f"{league.name}: {playing}", "bold")
    # Sources and reasons are too long for a table's column, so each has a line to itself.
    for name, own in groupby(lines, lambda line: line.name):
        say(out, f"\n{name or '?'}", "bold")
        for line in own:
            time = f"{line.time.astimezone(zone):%Y-%m-%d %H:%M}" if line.time else None
            if facts := "  ".join(filter(None, [time, line.version, line.status])):
                say(out, f"  {facts}")
            say(out, f"    {printable(details(line))}", "dim")
    out.print()
    deadline = f" The deadline is {written(league.deadline)}." if league.deadline else ""
    paragraph(out, f"Times are in {zone}.{deadline}", "dim")
