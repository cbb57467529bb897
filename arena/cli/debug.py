"""`arena debug` and `arena logs`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from arena.authoring.debug import Decision, ask_bot, find_decision, find_played_version, seat_of
from arena.cli.session import open_session, run_job
from arena.matches.replay import ReplayError
from arena.store.reader import Results
from arena.terminal import debug as terminal
from arena.terminal.console import console, say


def find(folder: Path, reference: str, bot: str | None, number: int | None) -> Decision:
    with _opened(folder, reference) as (results, game):
        return find_decision(results, game, bot, number)


def debug(decision: Decision, other: str | None, league: str | None, isolation: str | None) -> None:
    session, out = open_session(league, isolation), console()
    source = None if other is None else session.find_bot_or_address(other)
    terminal.show_decision(out, decision)
    if not decision.launched:
        return
    if not (source := source or run_job(partial(find_played_version, decision))):
        terminal.show_version_missing(out, decision)
    if source := source or decision.places.current:
        on_ready = partial(terminal.show_asked, out, decision, source)
        replies = run_job(partial(ask_bot, decision, source, session, on_ready))
        terminal.show_replies(out, decision, replies)


def logs(folder: Path, reference: str, bot: str | None) -> None:
    with _opened(folder, reference) as (results, game):
        stored, printed = results.game(game), results.logs(game)
    for seat in range(len(stored.rows)) if bot is None else [seat_of(bot, stored)]:
        terminal.show_log(console(), stored.rows[seat].bot, printed.get(seat, ""))


@contextmanager
def _opened(folder: Path, reference: str) -> Iterator[tuple[Results, str]]:
    with Results.open(folder, briefly=True) as results:
        game = results.find(reference)
        try:
            yield results, game
        except ReplayError as error:
            say(console(stderr=True), f"Error: game {game} cannot be read: {error}.", "red")
            sys.exit(1)
