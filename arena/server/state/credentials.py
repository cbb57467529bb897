"""Every secret that the server hands out. Only a hash of each is stored."""

import hashlib
import math
import secrets
import time
from typing import Literal, NamedTuple

from arena.server.state.database import Database

Kind = Literal["session", "token", "invitation", "reset", "identity"]
"""An `identity` proves who has logged in with a provider, until that person has an account."""

_DAY = 86400
LIFETIMES: dict[Kind, float] = {
    "session": 30 * _DAY,
    "token": math.inf,
    "invitation": 30 * _DAY,
    "reset": 2 * _DAY,
    "identity": 1800,
}


class Credential(NamedTuple):
    """What a secret stands for: an account, or else a team and perhaps the organiser's rights."""

    kind: Kind
    account: int | None = None
    team: int | None = None
    organiser: bool = False
    label: str = ""
    id: int = 0
    created: float = 0


_SELECT = f"SELECT {', '.join(Credential._fields)} FROM credentials WHERE expires > ?"


def issue(db: Database, credential: Credential) -> str:
    """Store a new credential, and return its secret."""
    secret, now = f"pga_{secrets.token_hex(24)}", time.time()
    db.execute("DELETE FROM credentials WHERE expires < ?", (now,))
    db.execute(
        """INSERT INTO credentials (kind, account, team, organiser, label, hash, created, expires)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        (*credential[:5], _hash(secret), now, now + LIFETIMES[credential.kind]),
    )
    return secret


def find(db: Database, kind: Kind, secret: str) -> Credential | None:
    query = f"{_SELECT} AND kind = ? AND hash = ?"
    row = db.execute(query, (time.time(), kind, _hash(secret))).fetchone()
    return row and Credential(*row)


def every(db: Database, kind: Kind, account: int | None = None) -> list[Credential]:
    """The valid credentials of a kind: this account's, or everyone's."""
    query = f"{_SELECT} AND kind = ? AND (? IS NULL OR account = ?3) ORDER BY id"
    return list(map(Credential._make, db.execute(query, (time.time(), kind, account))))


def revoke(db: Database, *credentials: Credential) -> None:
    db.executemany("DELETE FROM credentials WHERE id = ?", [(c.id,) for c in credentials])


def revoke_all(db: Database, account: int) -> None:
    """End an account's sessions, tokens and reset links, and the invitations that it has made."""
    db.execute("DELETE FROM credentials WHERE account = ?", (account,))


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
