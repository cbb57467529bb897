"""`arena replay`, whose `--html` is also that of `arena play`."""

import json
import sys
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from arena.inputs.errors import InputError
from arena.matches.match import Fault, rank_forfeits_last
from arena.matches.replay import Replay, ReplayError
from arena.site.folder import write_page_file
from arena.store.game_lines import game_record
from arena.store.publishable import publishable_games
from arena.store.reader import Results
from arena.terminal.console import console, data_stream, say
from arena.terminal.narration import Narrator
from arena.terminal.position import show_position
from powergrid import GameRecord


def replay(
    folder: Path, reference: str, move: int | None, html: Path | None, *, as_json: bool
) -> None:
    if as_json and html is not None:
        raise InputError("a page is not JSON", "Give either --html or --format json.")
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
        elif as_json:
            print(json.dumps(_plain_data(game_record(stored), move)), file=data_stream())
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


def _plain_data(record: GameRecord, move: int | None) -> dict[str, object]:
    """The whole game, or the decision that followed this move."""
    if move is None:
        return record.to_dict()
    if not 0 <= move < len(record.moves):
        fix = f"Choose one from 0 to {len(record.moves) - 1}."
        raise InputError(f"in this game, no decision follows move {move}", fix)
    return next(islice(record.positions(), move, None)).to_dict()


def save_game(
    file: Path, title: str, names: list[str], replay: Replay, faults: Sequence[Fault], private: bool
) -> None:
    from arena.site.game_page import game_page  # Only this needs Jinja, which is slow to import.

    write_page_file(file, game_page(title, names, replay, faults, private=private))
    say(console(stderr=True), f"The game is in {file}: open it in a browser.")
    if private:
        caution = "The page holds what a bot printed before any fault, so read it before sharing."
        say(console(stderr=True), caution)
