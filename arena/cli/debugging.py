"""`arena debug` and `arena logs`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.bots.find import find_bot, find_bot_or_address
from arena.bots.output import excerpt
from arena.cli import session
from arena.cli.commands.choices import Isolation
from arena.inputs.errors import InputError, quoted, suggest
from arena.inputs.text import clean_name
from arena.league.replay import ReplayError
from arena.league.results import Results, StoredGame
from arena.referee.match import Cause, Match
from arena.referee.rehearsal import rehearse
from arena.reports.decision import show_decision, show_replies
from arena.reports.terminal import console, say
from powergrid import Game


def debug(
    folder: Path,
    reference: str,
    bot: str | None,
    decision: int | None,
    other: str | None,
    league_file: str | None,
    isolation: Isolation | None,
) -> None:
    with _opened(folder, reference) as (results, game_id):
        stored, sources, folder = results.game(game_id), results.sources(), results.folder
        stored.replay.play()
        title = f"{results.season().name}, game {game_id}"
    game, seat, decision = _find_decision(stored, bot, decision)
    source = None if other is None else find_bot_or_address(other)
    league = session.optional_league(league_file)
    show_decision(out := console(), title, stored, game, seat, decision)
    row = stored.rows[seat]
    if any(f.seat == seat and f.cause is Cause.NOT_LAUNCHED for f in stored.faults):
        say(out, "\nThe cause lies in its earlier games: 'arena standings' names the first.")
        return
    try:
        source = source or find_bot(sources[row.bot], folder).resolve()
    except (KeyError, InputError):
        say(out, f"\n{row.bot} is no longer where it was. To ask a bot again, add --with BOT.")
        return
    sandbox = session.choose_sandbox(
        isolation, [source] if isinstance(source, Path) else [], league, folder
    )

    async def job() -> None:
        async with session.open_workshop(sandbox, league) as workshop:
            program = await session.prepare(workshop, source)
            same = "the same" if program.version == row.version else "another"
            which = program.address or f"{source}, {same} version"
            say(out, f"\nAsked again, with no clock: {which}", "bold")
            players = len(stored.rows)
            match = Match(
                game_id.partition("-")[0],
                stored.replay.setup,
                (program,) * players,
                stored.seeds,
                stored.conditions,
                stand_ins=frozenset(range(players)) - {seat},
                timed=False,
            )
            async with session.open_table(sandbox, stored.conditions.cores) as table:
                replies = await rehearse(
                    match, stored.replay.moves, range(decision + 1), table, _echo
                )
        show_replies(out, replies, stored, decision)

    session.run_job(job)


def logs(folder: Path, reference: str, bot: str | None) -> None:
    with _opened(folder, reference) as (results, game_id):
        stored, printed = results.game(game_id), results.logs(game_id)
    out = console()
    for seat in range(len(stored.rows)) if bot is None else [_seat_of(bot, stored)]:
        log = printed.get(seat, "")
        state = (
            "had used up its room for logs."
            if log is None
            else "printed:"
            if log
            else "printed nothing."
        )
        say(out, f"{stored.rows[seat].bot} {state}{excerpt(log or '', lines=sys.maxsize)}")


def _echo(seat: int, line: str) -> None:
    session.notice(f"  | {line.rstrip().expandtabs()}")


@contextmanager
def _opened(folder: Path, reference: str) -> Iterator[tuple[Results, str]]:
    with Results.open(folder) as results:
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
    asked = []
    for number, move in enumerate(moves, start=1):
        if only in (None, game.seat) and not game.options().forced:
            if number == wanted:
                return game, game.seat, wanted
            asked.append(number)
        game.apply(move)
    nearest = ", ".join(map(str, sorted(sorted(asked, key=lambda n: abs(n - wanted))[:4])))
    cause = f"{bot or 'no bot'} was{' not' if bot else ''} asked for move {wanted}"
    raise InputError(cause, f"The nearest moves that were asked for are {nearest}.")
