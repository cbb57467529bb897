"""`arena export`, `arena replay` and `arena verify`."""

import sys
from pathlib import Path

from arena.inputs.errors import InputError
from arena.inputs.spreadsheet import write_csv
from arena.inputs.text import counted
from arena.matches.match import rank_forfeits_last
from arena.matches.replay import ReplayError
from arena.standings.notes import damage_warnings
from arena.store.errors import Problem
from arena.store.publishable import publishable_games
from arena.store.reader import Results, Row
from arena.store.verify import find_flaws
from arena.terminal.console import console, data_stream, say
from arena.terminal.narration import Narrator
from arena.terminal.position import show_position


def export(folder: Path) -> None:
    with Results.open(folder) as results:
        for warning in damage_warnings(results):
            say(console(stderr=True), warning)
        write_csv(data_stream(), Row._fields, results.rows())


def replay(folder: Path, reference: str, move: int | None, html: Path | None) -> None:
    if move is not None and html is not None:
        fix = f"Leave out --move, and add #move={move} to the page's address."
        raise InputError("a page holds the whole game", fix)
    stderr = console(stderr=True)
    try:
        with Results.open(folder, briefly=True) as results:
            game = results.find(reference)
            title, stored = f"{results.summary().name}, game {game}", results.game(game)
            held = html is not None and game not in publishable_games(results)
        names = [row.bot for row in stored.rows]
        if html is not None:
            from arena.cli.website import save_game

            save_game(html, title, names, stored.replay, stored.faults, private=False)
            if held:
                say(stderr, "Warning: its deal may be played again, so keep it from bot authors.")
        elif move is not None:
            show_position(console(), title, stored, move)
        else:
            narrator = Narrator(console(), stderr, title, names)
            result, rounds = stored.replay.play(stored.faults, narrator.watch)
            narrator.conclude(rank_forfeits_last(result, stored.faults), rounds)
            if stored.worker is not None:
                say(console(), f"Played on worker {stored.worker}.", "dim")
    except ReplayError as error:
        say(stderr, f"Error: game {game} cannot be replayed: {error}.", "red")
        sys.exit(1)


def verify(folder: Path) -> None:
    out, flaws = console(), []
    with Results.open(folder) as results:
        for flaw in find_flaws(results):
            flaws.append(flaw)
            say(out, f"{str(flaw)[0].upper()}{str(flaw)[1:]}.", "red")
        games = set(results.game_ids())
    if all(flaw.game in games for flaw in flaws):
        say(
            out, f"{counted(len(games), 'game')} replayed through the rules: {len(flaws):,} failed."
        )
    else:
        say(out, str(Problem.DAMAGED.error(folder, f"{counted(len(flaws), 'flaw')}, listed above")))
    sys.exit(1 if flaws else 0)
