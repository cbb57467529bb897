"""What a reader of the standings should know about how the games were played, in sentences."""

import json
import sqlite3
from collections.abc import Iterator

from arena.inputs.text import counted
from arena.matches.conditions import Conditions, Enforcement, Launch, size
from arena.matches.match import Cause
from arena.store.row_counts import lost_games, missing_rows

_COUNTED_FAULTS = """
faults JOIN seats USING (game, seat) JOIN games ON id = game WHERE number IS NOT NULL AND cause = ?
"""


def notes(
    database: sqlite3.Connection,
    entered: set[str],
    terms: Conditions | None,
    *,
    submitted: bool,
    public: bool,
) -> Iterator[str]:
    """Unless bots were `submitted`, it is of no interest how they were held in.

    The `public` is not told the host's own errors, which can name its files.
    """
    yield from damage_warnings(database)
    timeouts = f"SELECT enforcement, count() FROM {_COUNTED_FAULTS} GROUP BY enforcement"
    yield from _enforced(database, submitted)
    unexcused = sum(
        count
        for enforcement, count in database.execute(timeouts, (Cause.TIMEOUT,))
        if not json.loads(enforcement)["overload"]
    )
    if unexcused:
        yield f"The host gave no evidence of overload, so timeouts stand ({unexcused:,})."
    unlaunched = f"SELECT bot, count(), min(detail) FROM {_COUNTED_FAULTS} GROUP BY bot"
    for bot, count, reason in database.execute(unlaunched, (Cause.NOT_LAUNCHED,)):
        yield f"{bot} forfeited {counted(count, 'game')} without being launched. {reason}."
    yield from _entries(database, entered) if entered else ()
    if terms is not None:
        yield (
            f"The clock was {terms.move:g} s a move, with {terms.bank:g} s in the bank, "
            f"{terms.startup:g} s to start and {terms.grace:g} s of grace."
        )
    if lost := lost_games(database):
        games = counted(lost, "stored game")
        yield f"A run found {games} missing. Any that the schedule still has are played again."
    yield from _voids(database, public)
    yield from _rulings(database)


def _entries(database: sqlite3.Connection, entered: set[str]) -> Iterator[str]:
    query = """SELECT bot, max(number IS NOT NULL) FROM games CROSS JOIN seats ON game = id
        GROUP BY bot, version"""
    versions = database.execute(query).fetchall()
    playing = {bot for bot, counts in versions if counts}
    if idle := sorted(entered - playing):
        yield f"Entered, but in no game that counts so far: {', '.join(idle)}."
    if changed := sorted(playing & {bot for bot, counts in versions if not counts}):
        yield f"Also played in another version, whose games do not count: {', '.join(changed)}."


def damage_warnings(database: sqlite3.Connection) -> Iterator[str]:
    for missing in missing_rows(database):
        yield f"Warning: the results are damaged: {missing}. 'arena verify' says what to do."


def _enforced(database: sqlite3.Connection, submitted: bool) -> Iterator[str]:
    query = (
        "SELECT enforcement, conditions, count() FROM games WHERE +number IS NOT NULL GROUP BY 1"
    )
    groups = database.execute(query).fetchall()
    for stored, conditions, count in groups:
        how = Enforcement(**json.loads(stored))
        subject = f"In {counted(count, 'game')}, bots" if len(groups) > 1 else "Bots"
        if how.launch == Launch.IN_PROCESS:
            yield f"{subject} played inside the referee if they could, with a clock but no limits."
        elif submitted:
            place = "in the sandbox" if how.sandbox else "without a sandbox"
            limits = _limits(how, Conditions(**json.loads(conditions)))
            yield f"{subject} played {place}, each with {limits}."
        if how.launch == Launch.REUSE:
            yield f"{subject} kept their processes between games, but never for one deal twice."


def _limits(how: Enforcement, terms: Conditions) -> str:
    each = " a process" if how.memory == "rlimit" else ""
    cores = counted(terms.cores, "core") if how.cores else "any cores"
    memory = "any memory" if how.memory == "none" else f"{size(terms.memory)} of memory{each}"
    processes = "any number of" if how.processes == "none" else terms.processes
    return f"{cores}, {memory} and {processes} processes"


def _voids(database: sqlite3.Connection, public: bool) -> Iterator[str]:
    query = (
        "SELECT count(DISTINCT game) FROM voids JOIN games ON id = game WHERE number IS NOT NULL"
    )
    (replayed,) = database.execute(query).fetchone()
    if replayed:
        yield f"Played again after a fault of the host, not of a bot: {counted(replayed, 'game')}."
    query = "SELECT count(), min(reason) FROM voids WHERE given_up"
    unplayed, reason = database.execute(query).fetchone()
    if unplayed and public:
        yield f"Left unplayed so far, after a fault of the host: {counted(unplayed, 'game')}."
    elif unplayed:
        yield f"Left unplayed: {counted(unplayed, 'game')}, since {reason}. Run the league again."


def _rulings(database: sqlite3.Connection) -> Iterator[str]:
    query = """SELECT kind, bot, reason, date(at),
        (SELECT count() FROM games WHERE annulled = rulings.id) FROM rulings ORDER BY id"""
    for kind, bot, reason, day, games in database.execute(query):
        what = {
            "disqualify": f"disqualified {bot}",
            "reinstate": f"reinstated {bot}",
            "annul": f"annulled {counted(games, 'game')} with a fault by {bot}, to be played again",
        }[kind]
        yield f"On {day} the organiser {what}: {reason.rstrip('.')}."
