"""What an organiser may decide about a bot or a game. Each ruling is published with its reason."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple

from arena.inputs.errors import InputError, quoted, suggest
from arena.inputs.paths import RESULTS_FILE
from arena.inputs.text import clean_name
from arena.store.errors import explaining
from arena.store.events import RulingMade
from arena.store.reader import Results
from arena.store.row_counts import count_set_aside
from arena.store.writer import ResultsWriter, set_aside_games_of

MAX_REASON_LENGTH = 500


class Ruling(NamedTuple):
    """A ruling names a bot. One that annuls or restores may name a game instead."""

    kind: Literal["disqualify", "reinstate", "annul", "restore"]
    reason: str
    bot: str | None = None
    game: str | None = None
    time: datetime | None = None
    """When it was made, if that is not now."""


class RulingOutcome(NamedTuple):
    made: RulingMade
    running: bool
    """Whether a run is going on in the folder, which will follow the ruling."""
    counted: int
    """How many of the ruling's games count now."""


def rule_on_folder(folder: Path, ruling: Ruling, others: Iterable[str] = ()) -> RulingOutcome:
    with Results.open(folder, briefly=True) as results:
        folder = results.folder
    with explaining(folder / RESULTS_FILE), ResultsWriter.open(folder, to_rule=True) as writer:
        made = make_ruling(writer, ruling, others)
        query = "SELECT count(number) FROM games WHERE id IN (SELECT value FROM json_each(?))"
        (counted,) = writer.database.execute(query, (json.dumps(made.games),)).fetchone()
        return RulingOutcome(made, writer.beside_run, counted)


def latest_on_bots(results: Results) -> list[Ruling]:
    """The latest disqualification or reinstatement of each name that has one."""
    query = """SELECT kind, reason, bot, at FROM rulings
        WHERE kind IN ('disqualify', 'reinstate') ORDER BY id"""
    latest = {
        bot.casefold(): Ruling(kind, reason, bot, None, datetime.fromisoformat(at))
        for kind, reason, bot, at in results.database.execute(query)
    }
    return list(latest.values())


def clean_reason(text: str) -> str:
    reason = clean_name(" ".join(text.split()))
    if not 0 < len(reason) <= MAX_REASON_LENGTH:
        raise InputError(
            f"a reason takes 1 to {MAX_REASON_LENGTH} characters",
            "Give a short one with --reason. It is published with the standings.",
        )
    return reason


def make_ruling(writer: ResultsWriter, ruling: Ruling, others: Iterable[str] = ()) -> RulingMade:
    """Store a ruling, and apply it to the games. Raises `InputError` if it cannot be made.

    It may name a bot of these results, or one of the `others` that their league has.
    """
    reason, results = clean_reason(ruling.reason), writer.results
    bot = "" if ruling.bot is None else _find_bot(results, ruling, others)
    at = f"{(ruling.time or datetime.now(UTC)).astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
    with writer.transaction():
        barred = bot.casefold() in results.disqualified()
        if barred != (ruling.kind == "reinstate"):
            cause = f"{quoted(bot)} is {'already' if barred else 'not'} disqualified"
            if ruling.kind in ("annul", "restore"):
                cause = f"none of the games of {quoted(bot)} counts, as it is disqualified"
            raise InputError(cause, "'arena standings' lists the rulings.")
        insert = "INSERT INTO rulings (kind, bot, reason, at) VALUES (?, ?, ?, ?)"
        writer.database.execute(insert, (ruling.kind, bot, reason, at))
        game = "" if ruling.game is None else _find_game(results, ruling.game, ruling.kind)
        action = {"disqualify": _disqualify, "annul": _annul, "restore": _restore}.get(ruling.kind)
        made = RulingMade(ruling.kind, bot, reason, action(results, bot, game) if action else [])
        count_set_aside(writer.database)
        writer.add_event(made)
    return made


def _find_bot(results: Results, ruling: Ruling, others: Iterable[str]) -> str:
    wanted, entered = ruling.bot or "", results.sources()
    known = [*others, *sorted(results.bots(), key=entered.__contains__)]
    names = {name.casefold(): name for name in known}
    if (name := names.get(clean_name(wanted).casefold())) is not None:
        return name
    fix = suggest(wanted, names.values(), "bots")
    if ruling.kind in ("annul", "restore"):
        with suppress(InputError):
            fix = f"For one game, write --game {results.find(wanted)}."
    raise InputError(f"these results have no bot {quoted(wanted)}", fix)


