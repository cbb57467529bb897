"""Finds one decision of a game in results or in a private zip, and asks a bot for it again."""

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import trio

from arena.authoring.session import FoundBot, Session
from arena.bots.find import find_bot
from arena.bots.parameters import BotSource, Parameters
from arena.bots.program import Program
from arena.bots.snapshot import snapshot
from arena.inputs.errors import InputError, quoted, suggest
from arena.inputs.text import clean_name
from arena.league.files.entries import submissions_folder
from arena.matches.match import BotId, Cause, Fault, Match
from arena.matches.replay import ReplayError
from arena.referee.ask_again import Reply, ask_again
from arena.store.fault_file import FaultFile, PlayedGame, read_fault_file
from arena.store.parameters import parameters_of
from arena.store.reader import Results
from powergrid import Game

_HINT_SECONDS = 5


class Places(NamedTuple):
    """Where a league keeps one of its bots."""

    current: BotSource | None
    """The bot's source at the league's last run, if that is still there."""
    candidates: list[Path]
    """The paths that may hold the version that played."""
    private: list[Path]
    """The results and the league's files and bots, which the sandbox must hide."""
    parameters: Parameters
    """What the version that played was started with."""


class Decision(NamedTuple):
    """One decision of a stored game. Number 0 is the start of the seat's bot."""

    title: str
    stored: PlayedGame
    game: Game
    """The game just before the decision."""
    seat: int
    number: int
    match: Match
    """The match to play again, with no clock and with no bot seated yet."""
    places: Places | None
    """None for a private zip, which comes with no bots."""
    launched: bool
    """False if the bot had stopped responding in earlier games, and so was not started."""


class ListedFault(NamedTuple):
    game: str
    bot: str
    fault: Fault


@contextmanager
def open_games(path: Path) -> Iterator[Results | FaultFile]:
    """The games of a results folder, of a private zip, or of the folder that one unpacks to."""
    if (fault_file := read_fault_file(path)) is not None:
        yield fault_file
    else:
        with Results.open(path, briefly=True) as results:
            yield results


def list_faults(source: Results | FaultFile, bot: str | None) -> list[ListedFault]:
    """A zip's faults. For results, those of each bot's first game with each cause of fault."""
    if isinstance(source, FaultFile):
        bot, games = _own_bot(source, bot), list(source.games.values())
    else:
        bot, games = bot and _named(bot, source.bots(), "this league"), []
        firsts = (c.game for c in source.fault_counts(None, None) if bot in (None, c.bot))
        for game in dict.fromkeys(firsts):
            with suppress(ReplayError):
                games.append(PlayedGame.of(source.game(game)))
    found = (ListedFault(g.id, g.bots[f.seat].name, f) for g in games for f in g.faults)
    wanted = (listed for listed in found if bot in (None, listed.bot))
    # A bot that was not launched cannot be asked again, so those faults come last.
    return sorted(wanted, key=lambda listed: listed.fault.cause is Cause.NOT_LAUNCHED)


def find_decision(
    source: Results | FaultFile, game_id: str, bot: str | None, wanted: int | None
) -> Decision:
    """The first fault, or else the first move from `wanted` on: of `bot`, or else of any bot."""
    if isinstance(source, FaultFile):
        league, stored, bot = source.league, source.games[game_id], _own_bot(source, bot)
    else:
        league, stored = source.summary().name, PlayedGame.of(source.game(game_id))
    stored.replay.play()  # This raises `ReplayError` if the game is damaged at any move.
    game, seat, number = _find_move(stored, bot, wanted)
    launched = not any(f.seat == seat and f.cause is Cause.NOT_LAUNCHED for f in stored.faults)
    original = game_id.partition("-")[0]  # An annulled game's id has a suffix.
    match = Match(original, stored.replay.setup, (), stored.seeds, stored.conditions, timed=False)
    match = match._replace(stand_ins=frozenset(range(len(stored.bots))) - {seat})
    places = _places(source, stored.bots[seat]) if isinstance(source, Results) else None
    title = f"{league}, game {game_id}"
    return Decision(title, stored, game, seat, number, match, places, launched)


def seat_of(bot: str, names: Sequence[str]) -> int:
    return names.index(_named(bot, names, "this game"))


async def find_played_version(decision: Decision) -> BotSource | None:
    """The version that played the game, if a folder or archive with its files is kept."""
    if (places := decision.places) is None:
        return None
    played = decision.stored.bots[decision.seat].version
    for path in places.candidates:
        with suppress(InputError), tempfile.TemporaryDirectory(prefix="arena-") as temporary:
            copy, check = Path(temporary, "copy"), trio.from_thread.check_cancelled
            found = await trio.to_thread.run_sync(snapshot, path, copy, check)
            if places.parameters.version(found.version) == played:
                return BotSource(path, places.parameters)
    return None


async def ask_bot(
    decision: Decision, source: FoundBot, session: Session, on_ready: Callable[[Program], None]
) -> list[Reply]:
    """A bot's replies to the seat's requests, up to and including this decision."""
    stored, private = decision.stored, decision.places.private if decision.places else []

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
        match = decision.match._replace(bots=(program.id,) * len(stored.bots))
        asked = range(decision.number + 1)
        replies = await ask_again(match, stored.replay.moves, asked, referee, echo)
        nursery.cancel_scope.cancel()
    return replies


def _named(bot: str, names: Sequence[str], where: str) -> str:
    """The one of `names` that is meant, whether it was typed in upper or lower case."""
    for name in names:
        if name.casefold() == clean_name(bot).casefold():
            return name
    raise InputError(f"{quoted(bot)} is not in {where}", suggest(bot, names, "bots in it"))


def _own_bot(source: FaultFile, bot: str | None) -> str:
    if bot is not None and clean_name(bot).casefold() != source.bot.casefold():
        cause = f"this private zip has only the faults and seeds of {quoted(source.bot)}"
        raise InputError(cause, "Leave out --bot. To ask a bot of your own, give it with --with.")
    return source.bot


def _find_move(stored: PlayedGame, bot: str | None, wanted: int | None) -> tuple[Game, int, int]:
    """The game just before the decision, the seat that made it, and its number."""
    only = None if bot is None else seat_of(bot, [seated.name for seated in stored.bots])
    last = len(stored.replay.moves)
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


def _places(results: Results, bot: BotId) -> Places:
    def existing(references: Iterable[str]) -> Iterator[Path]:
        for reference in references:
            with suppress(InputError):
                yield find_bot(reference, results.folder).resolve()

    folder, entries = results.folder.absolute(), results.entries()
    file = Path(f"{folder}/{results.setting('file')}")
    sources = set(existing(entry.source for entry in entries if entry.source.startswith(".")))
    # If the league file is a link, its submissions lie beside the link, which is not stored.
    kept = {submissions_folder(file), *(s.parent for s in sources if s.parent.suffix == ".entries")}
    own = [entry for entry in entries if entry.bot == bot.name]
    current = (
        BotSource(path, parameters_of(results, entry.version))
        for entry in own
        if entry.current
        for path in existing([entry.source])
    )
    found = existing([*(e.source for e in own), *(f"{home}/{bot.version}" for home in kept)])
    league = [file.parent] if os.path.isfile(file) else []  # noqa: PTH113 - it may be unreadable
    private, parameters = [folder, *league, *kept, *sources], parameters_of(results, bot.version)
    return Places(next(current, None), list(dict.fromkeys(found)), private, parameters)
