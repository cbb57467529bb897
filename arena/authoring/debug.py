"""Finds one decision of a stored game, and asks a bot for it again."""

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import trio

from arena.authoring.session import Session
from arena.bots.find import find_bot
from arena.bots.program import Program
from arena.bots.snapshot import snapshot
from arena.inputs.errors import InputError, quoted, suggest
from arena.inputs.text import clean_name
from arena.league.files.entries import submissions_folder
from arena.matches.match import Cause, Match
from arena.referee.ask_again import Reply, ask_again
from arena.store.reader import Results, Row, StoredGame
from powergrid import Game

_HINT_SECONDS = 5


class Places(NamedTuple):
    """Where a league keeps one of its bots."""

    current: Path | None
    """The bot's source at the league's last run, if that is still there."""
    candidates: list[Path]
    """The paths that may hold the version that played."""
    private: list[Path]
    """The results and the league's files and bots, which the sandbox must hide."""


class Decision(NamedTuple):
    """One decision of a stored game. Number 0 is the start of the seat's bot."""

    title: str
    stored: StoredGame
    game: Game
    """The game just before the decision."""
    seat: int
    number: int
    match: Match
    """The match to play again, with no clock and with no bot seated yet."""
    places: Places
    launched: bool
    """False if the bot had stopped responding in earlier games, and so was not started."""


def find_decision(results: Results, game_id: str, bot: str | None, wanted: int | None) -> Decision:
    """The first fault, or else the first move from `wanted` on: of `bot`, or else of any bot."""
    stored, title = results.game(game_id), f"{results.summary().name}, game {game_id}"
    stored.replay.play()  # This raises `ReplayError` if the game is damaged at any move.
    game, seat, number = _find_move(stored, bot, wanted)
    launched = not any(f.seat == seat and f.cause is Cause.NOT_LAUNCHED for f in stored.faults)
    original = game_id.partition("-")[0]  # An annulled game's id has a suffix.
    match = Match(original, stored.replay.setup, (), stored.seeds, stored.conditions, timed=False)
    match = match._replace(stand_ins=frozenset(range(len(stored.rows))) - {seat})
    places = _places(results, stored.rows[seat])
    return Decision(title, stored, game, seat, number, match, places, launched)


def seat_of(bot: str, stored: StoredGame) -> int:
    names = [row.bot for row in stored.rows]
    for seat, name in enumerate(names):
        if name.casefold() == clean_name(bot).casefold():
            return seat
    raise InputError(f"{quoted(bot)} is not in this game", suggest(bot, names, "bots in it"))


async def find_played_version(decision: Decision) -> Path | None:
    """A folder or archive whose hash is the version that played the game, if one is kept."""
    for path in decision.places.candidates:
        with suppress(InputError), tempfile.TemporaryDirectory(prefix="arena-") as temporary:
            copy, check = Path(temporary, "copy"), trio.from_thread.check_cancelled
            found = await trio.to_thread.run_sync(snapshot, path, copy, check)
            if found.version == decision.stored.rows[decision.seat].version:
                return path
    return None


async def ask_bot(
    decision: Decision, source: Path | str, session: Session, on_ready: Callable[[Program], None]
) -> list[Reply]:
    """A bot's replies to the seat's requests, up to and including this decision."""
    stored, private = decision.stored, decision.places.private

    def echo(seat: int, line: str) -> None:
        session.notice(f"  | {line.rstrip().expandtabs()}")

    async def hint(protocol: str) -> None:
        await trio.sleep(_HINT_SECONDS)
        flush = " Does it end each reply with a newline, and flush?" if protocol == "stdio" else ""
        session.notice(f"Still waiting for the bot.{flush} Ctrl-C stops.")

    async with (
        session.launch([source], stored.conditions.cores, *private) as (referee, (program,)),
        trio.open_nursery() as nursery,
    ):
        on_ready(program)
        nursery.start_soon(hint, program.protocol)
        match = decision.match._replace(bots=(program.id,) * len(stored.rows))
        asked = range(decision.number + 1)
        replies = await ask_again(match, stored.replay.moves, asked, referee, echo)
        nursery.cancel_scope.cancel()
    return replies


def _find_move(stored: StoredGame, bot: str | None, wanted: int | None) -> tuple[Game, int, int]:
    """The game just before the decision, the seat that made it, and its number."""
    only, last = None if bot is None else seat_of(bot, stored), len(stored.replay.moves)
    pick = f"Choose a move from 1 to {last} with --decision."
    if wanted is None:
        fault = next((fault for fault in stored.faults if only in (None, fault.seat)), None)
        if fault is None:
            who = "no bot" if bot is None else f"{bot} never"
            raise InputError(f"{who} faulted in this game", pick)
        if (wanted := fault.decision) == 0:
            return Game(stored.replay.setup), fault.seat, 0
    if not 1 <= wanted <= last:
        raise InputError(f"this game has no move {wanted}", pick)
    for number, game, _, _ in stored.replay.decisions():
        if wanted <= number <= last and only in (None, game.seat) and not game.options().forced:
            return game, game.seat, number
    cause = f"{bot or 'no bot'} was{' not' if bot else ''} asked for move {wanted} or a later one"
    raise InputError(cause, "Choose an earlier one with --decision.")


def _places(results: Results, row: Row) -> Places:
    def existing(references: Iterable[str]) -> Iterator[Path]:
        for reference in references:
            with suppress(InputError):
                yield find_bot(reference, results.folder).resolve()

    folder, entries = results.folder.absolute(), results.entries()
    file = Path(f"{folder}/{results.setting('file')}")
    sources = set(existing(entry.source for entry in entries if entry.source.startswith(".")))
    # If the league file is a link, its submissions lie beside the link, which is not stored.
    kept = {submissions_folder(file), *(s.parent for s in sources if s.parent.suffix == ".entries")}
    own = [entry for entry in entries if entry.bot == row.bot]
    current = next(existing(entry.source for entry in own if entry.current), None)
    found = existing([*(e.source for e in own), *(f"{home}/{row.version}" for home in kept)])
    league = [file.parent] if os.path.isfile(file) else []  # noqa: PTH113 - it may be unreadable
    return Places(current, list(dict.fromkeys(found)), [folder, *league, *kept, *sources])
