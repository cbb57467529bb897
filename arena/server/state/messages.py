"""The announcements, the log of the organisers' acts, and the latest errors."""

import time
from typing import Literal, NamedTuple

from arena.server.state.database import Database, transaction

Kind = Literal["announcement", "act", "error"]

KEPT_ERRORS = 200


class Message(NamedTuple):
    id: int
    time: float
    author: str
    text: str


def add(db: Database, kind: Kind, author: str, text: str) -> None:
    with transaction(db):
        query = "INSERT INTO messages (kind, time, author, text) VALUES (?, ?, ?, ?)"
        db.execute(query, (kind, time.time(), author, text))
        for old in latest(db, "error")[KEPT_ERRORS:] if kind == "error" else ():
            remove(db, "error", old.id)


def latest(db: Database, kind: Kind, most: int = -1) -> list[Message]:
    """The newest comes first."""
    query = "SELECT id, time, author, text FROM messages WHERE kind = ? ORDER BY id DESC LIMIT ?"
    return list(map(Message._make, db.execute(query, (kind, most))))


def remove(db: Database, kind: Literal["announcement", "error"], message: int) -> str | None:
    """Returns the message's text, if there was one."""
    query = "DELETE FROM messages WHERE kind = ? AND id = ? RETURNING text"
    return next((text for (text,) in db.execute(query, (kind, message)).fetchall()), None)
