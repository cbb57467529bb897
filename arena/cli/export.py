"""`arena export`."""

from pathlib import Path

from arena.inputs.spreadsheet import write_csv
from arena.standings.notes import damage_warnings
from arena.store.reader import Results, Row
from arena.terminal.console import console, data_stream, say


def export(folder: Path) -> None:
    with Results.open(folder) as results:
        for warning in damage_warnings(results):
            say(console(stderr=True), warning)
        write_csv(data_stream(), Row._fields, results.rows())
