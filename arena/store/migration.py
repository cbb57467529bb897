"""Turns results of format 1 into format 2.

A reader gets each added table as a temporary one, so reading changes nothing. The first write
copies those into the file, in the same transaction as the write itself.
"""

import sqlite3
from collections.abc import Callable, Iterator, Mapping
from operator import itemgetter
from typing import Any

from arena.matches.deals import Deal
from arena.schedule import Revision, Schedule, ScheduleSettings
from arena.store.deals import write_deals, write_revision
from arena.store.schema import ADDED_TABLES, FORMAT

Setting = Callable[[str], Any]
"""Gives the value of a key of the `league` table."""


def provide_table(database: sqlite3.Connection, setting: Setting, table: str) -> None:
    """Make sure that a query of one of the added tables works on results of any format."""
    if database.execute("SELECT 1 FROM pragma_table_info(?)", (table,)).fetchone():
        return
    for name in ("revisions", "deals") if table in ("revisions", "deals") else (table,):
        database.execute(f"CREATE TEMP TABLE {name} {ADDED_TABLES[name]}")
    if table == "entries":
        sources = (setting("sources") or {}).items()
        database.executemany("INSERT INTO entries VALUES (?, '', NULL, ?, 1)", sources)
    elif table == "annulments":
        database.execute("""INSERT OR IGNORE INTO annulments
            SELECT annulled, substr(id, 1, instr(id, '-') - 1) FROM games WHERE annulled""")
    elif table != "events":
        _draw_history(database, setting)


def migrate(database: sqlite3.Connection, setting: Setting) -> None:
    """The caller holds a transaction, so that a kill at any point leaves format 1 whole."""
    for table in ADDED_TABLES:
        provide_table(database, setting, table)
    for table, columns in ADDED_TABLES.items():
        database.execute(f"CREATE TABLE main.{table} {columns}")
        database.execute(f"INSERT INTO main.{table} SELECT * FROM temp.{table}")
        database.execute(f"DROP TABLE temp.{table}")
    database.execute("DELETE FROM league WHERE key IN ('history', 'reached', 'sources')")
    database.execute(f"PRAGMA user_version = {FORMAT}")


def stages(history: Mapping[str, Any]) -> Iterator[tuple[ScheduleSettings, int]]:
    """The settings of each stage of format 1's history, and the last game that it reached.

    Each stage holds only what differs from the one before.
    """
    now: dict[str, Any] = {"owners": {}, "versions": {}}
    for stage in history["stages"]:
        for key, value in stage.items():
            if key in ("owners", "versions"):
                value = {b: v for b, v in now[key].items() if b not in value["drop"]} | value["set"]
            now[key] = value
        yield ScheduleSettings.from_json(now), stage["reached"]


def _draw_history(database: sqlite3.Connection, setting: Setting) -> None:
    """Format 1 stored only settings, from which `BalancedPairing` draws the same tables again."""
    counted = {n: ids for n, *ids in database.execute("SELECT number, deal, id FROM games") if n}
    stored = list(stages(setting("history") or {"stages": []}))
    history, deals = list[Revision](), list[Deal]()
    for place, (settings, reached) in enumerate(stored, 1):
        if is_last := place == len(stored):
            reached = max(reached, setting("reached") or 0, *counted, 0)
        schedule = Schedule(**settings._asdict(), history=history)
        own, games = [], schedule.kept
        for table in schedule.undrawn():
            if games >= reached:
                break
            own.append(table)
            games += table.games
        if own:
            finished = (games if is_last else reached) >= schedule.total
            history.append(Revision(settings, schedule.pairing.name, own, finished))
            write_revision(database, schedule, finished=finished)
            deals += [
                Deal(k, schedule.revision, t, None) for k, t in enumerate(own, len(deals) + 1)
            ]
        if (
            is_last
        ):  # Only a run knows the secret and the maps, so it adds the ids that are missing.
            keys, number = {id(deal.table): deal.key for deal in deals}, 1
            for table in (*schedule.stored, *own):
                known = [counted.get(n, ("", "?")) for n in range(number, number + table.games)]
                deal = deals[keys[id(table)] - 1]
                deals[deal.key - 1] = deal._replace(
                    number=number,
                    id=max(known, key=itemgetter(0))[0],
                    games=[game for _, game in known],
                )
                number += table.games
    write_deals(database, deals)
