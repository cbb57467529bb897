"""The people who can log in."""

from typing import NamedTuple

from arena.server.state.database import Database, name_key


class Account(NamedTuple):
    id: int
    name: str
    password: str | None
    """The hash of the password, unless the person only logs in through a provider."""
    identity: str | None
    team: int | None
    organiser: bool
    suspended: bool
    note: str


_SELECT = f"SELECT {', '.join(Account._fields)} FROM accounts"


def add(db: Database, name: str, password: str | None, identity: str | None) -> Account:
    query = """INSERT INTO accounts (name, key, password, identity, organiser, note)
        VALUES (?, ?, ?, ?, 0, '')"""
    added = db.execute(query, (name, name_key(name), password, identity)).lastrowid
    return _where(db, "id = ?", added)[0]


def save(db: Database, account: Account) -> None:
    query = """UPDATE accounts SET password = :password, team = :team, organiser = :organiser,
        suspended = :suspended, note = :note WHERE id = :id"""
    db.execute(query, account._asdict())


def get(db: Database, account: int | None) -> Account | None:
    return next(iter(_where(db, "id = ?", account)), None)


def named(db: Database, name: str) -> Account | None:
    return next(iter(_where(db, "key = ?", name_key(name))), None)


def with_identity(db: Database, identity: str) -> Account | None:
    return next(iter(_where(db, "identity = ?", identity)), None)


def members(db: Database, team: int) -> list[Account]:
    return _where(db, "team = ?", team)


def every(db: Database) -> list[Account]:
    return _where(db, "true")


def _where(db: Database, condition: str, *values: object) -> list[Account]:
    rows = db.execute(f"{_SELECT} WHERE {condition} ORDER BY key", values)
    return list(map(Account._make, rows))
