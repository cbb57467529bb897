"""`arena export`, `arena replay` and `arena verify`."""

import sys
from pathlib import Path

from arena.inputs.text import counted
from arena.league.replay import ReplayError
from arena.league.results import Results, Row
from arena.league.verify import find_flaw
from arena.referee.match import rank_forfeits_last
from arena.reports.narration import Narrator
from arena.reports.spreadsheet import write_csv
from arena.reports.terminal import console, data_stream, say


def export(folder: Path) -> None:
    with Results.open(folder) as results:
        write_csv(data_stream(), Row._fields, results.rows())


def replay(folder: Path, reference: str) -> None:
    stderr = console(stderr=True)
    try:
        with Results.open(folder) as results:
            game = results.find(reference)
            title, stored = f"{results.season().name}, game {game}", results.game(game)
        narrator = Narrator(console(), stderr, title, [row.bot for row in stored.rows])
        result, rounds = stored.replay.play(stored.faults, narrator.watch)
    except ReplayError as error:
        say(stderr, f"Error: game {game} cannot be replayed: {error}.", "red")
        sys.exit(1)
    narrator.conclude(rank_forfeits_last(result, stored.faults), rounds)


def verify(folder: Path) -> None:
    out, failures = console(), 0
    with Results.open(folder) as results:
        games = results.game_ids()
        for game in games:
            flaw = find_flaw(results, game)
            if flaw is not None:
                failures += 1
                say(out, f"Game {game}: {flaw}.", "red")
    say(out, f"{counted(len(games), 'game')} replayed through the rules: {failures:,} failed.")
    sys.exit(1 if failures else 0)
