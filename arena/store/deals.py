"""Reads and writes a league's revisions and deals, which together are its history."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence

import orjson

from arena.matches.deals import Deal
from arena.schedule import Revision, Schedule, ScheduleSettings, Table


def read_history(database: sqlite3.Connection) -> tuple[list[Revision], list[Deal]]:
    """The revisions and the deals, in order. They share their `Table` objects."""
    query = """SELECT key, revision, number, map, bots, cycle, games, deal, game_ids, settings
        FROM deals ORDER BY key"""
    deals = [
        Deal(
            key, of, Table(on, tuple(orjson.loads(bots)), cycle, size), number, deal, ids.split(), s
        )
        for key, of, number, on, bots, cycle, size, deal, ids, s in database.execute(query)
    ]
    revisions = database.execute("SELECT settings, pairing, finished FROM revisions ORDER BY id")
    rows = revisions.fetchall()
    tables: list[list[Table]] = [[] for _ in rows]
    for deal in deals:
        tables[deal.revision].append(deal.table)
    history = [
        Revision(ScheduleSettings.from_json(json.loads(settings)), pairing, own, bool(finished))
        for (settings, pairing, finished), own in zip(rows, tables, strict=True)
    ]
    return history, deals


def write_revision(database: sqlite3.Connection, schedule: Schedule, *, finished: bool) -> None:
    values = schedule.pairing.name, json.dumps(schedule.settings._asdict())
    row = _with_checksum((schedule.revision, int(finished), *values))
    database.execute("INSERT OR REPLACE INTO revisions VALUES (?, ?, ?, ?, ?)", row)


def write_deals(database: sqlite3.Connection, deals: Iterable[Deal]) -> None:
    """Store new deals, or new ids for stored ones."""

    def row(deal: Deal) -> Sequence[object]:
        on, bots, cycle, games = deal.table
        table, ids = (on, json.dumps(bots), cycle, games), (deal.id, " ".join(deal.games))
        return _with_checksum((deal.key, deal.number, deal.revision, *table, *ids, deal.settings))

    database.executemany(f"INSERT OR REPLACE INTO deals VALUES ({'?, ' * 10}?)", map(row, deals))


def altered_history(database: sqlite3.Connection) -> Iterator[str]:
    """What is wrong with the stored history, in sentences."""
    for table, first in ("revisions", 0), ("deals", 1):
        for key, row in enumerate(database.execute(f"SELECT * FROM {table} ORDER BY 1"), first):
            if row[0] != key or row != _with_checksum(row[:-1]):
                yield f"row {key} of the league's {table} is missing or altered"
                break
    query = "SELECT 1 FROM deals WHERE revision >= (SELECT count() FROM revisions) LIMIT 1"
    if database.execute(query).fetchone():
        yield "a row of the league's revisions is missing"
    query = """SELECT 1 FROM league, json_tree(iif(json_valid(league.value), league.value, 0)) c
        WHERE league.key = 'cuts' AND c.type = 'integer' AND c.atom > (SELECT count() FROM deals)"""
    if database.execute(query).fetchone():
        yield "a cut names a deal that is missing"


def _with_checksum(row: Sequence[object]) -> tuple[object, ...]:
    """The checksum leaves out the first two columns: a key, and a value that changes by itself."""
    return (*row, zlib.crc32("\0".join(map(str, row[2:])).encode(errors="backslashreplace")))
