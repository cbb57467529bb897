"""`arena export`."""

import json
import sys
from pathlib import Path

from arena.inputs.spreadsheet import write_csv
from arena.matches.replay import ReplayError
from arena.standings.notes import damage_warnings
from arena.store.game_lines import game_line
from arena.store.reader import Results, Row
from arena.terminal.console import console, data_stream, say


def export(folder: Path, *, whole_games: bool) -> None:
    with Results.open(folder) as results:
        for warning in damage_warnings(results):
            say(console(stderr=True), warning)
        if not whole_games:
            write_csv(data_stream(), Row._fields, results.rows())
        elif not _write_games(results):
            sys.exit(1)


def _write_games(results: Results) -> bool:
    """Returns whether every game could be read."""
    out, complete = data_stream(), True
    for game in dict.fromkeys(row.game for row in results.rows()):
        try:
            print(json.dumps(game_line(results.game(game)), separators=(",", ":")), file=out)
        except ReplayError as error:
            say(console(stderr=True), f"Game {game} is left out: {error}.", "red")
            complete = False
    return complete
