"""`arena gradebook`."""

from pathlib import Path

from arena.inputs.spreadsheet import write_csv, write_spreadsheet
from arena.league.gradebook import gradebook
from arena.standings.notes import damage_warnings
from arena.store.reader import Results
from arena.terminal.console import console, data_stream, say
from arena.terminal.gradebook import table, warnings


def show(folder: Path, delimiter: str | None) -> None:
    """Print it for a spreadsheet that splits cells at `delimiter`, or else for a script."""
    with Results.open(folder) as results:
        book, damage = gradebook(results), list(damage_warnings(results))
    if delimiter is None:
        write_csv(data_stream(), *table(book))
    else:
        write_spreadsheet(data_stream(), *table(book), delimiter)
    for warning in (*damage, *(f"Warning: {warning}" for warning in warnings(book))):
        say(console(stderr=True), warning)
