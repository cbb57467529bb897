"""`arena debug` and `arena logs`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import trio

from arena.bots.find import find_bot, find_bot_or_address
from arena.cli import session
from arena.cli.commands.choices import Isolation
from arena.host.output import excerpt
from arena.inputs.errors import InputError, quoted, suggest
from arena.inputs.text import clean_name
from arena.matches.match import Cause, Match
from arena.matches.replay import ReplayError
from arena.referee.ask_again import ask_again
from arena.referee.requests import requests_of
from arena.referee.transports.stdio import request_line
from arena.store.reader import Results, StoredGame
from arena.terminal.console import console, say
from arena.terminal.debug import show_decision, show_replies
from powergrid import Game

_HINT_SECONDS = 5


class _Moment(NamedTuple):
    """One decision of a stored game."""

    title: str
    stored: StoredGame
    game: Game
    """As it stood just before."""
    seat: int
    decision: int
    match: Match
    """With no bot in it yet."""
    source: Path | None
    """Where the league found the bot, if it is still there."""


def print_requests(folder: Path, reference: str, bot: str | None, decision: int | None) -> None:
    moment = _find_moment(folder, reference, bot, decision)
    moves = moment.stored.replay.moves[: moment.decision]
    for method, request in requests_of(moment.match, moment.seat, moves):
        print(request_line(method, request).decode())


def debug(
    folder: Path,
    reference: str,
    bot: str | None,
    decision: int | None,
    other: str | None,
    league_file: str | None,
    isolation: Isolation | None,
) -> None:
    moment = _find_moment(folder, reference, bot, decision)
    title, stored, game, seat, decision, match, _ = moment
    source = moment.source if other is None else find_bot_or_address(other)
    league, row = session.optional_league(league_file), stored.rows[seat]
    show_decision(out := console(), title, stored, game, seat, decision)
    if any(f.seat == seat and f.cause is Cause.NOT_LAUNCHED for f in stored.faults):
        say(out, "\nThe cause lies in its earlier games: 'arena standings' names the first.")
        return
    if source is None:
        say(out, f"\n{row.bot} is no longer where it was. To ask a bot again, add --with BOT.")
        return
    sources = [source] if isinstance(source, Path) else []
    sandbox = session.sandbox_for(isolation, sources, league, folder)

    async def job() -> None:
        async with session.open_builder(sandbox, league) as builder:
            program = await session.prepare(builder, source)
            same = "the same" if program.version == row.version else "another"
            which = program.address or f"{source}, {same} version"
            say(out, f"\nAsked again, with no clock: {which}", "bold")
            seated = match._replace(bots=(program.id,) * len(stored.rows))
            cores, moves = stored.conditions.cores, stored.replay.moves
            async with (
                session.open_referee(sandbox, cores) as referee,
                trio.open_nursery() as nursery,
            ):
                referee.add_programs([program])
                nursery.start_soon(_hint, program.protocol)
                replies = await ask_again(seated, moves, range(decision + 1), referee, _echo)
                nursery.cancel_scope.cancel()
        show_replies(out, replies, stored, decision)

    session.run_job(job)


async def _hint(protocol: str) -> None:
    await trio.sleep(_HINT_SECONDS)
    flush = " Does it end each reply with a newline, and flush?" if protocol == "stdio" else ""
    session.notice(f"Still waiting for the bot.{flush} Ctrl-C stops.")


def _find_moment(folder: Path, reference: str, bot: str | None, wanted: int | None) -> _Moment:
    with _opened(folder, reference) as (results, game_id):
        stored, sources, folder = results.game(game_id), results.sources(), results.folder
        stored.replay.play()
        title = f"{results.summary().name}, game {game_id}"
    game, seat, decision = _find_decision(stored, bot, wanted)
    match = Match(
        game_id.partition("-")[0],
        stored.replay.setup,
        (),
        stored.seeds,
        stored.conditions,
        stand_ins=frozenset(range(len(stored.rows))) - {seat},
        timed=False,
    )
    source = None
    with suppress(KeyError, InputError):
        source = find_bot(sources[stored.rows[seat].bot], folder).resolve()
    return _Moment(title, stored, game, seat, decision, match, source)


def logs(folder: Path, reference: str, bot: str | None) -> None:
    with _opened(folder, reference) as (results, game_id):
        stored, printed = results.game(game_id), results.logs(game_id)
    out = console()
    for seat in range(len(stored.rows)) if bot is None else [_seat_of(bot, stored)]:
        log = printed.get(seat, "")
        state = {None: "had used up its room for logs.", "": "left no log."}.get(log, "printed:")
        say(out, f"{stored.rows[seat].bot} {state}{excerpt(log or '', lines=sys.maxsize)}")


def _echo(seat: int, line: str) -> None:
    session.notice(f"  | {line.rstrip().expandtabs()}")


@contextmanager
def _opened(folder: Path, reference: str) -> Iterator[tuple[Results, str]]:
    with Results.open(folder, briefly=True) as results:
        game = results.find(reference)
        try:
            yield results, game
        except ReplayError as error:
            say(console(stderr=True), f"Error: game {game} cannot be read: {error}.", "red")
            sys.exit(1)


def _seat_of(bot: str, stored: StoredGame) -> int:
    names = [row.bot for row in stored.rows]
    for seat, name in enumerate(names):
        if name.casefold() == clean_name(bot).casefold():
            return seat
    raise InputError(f"{quoted(bot)} is not in this game", suggest(bot, names, "bots in it"))


def _find_decision(
    stored: StoredGame, bot: str | None, wanted: int | None
) -> tuple[Game, int, int]:
    """The game just before it, the seat whose it is, and its number."""
    only, moves = None if bot is None else _seat_of(bot, stored), stored.replay.moves
    pick = f"Choose a move from 1 to {len(moves)} with --decision."
    game = Game(stored.replay.setup)
    if wanted is None:
        fault = next((fault for fault in stored.faults if only in (None, fault.seat)), None)
        if fault is None:
            raise InputError(
                f"{'no bot' if bot is None else bot + ' never'} faulted in this game", pick
            )
        if fault.decision == 0:
            return game, fault.seat, 0
        wanted = fault.decision
    if not 1 <= wanted <= len(moves):
        raise InputError(f"this game has no move {wanted}", pick)
    for number, move in enumerate(moves, start=1):
        if number >= wanted and only in (None, game.seat) and not game.options().forced:
            return game, game.seat, number
        game.apply(move)
    cause = f"{bot or 'no bot'} was{' not' if bot else ''} asked for move {wanted} or a later one"
    raise InputError(cause, "Choose an earlier one with --decision.")
