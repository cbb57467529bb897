"""`arena replay`, whose `--html` is also that of `arena play`."""

import sys
from collections.abc import Sequence
from pathlib import Path

from arena.inputs.errors import InputError
from arena.matches.match import Fault, rank_forfeits_last
from arena.matches.replay import Replay, ReplayError
from arena.site.folder import write_page_file
from arena.store.publishable import publishable_games
from arena.store.reader import Results
from arena.terminal.console import console, say
from arena.terminal.narration import Narrator
from arena.terminal.position import show_position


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


def save_game(
    file: Path, title: str, names: list[str], replay: Replay, faults: Sequence[Fault], private: bool
) -> None:
    from arena.site.game_page import game_page  # Only this needs Jinja, which is slow to import.

    write_page_file(file, game_page(title, names, replay, faults, private=private))
    say(console(stderr=True), f"The game is in {file}: open it in a browser.")
    if private:
        caution = "The page holds what a bot printed before any fault, so read it before sharing."
        say(console(stderr=True), caution)
