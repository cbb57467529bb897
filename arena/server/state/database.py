"""The layout of the server's database, and how it is opened."""

import os
import sqlite3
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from arena.inputs.errors import InputError, Location

FORMAT = 2
STATE_FILE = "server.sqlite"

Database = sqlite3.Connection

_APPLICATION_ID = int.from_bytes(b"PGAs")
_LOCK_SECONDS = 30
# Times are seconds since 1970. A `key` is a name as `name_key` gives it.
# Format 2 added `human_games` to format 1, so running this again is the whole migration.
_TABLES = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS teams (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    key TEXT NOT NULL UNIQUE
);
CREATE TABLE IF NOT EXISTS accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    key TEXT NOT NULL UNIQUE,
    password TEXT,  -- its argon2 hash
    identity TEXT UNIQUE,  -- a provider's address, a space, and its id for the person
    team INTEGER REFERENCES teams,
    organiser INTEGER NOT NULL,
    suspended INTEGER NOT NULL DEFAULT 0,
    note TEXT NOT NULL  -- the person's row of the roster, if they were invited from it
);
CREATE TABLE IF NOT EXISTS credentials (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    hash TEXT NOT NULL UNIQUE,  -- the SHA-256 of the secret
    kind TEXT NOT NULL,
    account INTEGER REFERENCES accounts,
    team INTEGER REFERENCES teams ON DELETE CASCADE,
    organiser INTEGER NOT NULL,
    label TEXT NOT NULL,
    created REAL NOT NULL,
    expires REAL NOT NULL
);
CREATE TABLE IF NOT EXISTS uploads (
    id INTEGER PRIMARY KEY,
    team INTEGER NOT NULL REFERENCES teams,
    author TEXT NOT NULL,
    file TEXT NOT NULL,
    size INTEGER NOT NULL,  -- the bytes that it takes on the disk now, with its log
    received REAL NOT NULL,
    turn INTEGER NOT NULL,  -- the queue is in this order, which lets teams take turns
    status TEXT NOT NULL DEFAULT 'queued',
    version TEXT,
    reason TEXT,
    tries INTEGER NOT NULL DEFAULT 0,
    not_before REAL NOT NULL DEFAULT 0
);
CREATE INDEX IF NOT EXISTS uploads_by_status ON uploads (status);
CREATE TABLE IF NOT EXISTS challenges (
    id INTEGER PRIMARY KEY,
    team INTEGER NOT NULL REFERENCES teams,
    bots TEXT NOT NULL,  -- JSON, with the challenger first
    map TEXT NOT NULL,
    created REAL NOT NULL,
    game TEXT,
    failure TEXT
);
CREATE INDEX IF NOT EXISTS challenges_by_team ON challenges (team, created);
CREATE INDEX IF NOT EXISTS challenges_waiting ON challenges (id)
    WHERE game IS NULL AND failure IS NULL;
CREATE TABLE IF NOT EXISTS human_games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    account INTEGER NOT NULL REFERENCES accounts,
    names TEXT NOT NULL,  -- JSON, by seat
    seat INTEGER NOT NULL,  -- the person's
    map TEXT NOT NULL,
    created REAL NOT NULL,
    changed REAL NOT NULL,  -- when the last move was made
    taken INTEGER NOT NULL DEFAULT 0,  -- whether the league's process has begun to play it
    map_json TEXT,
    replay BLOB,  -- as in a results file, with the moves so far
    faults TEXT,  -- JSON, without what the bots printed or replied
    sent_number INTEGER NOT NULL DEFAULT 0,
    sent_move TEXT,  -- the person's latest move, in the protocol's JSON
    ending TEXT
);
CREATE INDEX IF NOT EXISTS human_games_by_account ON human_games (account);
CREATE INDEX IF NOT EXISTS human_games_open ON human_games (id) WHERE ending IS NULL;
CREATE TABLE IF NOT EXISTS messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    time REAL NOT NULL,
    author TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS messages_by_kind ON messages (kind);
CREATE TABLE IF NOT EXISTS ratings (
    bot TEXT NOT NULL,
    version TEXT NOT NULL,
    step INTEGER NOT NULL,  -- a version has one row for each step in its number of games
    time REAL NOT NULL,
    games INTEGER NOT NULL,
    elo REAL NOT NULL,
    low REAL NOT NULL,
    high REAL NOT NULL,
    PRIMARY KEY (bot, version, step)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS status (key TEXT PRIMARY KEY, value TEXT NOT NULL);  -- values are JSON
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


def create_state(folder: Path) -> None:
    """Make the database in `folder`, or bring it up to date. Raises `InputError` if it is bad."""
    place, fix = Location(folder / STATE_FILE), "Restore it from a backup."
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        os.close(os.open(place.file, os.O_RDONLY | os.O_CREAT, 0o600))
        with open_state(folder) as db:
            if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
                db.executescript(_TABLES)
            if db.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
                raise InputError("this is not a server's database", fix, place)
            if (found := db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
                cause = f"this has format {found}, and this release reads up to {FORMAT}"
                raise InputError(cause, "Upgrade powergrid-arena.", place)
            if found < FORMAT:
                db.executescript(_TABLES)
            db.execute("PRAGMA journal_mode = WAL")  # Readers never hold up a writer.
    except (sqlite3.Error, OSError) as error:
        fix = "Check its folder and its disk, or restore it from a backup."
        raise InputError(f"cannot use the server's database ({error})", fix, place) from None


@contextmanager
def open_state(folder: Path) -> Iterator[Database]:
    """A connection for one thread at a time. A statement outside a `transaction` is one itself."""
    address = f"{(folder / STATE_FILE).as_uri()}?mode=rw"
    db = sqlite3.connect(
        address, uri=True, timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False
    )
    with closing(db):
        db.execute("PRAGMA foreign_keys = ON")
        yield db


@contextmanager
def transaction(db: Database) -> Iterator[None]:
    """Store all that the block writes, or nothing. No other process writes meanwhile."""
    if db.in_transaction:
        yield
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        yield


def name_key(name: str) -> str:
    """Names with one key would pass for each other, so only one of them can be had."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(c for c in letters if unicodedata.category(c) != "Cf").split())
