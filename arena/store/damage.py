"""Finds the damage in a results file that can be seen without replaying its games."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from arena.inputs.text import printable
from arena.store.deals import altered_history
from arena.store.errors import Problem
from arena.store.schema import ADDED_TABLES, FORMAT, altered_tables, format_of
from arena.store.stored_values import COLUMNS, SETTINGS, checksum, obeys

_ROWS_AT_A_TIME = 2000
_GAME_COLUMN = {"games": "id", "seats": "game", "faults": "game", "logs": "game"}

# Each query gives the games that are at fault, and a sentence for each.
_CONTRADICTIONS = (
    """SELECT id, printf('it has %d players, but rows for %d seats', players, count(seat))
    FROM games LEFT JOIN seats ON game = id {where} GROUP BY id HAVING count(seat) != players""",
    """SELECT id, 'two of its seats have the same bot or start, or a seat is not at the table'
    FROM games JOIN seats ON game = id {where} GROUP BY id
    HAVING min(count(DISTINCT bot), count(DISTINCT start)) < count()
        OR max(max(seat) + 1, max(start)) > players""",
    *(
        f"""SELECT id, 'it has {row} of a seat that is not at the table'
        FROM {table} JOIN games ON id = game {{where}} GROUP BY id HAVING max(seat) >= players"""
        for table, row in (("faults", "a fault"), ("logs", "a log"))
    ),
)
_WITHOUT_A_GAME = " UNION ".join(
    f"SELECT game FROM {table} WHERE game NOT IN (SELECT id FROM games WHERE id IS NOT NULL)"
    for table in ("replays", "seats", "faults", "logs")
)


class Damage(NamedTuple):
    what: str
    game: str | None = None

    def __str__(self) -> str:
        return printable(self.what if self.game is None else f"game {self.game}: {self.what}")


def refuse_damaged(database: sqlite3.Connection, file: Path) -> None:
    """If the file is damaged, raise an `InputError` that names the first damage found."""
    if found := find_damage(database, file):
        more = "; 'arena verify' lists the rest" if len(found) > 1 else ""
        raise Problem.DAMAGED.error(file, f"{found[0]}{more}") from None


def find_damage(database: sqlite3.Connection, file: Path) -> list[Damage]:
    """List the damage in a file. Raises `InputError` if it is too broken to read its rows."""
    with _any_text(database):
        (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise Problem.DAMAGED.error(file, printable(verdict.splitlines()[-1]))
        if altered := altered_tables(database):
            raise Problem.DAMAGED.error(file, f"the table '{altered[0]}' is missing or altered")
        deleted = (
            Damage("it is missing, though some of its rows are left", str(game))
            for (game,) in database.execute(_WITHOUT_A_GAME)
        )
        old = format_of(database) < FORMAT
        tables = (
            _in_table(database, name) for name in COLUMNS if not (old and name in ADDED_TABLES)
        )
        history = () if old else map(Damage, altered_history(database))
        return [
            *chain(_in_settings(database), *tables, history, _contradictions(database), deleted)
        ]


def damage_in_game(database: sqlite3.Connection, game: str) -> Damage | None:
    with _any_text(database):
        tables = (_in_table(database, table, game) for table in _GAME_COLUMN)
        return next(chain(*tables, _contradictions(database, game)), None)


def damaged_setting(key: str) -> Damage:
    return Damage(f"the league's setting '{key}' is not as a run wrote it")


def _in_settings(database: sqlite3.Connection) -> Iterator[Damage]:
    stored = dict(database.execute("SELECT key, value FROM league"))
    damaged = [key for key in SETTINGS if key in stored and not obeys(SETTINGS[key], stored[key])]
    if not damaged and "secret_checksum" in stored:
        secret = json.loads(stored.get("secret", '""'))
        damaged += ["secret"] * (checksum(secret) != json.loads(stored["secret_checksum"]))
    return map(damaged_setting, damaged)


def _in_table(
    database: sqlite3.Connection, table: str, game: str | None = None
) -> Iterator[Damage]:
    rules, owner = COLUMNS[table], _GAME_COLUMN.get(table)
    query = f"SELECT {owner or 'NULL'}, {', '.join(rules)} FROM {table}"
    where, values = ("", []) if game is None else (f"WHERE {owner} = ?", [game])
    found = database.execute(f"{query} {where}", values)
    while rows := found.fetchmany(_ROWS_AT_A_TIME):
        games, *columns = zip(*rows, strict=True)
        for (name, rule), column in zip(rules.items(), columns, strict=True):
            # Most columns have few different values, and each is tested only once.
            if bad := {value for value in set(column) if not obeys(rule, value)}:
                hit = (of for of, value in zip(games, column, strict=True) if value in bad)
                for of in dict.fromkeys(hit):
                    what = f"a value of {table}.{name} cannot be read"
                    yield Damage(what, None if of is None else str(of))


def _contradictions(database: sqlite3.Connection, game: str | None = None) -> Iterator[Damage]:
    where, values = ("", []) if game is None else ("WHERE id = ?", [game])
    for query in _CONTRADICTIONS:
        for found, what in database.execute(query.format(where=where), values):
            yield Damage(what, str(found))


@contextmanager
def _any_text(database: sqlite3.Connection) -> Iterator[None]:
    """Read even text that is not UTF-8, so that the row that holds it can be named."""
    database.text_factory = partial(str, encoding="utf-8", errors="surrogateescape")
    try:
        yield
    finally:
        database.text_factory = str
