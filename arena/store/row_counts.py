"""Counts the rows that are written to a results file, so that deleted ones are noticed.

No command deletes a row. The counts are kept under a key of the `league` table, which release
0.1.0 neither writes nor updates, so they are only ever taken as the least that there should be.
"""

import json
import sqlite3
from collections.abc import Iterator
from typing import Any

from arena.inputs.text import counted

KEY = "row_counts"
TABLES = {
    "games": "stored game",
    "faults": "fault",
    "logs": "log",
    "voids": "voided game",
    "rulings": "ruling",
}
"""What a row of each is called. A missing seat or replay shows in its game."""

# Every run and every ruling, of any release, replaces this row, which gives it a new rowid.
_LAST_CHANGE = "SELECT max(rowid) FROM league WHERE key = 'reached'"
_SET_ASIDE = "SELECT count() FROM games WHERE number IS NULL"


def start_counting(database: sqlite3.Connection) -> None:
    """From now on, each row that this connection inserts is counted in the same transaction."""
    with database:
        counts = _counts(database)
        if counts != _stored(database):
            _store(database, counts)
    for table in TABLES:
        path = f"'$.written.{table}'"
        database.execute(f"""
            CREATE TEMP TRIGGER count_{table} AFTER INSERT ON main.{table} BEGIN
                UPDATE league SET value = json_set(value, {path}, json_extract(value, {path}) + 1)
                WHERE key = '{KEY}';
            END""")


def count_set_aside(database: sqlite3.Connection) -> None:
    """Store how many games do not count, at the end of a transaction that changes that."""
    set_aside = {"games": _one(database, _SET_ASIDE), "since": _one(database, _LAST_CHANGE)}
    _store(database, _counts(database) | {"set_aside": set_aside})


def accept_missing_games(database: sqlite3.Connection) -> None:
    """Record the missing games as lost, with their faults and logs, as a run will replace them."""
    counts = _counts(database)
    missing = {table: _missing(database, counts, table) for table in TABLES}
    if missing["games"]:
        for table in ("games", "faults", "logs"):
            counts["lost"][table] += missing[table]
        _store(database, counts)


def lost_games(database: sqlite3.Connection) -> int:
    """How many games were found to be missing by the runs so far."""
    stored = _stored(database)
    return int(stored["lost"]["games"]) if stored else 0


def missing_rows(database: sqlite3.Connection) -> Iterator[str]:
    counts = _counts(database)
    for table, row in TABLES.items():
        if missing := _missing(database, counts, table):
            yield f"{counted(missing, row)} {'is' if missing == 1 else 'are'} missing"
    known = counts["set_aside"]
    if known["since"] == _one(database, _LAST_CHANGE):
        more = _one(database, _SET_ASIDE) - known["games"]
        if more > 0:
            yield f"the standings lack {counted(more, 'game')} that no run or ruling set aside"


def _missing(database: sqlite3.Connection, counts: Any, table: str) -> int:
    present = _one(database, f"SELECT count() FROM {table}")
    return int(max(0, counts["written"][table] - counts["lost"][table] - present))


def _counts(database: sqlite3.Connection) -> Any:
    """The stored counts, raised to what the tables show: SQLite numbers their rows from 1."""
    counts = _stored(database) or {
        "written": dict.fromkeys(TABLES, 0),
        "lost": dict.fromkeys(TABLES, 0),
        "set_aside": {"games": 0, "since": -1},
    }
    for table in TABLES:
        last = _one(database, f"SELECT max(rowid) FROM {table}")
        present = _one(database, f"SELECT count() FROM {table}")
        least = max(last, present + counts["lost"][table])
        counts["written"][table] = max(counts["written"][table], least)
    return counts


def _stored(database: sqlite3.Connection) -> Any:
    row = database.execute("SELECT value FROM league WHERE key = ?", (KEY,)).fetchone()
    return row and json.loads(row[0])


def _store(database: sqlite3.Connection, counts: Any) -> None:
    database.execute("INSERT OR REPLACE INTO league VALUES (?, ?)", (KEY, json.dumps(counts)))


def _one(database: sqlite3.Connection, query: str) -> int:
    return int(database.execute(query).fetchone()[0] or 0)
