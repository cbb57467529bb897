"""Prints a league's entries and their record."""

from collections.abc import Sequence
from datetime import UTC

from rich.console import Console

from arena.inputs.text import counted
from arena.inputs.times import written
from arena.league.files.record import Line
from arena.league.spec import LeagueSpec
from arena.presentation.entries import details
from arena.terminal.console import paragraph, show_table


def show_entries(out: Console, league: LeagueSpec, lines: Sequence[Line]) -> None:
    zone = league.deadline.tzinfo if league.deadline else UTC
    rows = [
        (
            line.name or "?",
            f"{line.time.astimezone(zone):%Y-%m-%d %H:%M}" if line.time else "",
            line.version or "",
            line.status or "",
            details(line),
        )
        for line in lines
    ]
    playing = counted(sum(line.status == "active" for line in lines), "active bot")
    headers = ["Bot", "Time", "Version", "Status", "Source or reason"]
    # An id is there to be copied, so only the first and last columns may wrap.
    show_table(out, f"{league.name}: {playing}", headers, rows, [0, 1, 2, 3, 4], whole=[1, 2, 3])
    deadline = f" The deadline is {written(league.deadline)}." if league.deadline else ""
    paragraph(out, f"Times are in {zone}.{deadline}", "dim")