def _find_game(results: Results, reference: str, kind: str) -> str:
    """An annulled game has no number, but is restored by the one that it has in the schedule."""
    if kind == "restore" and re.fullmatch("[0-9]{1,12}", reference.strip()):
        query = "SELECT game_ids, ?1 - number FROM deals WHERE ?1 - number BETWEEN 0 AND games - 1"
        for ids, turn in results.database.execute(query, (int(reference),)):
            with suppress(InputError):
                return results.find(ids.split()[turn]).partition("-")[0]
    return results.find(reference)


def _disqualify(results: Results, bot: str, _: str) -> list[str]:
    return set_aside_games_of(results.database, bot)


def _annul(results: Results, bot: str, game: str) -> list[str]:
    """Annul one game, or those in which the bot faulted. A run then finds them missing."""
    query = """SELECT id FROM games WHERE number IS NOT NULL AND id IN
        (SELECT ? UNION SELECT game FROM faults JOIN seats USING (game, seat) WHERE bot = ?)"""
    games = [found for (found,) in results.database.execute(query, (game, bot))]
    if not games and bot:
        cause = f"{quoted(bot)} has no fault in a game that counts"
        raise InputError(cause, "'arena standings' lists the faults.")
    if not games:
        why = ", as it is annulled already" if "-" in game else ""
        fix = "'arena export' lists the games that count."
        raise InputError(f"game {game.partition('-')[0]} does not count{why}", fix)
    _list_under_ruling(results, games)
    return [_set_aside(results, game) for game in games]


def _restore(results: Results, bot: str, game: str) -> list[str]:
    """Undo the latest annulment of one game, or the latest for this bot that still holds."""
    execute = results.database.execute
    query = """SELECT games.id, annulled FROM games JOIN rulings ON rulings.id = annulled
        WHERE kind = 'annul' AND (bot = nullif(?1, '') OR games.id || '-' GLOB ?2 || '-*')
        ORDER BY annulled DESC"""
    annulled = execute(query, (bot, game)).fetchall()
    if not annulled:
        what = f"no annulment for {quoted(bot)} holds" if bot else f"game {game} is not annulled"
        raise InputError(what, "'arena standings' lists the rulings.")
    kept_as = {kept.partition("-")[0]: kept for kept, by in annulled if by == annulled[0][1]}
    _list_under_ruling(results, list(kept_as))
    numbers, barred = _scheduled_numbers(results, list(kept_as)), results.disqualified()
    for game, kept in kept_as.items():
        if results.has(game):  # It has been played again since.
            _set_aside(results, game)
        bots = {
            name.casefold() for (name,) in execute("SELECT bot FROM seats WHERE game = ?", (kept,))
        }
        _rename(results, kept, game, None if bots & barred else numbers.get(game), None)
    return list(kept_as)


def _scheduled_numbers(results: Results, games: Sequence[str]) -> dict[str, int]:
    """The numbers in the schedule of these games, and of the others of their deals."""
    query = """SELECT number, game_ids FROM deals WHERE number IS NOT NULL AND deal IN (
        SELECT deal FROM games WHERE substr(id, 1, instr(id, '-') - 1) IN
            (SELECT value FROM json_each(?)))"""
    deals = results.database.execute(query, (json.dumps(games),))
    return {game: n for first, ids in deals for n, game in enumerate(ids.split(), first)}


def _list_under_ruling(results: Results, games: Sequence[str]) -> None:
    rows = [(results.last_ruling(), game) for game in games]
    results.database.executemany("INSERT INTO annulments VALUES (?, ?)", rows)


def _set_aside(results: Results, game: str) -> str:
    """Keep a game under a new id, which ends in the number of the latest ruling."""
    ruling = results.last_ruling()
    _rename(results, game, kept_as := f"{game}-{ruling}", None, ruling)
    return kept_as


def _rename(results: Results, old: str, new: str, number: int | None, annulled: int | None) -> None:
    for table in ("replays", "seats", "faults", "logs"):
        results.database.execute(f"UPDATE {table} SET game = ? WHERE game = ?", (new, old))
    query = "UPDATE games SET id = ?, number = ?, annulled = ? WHERE id = ?"
    results.database.execute(query, (new, number, annulled, old))
