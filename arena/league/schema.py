"""The layout of a results file, and how one is opened."""

import sqlite3
from pathlib import Path

from arena.inputs.errors import InputError, Place

FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"PGAr")

_TABLES = f"""
BEGIN;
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
CREATE TABLE voids (  -- tries at a game that the host spoilt
    game TEXT NOT NULL,
    reason TEXT NOT NULL,
    given_up INTEGER NOT NULL,  -- whether the latest run left the game unplayed after this
    at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
);
CREATE TABLE rulings (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,  -- disqualify, reinstate or annul
    bot TEXT NOT NULL,
    reason TEXT NOT NULL,
    at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


def connect(file: Path, *, write: bool) -> sqlite3.Connection:
    """A connection to a results file of this format. To write, a missing one is created."""
    place = Place(file)
    database = sqlite3.connect(
        f"{file.absolute().as_uri()}?mode={'rwc' if write else 'rw'}", uri=True, timeout=30
    )
    try:
        if write and not database.execute("SELECT 1 FROM sqlite_master").fetchone():
            database.executescript(_TABLES)
        (application,) = database.execute("PRAGMA application_id").fetchone()
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if application != _APPLICATION_ID:
            raise InputError("this is not an arena results file", "Choose another folder.", place)
        if version > FORMAT:
            raise InputError(
                f"these results have format {version}, and this release reads up to {FORMAT}",
                "Upgrade powergrid-arena.",
                place,
            )
    except BaseException:
        database.close()
        raise
    return database
