"""`arena debug` and `arena logs`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from arena.authoring.debug import (
    Decision,
    ask_bot,
    find_decision,
    find_played_version,
    list_faults,
    open_games,
    seat_of,
)
from arena.cli.session import open_session, run_job
from arena.inputs.errors import InputError, Location
from arena.matches.replay import ReplayError
from arena.store.reader import Results
from arena.terminal import debug as terminal
from arena.terminal.console import console, say


def show_faults(path: Path, bot: str | None) -> None:
    with open_games(path) as source:
        faults = list_faults(source, bot)
    terminal.show_faults(console(), path, faults, of_league=isinstance(source, Results))


def find(path: Path, reference: str | None, bot: str | None, number: int | None) -> Decision:
    """With no `reference`, the game and the bot are those of the first fault that is listed."""
    with open_games(path) as source:
        if reference is None:
            if not (faults := list_faults(source, bot)):
                fix = "To look at another move of a stored game, give GAME and --decision."
                raise InputError("there is no fault to show", fix, Location(path))
            reference, bot, _ = faults[0]
        with _reading(game := source.find(reference)):
            return find_decision(source, game, bot, number)


def debug(decision: Decision, other: str | None, league: str | None, isolation: str | None) -> None:
    session, out = open_session(league, isolation), console()
    source = None if other is None else session.find_bot_or_address(other)
    terminal.show_decision(out, decision)
    if not decision.launched:
        return
    if not (source := source or run_job(partial(find_played_version, decision))):
        terminal.show_version_missing(out, decision)
    if source := source or (decision.places and decision.places.current):
        on_ready = partial(terminal.show_asked, out, decision, source)
        replies = run_job(partial(ask_bot, decision, source, session, on_ready))
        terminal.show_replies(out, decision, replies)


def logs(folder: Path, reference: str, bot: str | None) -> None:
    with Results.open(folder, briefly=True) as results, _reading(game := results.find(reference)):
        names, printed = [row.bot for row in results.game(game).rows], results.logs(game)
    for seat in range(len(names)) if bot is None else [seat_of(bot, names)]:
        terminal.show_log(console(), names[seat], printed.get(seat, ""))


@contextmanager
def _reading(game: str) -> Iterator[None]:
    try:
        yield
    except ReplayError as error:
        say(console(stderr=True), f"Error: game {game} cannot be read: {error}.", "red")
        sys.exit(1)
