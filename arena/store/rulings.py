"""What an organiser may decide about a bot. Each ruling is published with its reason."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.inputs.errors import InputError, quoted, suggest
from arena.inputs.paths import RESULTS_FILE
from arena.inputs.text import clean_name
from arena.store.errors import explaining
from arena.store.reader import Results
from arena.store.row_counts import count_set_aside
from arena.store.writer import writing

MAX_REASON_LENGTH = 500


def disqualify(folder: Path, bot: str, reason: str) -> int:
    """Returns how many games no longer count."""
    with _ruling(folder, "disqualify", bot, reason) as (database, name, _):
        database.create_function("casefold", 1, str.casefold)
        query = """UPDATE games SET number = NULL WHERE number IS NOT NULL
            AND id IN (SELECT game FROM seats WHERE casefold(bot) = casefold(?))"""
        return database.execute(query, (name,)).rowcount


def reinstate(folder: Path, bot: str, reason: str) -> None:
    with _ruling(folder, "reinstate", bot, reason):
        pass


def annul_faulted_games(folder: Path, bot: str, reason: str) -> list[str]:
    """Keep them under new ids, which are returned, so that the next run finds them missing."""
    with _ruling(folder, "annul", bot, reason) as (database, name, ruling):
        query = """SELECT DISTINCT id FROM faults JOIN seats USING (game, seat)
            JOIN games ON id = game WHERE bot = ? AND number IS NOT NULL"""
        games = [(f"{game}-{ruling}", game) for (game,) in database.execute(query, (name,))]
        if not games:
            cause = f"{quoted(name)} has no fault in a game that counts"
            raise InputError(cause, "'arena standings' lists the faults.")
        for table in ("replays", "seats", "faults", "logs"):
            database.executemany(f"UPDATE {table} SET game = ? WHERE game = ?", games)
        annul = f"UPDATE games SET id = ?, number = NULL, annulled = {ruling} WHERE id = ?"
        database.executemany(annul, games)
        return [kept_as for kept_as, _ in games]


@contextmanager
def _ruling(
    folder: Path, kind: str, bot: str, reason: str
) -> Iterator[tuple[sqlite3.Connection, str, int | None]]:
    reason = clean_name(" ".join(reason.split()))
    if not 0 < len(reason) <= MAX_REASON_LENGTH:
        raise InputError(
            f"a reason takes 1 to {MAX_REASON_LENGTH} characters",
            "Give a short one with --reason. It is published with the standings.",
        )
    with Results.open(folder, briefly=True) as results:
        folder, entered = results.folder, results.sources()
        names = {n.casefold(): n for n in sorted(results.bots(), key=entered.__contains__)}
    name = names.get(clean_name(bot).casefold())
    if name is None:
        cause = f"these results have no bot {quoted(bot)}"
        raise InputError(cause, suggest(bot, names.values(), "bots"))
    with explaining(folder / RESULTS_FILE), writing(folder) as database, database:
        results = Results(database, folder)
        database.execute(
            "INSERT OR REPLACE INTO league VALUES ('reached', ?)", (results.reached(),)
        )
        out = name.casefold() in results.disqualified()
        if out != (kind == "reinstate"):
            cause = f"{quoted(name)} is {'already' if out else 'not'} disqualified"
            raise InputError(cause, "'arena standings' lists the rulings.")
        insert = "INSERT INTO rulings (kind, bot, reason) VALUES (?, ?, ?)"
        yield database, name, database.execute(insert, (kind, name, reason)).lastrowid
        count_set_aside(database)
