"""`arena entries`."""

from arena.league.files.history import listing
from arena.league.files.league_file import find_league, read_league
from arena.presentation.entries import write_entries_csv, write_entries_json
from arena.terminal.console import console, data_stream
from arena.terminal.entries import show_entries


def entries(reference: str, layout: str) -> None:
    league = read_league(file := find_league(reference), complete=False)
    lines = listing(file, league)
    if layout == "json":
        write_entries_json(data_stream(), league, lines)
    elif layout == "csv":
        write_entries_csv(data_stream(), lines)
    else:
        show_entries(console(), league, lines)
