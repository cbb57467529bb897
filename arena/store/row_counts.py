"""Counts the rows that are written to a results file, so that deleted ones are noticed.

No command deletes a row. Format 1 has no counts, so there only a gap in the rowids shows a loss.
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
"""What a row of each counted table is called. A missing seat or replay shows in its game."""

_SET_ASIDE = "SELECT count() FROM games WHERE number IS NULL"


def start_counting(database: sqlite3.Connection) -> None:
    """From now on, each row that this connection inserts is counted in the same transaction."""
    _store(database, _counts(database))
    for table in TABLES:
        path = f"'$.written.{table}'"
        database.execute(f"""
            CREATE TEMP TRIGGER count_{table} AFTER INSERT ON main.{table} BEGIN
                UPDATE league SET value = json_set(value, {path}, json_extract(value, {path}) + 1)
                WHERE key = '{KEY}';
            END""")


def count_set_aside(database: sqlite3.Connection) -> None:
    """Store how many games do not count, at the end of a transaction that changes that."""
    _store(database, _counts(database) | {"set_aside": _one(database, _SET_ASIDE)})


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
    if (more := _one(database, _SET_ASIDE) - counts["set_aside"]) > 0:
        yield f"the standings lack {counted(more, 'game')} that no run or ruling set aside"


def _missing(database: sqlite3.Connection, counts: Any, table: str) -> int:
    present = _one(database, f"SELECT count() FROM {table}")
    return int(max(0, counts["written"][table] - counts["lost"][table] - present))


def _counts(database: sqlite3.Connection) -> Any:
    """The stored counts, raised to what the tables show: SQLite numbers their rows from 1."""
    counts = _stored(database) or {
        "written": dict.fromkeys(TABLES, 0),
        "lost": dict.fromkeys(TABLES, 0),
        "set_aside": _one(database, _SET_ASIDE),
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
