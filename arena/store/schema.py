"""The layout of a results file, and how one is opened."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from arena.inputs.errors import InputError, Location
from arena.store.errors import Problem

FORMAT = 2
LOCK_SECONDS = 30
"""How long to wait for another program to let go of the file."""

_APPLICATION_ID = int.from_bytes(b"PGAr")

_FORMAT_1_TABLES = """
CREATE TABLE league (key TEXT PRIMARY KEY, value TEXT NOT NULL);  -- values are JSON
CREATE TABLE maps (hash TEXT PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    number INTEGER,  -- its place in the latest schedule; NULL if it no longer counts
    deal TEXT NOT NULL,
    map TEXT NOT NULL,
    map_hash TEXT NOT NULL REFERENCES maps,
    players INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    at_round_limit INTEGER NOT NULL,
    conditions TEXT NOT NULL,  -- JSON
    enforcement TEXT NOT NULL,  -- JSON
    rules_version INTEGER NOT NULL,
    worker TEXT,  -- the name of the cluster's worker that played it; NULL in a local run
    annulled INTEGER REFERENCES rulings,  -- its id then ends in a dash and this number
    finished TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
);
CREATE INDEX games_by_number ON games (number);
CREATE TABLE replays (game TEXT PRIMARY KEY REFERENCES games, packed BLOB NOT NULL);
CREATE TABLE seats (
    game TEXT NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    start INTEGER NOT NULL,
    bot TEXT NOT NULL,
    version TEXT NOT NULL,
    seed INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    forfeit INTEGER NOT NULL,
    powered INTEGER NOT NULL,
    money INTEGER NOT NULL,
    cities INTEGER NOT NULL,
    decisions INTEGER NOT NULL,
    seconds REAL NOT NULL,
    slowest REAL NOT NULL,
    bank_left REAL NOT NULL,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE TABLE faults (
    game TEXT NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    decision INTEGER NOT NULL,
    cause TEXT NOT NULL,
    detail TEXT NOT NULL,
    forfeit INTEGER NOT NULL,
    output TEXT NOT NULL,
    reply TEXT NOT NULL,
    PRIMARY KEY (game, seat, decision)
);
CREATE TABLE logs (
    game TEXT NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    packed BLOB,  -- UTF-8 under zlib; NULL if the bot had used up its share
    PRIMARY KEY (game, seat)
);
CREATE TABLE voids (  -- tries at a game that failed through the host
    game TEXT NOT NULL,
    reason TEXT NOT NULL,
    given_up INTEGER NOT NULL,  -- whether the latest run left the game unplayed after this
    at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
);
CREATE TABLE rulings (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,  -- disqualify, reinstate, annul or restore
    bot TEXT NOT NULL,  -- empty for a ruling on one game
    reason TEXT NOT NULL,
    at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
);
"""
ADDED_TABLES = {
    "entries": """(  -- each version of each bot that has been entered
    bot TEXT NOT NULL,
    version TEXT NOT NULL,  -- empty if it is not known, as for a bot that was refused
    owner TEXT,
    source TEXT NOT NULL,  -- a shipped bot's name, or a path from this folder that starts with ./
    current INTEGER NOT NULL,
    PRIMARY KEY (bot, version)
)""",
    "revisions": """(  -- the league between two changes
    id INTEGER PRIMARY KEY,  -- from 0
    finished INTEGER NOT NULL,  -- whether all of its deals are stored
    pairing TEXT NOT NULL,
    settings TEXT NOT NULL,  -- JSON
    checksum INTEGER NOT NULL
)""",
    "deals": """(  -- each is stored when it, or a later one, is first handed to a worker
    key INTEGER PRIMARY KEY,  -- from 1
    number INTEGER,  -- that of its first game; NULL if it is not in the latest schedule
    revision INTEGER NOT NULL,
    map TEXT NOT NULL,
    bots TEXT NOT NULL,  -- JSON, in the opening order of its first game
    cycle INTEGER NOT NULL,
    games INTEGER NOT NULL,
    deal TEXT NOT NULL,  -- its id
    game_ids TEXT NOT NULL,  -- with spaces between them
    settings TEXT NOT NULL,  -- a hash of the settings under which those ids were made
    checksum INTEGER NOT NULL
)""",
    "annulments": """(  -- the games that each ruling annulled or restored, by their first ids
    ruling INTEGER NOT NULL,
    game TEXT NOT NULL,
    PRIMARY KEY (ruling, game)
)""",
    "events": """(
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    data TEXT NOT NULL,  -- JSON
    at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
)""",
}
"""The tables that format 2 has and format 1 lacks."""

_TABLES = f"""
BEGIN;
{_FORMAT_1_TABLES}
{"".join(f"CREATE TABLE {name} {columns};" for name, columns in ADDED_TABLES.items())}
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


def connect(file: Path, *, write: bool, options: str = "") -> sqlite3.Connection:
    """A connection to a results file of this format or an earlier one.

    With `write`, a missing file is created. `options` are those of an SQLite URI, in place of the
    usual ones.
    """
    # SQLite never says why it cannot open a file.
    if file.exists() and not os.access(file, os.R_OK):
        raise Problem.READ_ONLY.error(file, "the file may not be read")
    if write and not all(os.access(path, os.W_OK) for path in (file.parent, file) if path.exists()):
        raise Problem.READ_ONLY.error(file, "the file or its folder may not be written to")
    address = f"{file.absolute().as_uri()}?{options or ('mode=rwc' if write else 'mode=rw')}"
    database = sqlite3.connect(address, uri=True, timeout=LOCK_SECONDS)
    try:
        if "vfs=unix-none" in options:  # with no locks, SQLite reads a WAL only in this mode
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
        if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
            if not write:
                raise Problem.NOT_OURS.error(file, "it is empty")
            database.executescript(_TABLES)
        (application,) = database.execute("PRAGMA application_id").fetchone()
        if application != _APPLICATION_ID:
            raise Problem.NOT_OURS.error(file, "it is another program's database")
        if (version := format_of(database)) < 1:
            raise Problem.DAMAGED.error(file, "it does not say which format it has")
        if version > FORMAT:
            raise InputError(
                f"these results have format {version}, and this release reads up to {FORMAT}",
                "Upgrade powergrid-arena.",
                Location(file),
            )
    except BaseException:
        database.close()
        raise
    return database


def format_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def altered_tables(database: sqlite3.Connection) -> list[str]:
    """The tables that are missing, or whose columns are not those of the file's format."""
    columns = "SELECT * FROM pragma_table_info(?)"
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript(_TABLES if format_of(database) == FORMAT else _FORMAT_1_TABLES)
        tables = model.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return [
            table[0]
            for table in tables
            if list(database.execute(columns, table)) != list(model.execute(columns, table))
        ]
