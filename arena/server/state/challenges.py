"""The unrated games that teams have asked for."""

import json
import time
from collections.abc import Sequence
from typing import NamedTuple

from arena.server.state.database import Database


class Challenge(NamedTuple):
    id: int
    bots: list[str]
    """The challenger, and then its rivals."""
    map: str
    created: float
    game: str | None
    failure: str | None
    """Why it cannot be played."""


def add(db: Database, team: int, bots: Sequence[str], map_id: str) -> None:
    query = "INSERT INTO challenges (team, bots, map, created) VALUES (?, ?, ?, ?)"
    db.execute(query, (team, json.dumps(bots), map_id, time.time()))


def count_since(db: Database, team: int, since: float) -> int:
    query = "SELECT count() FROM challenges WHERE team = ? AND created > ?"
    return int(db.execute(query, (team, since)).fetchone()[0])


def queue(db: Database) -> list[Challenge]:
    """The challenges that wait. The team that has asked for the fewest in a day goes first."""
    return _where(
        db,
        """game IS NULL AND failure IS NULL ORDER BY (SELECT count() FROM challenges AS own
            WHERE own.team = challenges.team AND own.id < challenges.id
            AND own.created > challenges.created - 86400), id""",
    )


def of_bot(db: Database, bot: str, most: int) -> list[Challenge]:
    """The latest challenges by this bot or to it."""
    return _where(
        db, "? IN (SELECT value FROM json_each(bots)) ORDER BY id DESC LIMIT ?", bot, most
    )


def conclude(db: Database, challenge: Challenge, game: str | None, failure: str | None) -> None:
    query = "UPDATE challenges SET game = ?, failure = ? WHERE id = ?"
    db.execute(query, (game, failure, challenge.id))


def _where(db: Database, condition: str, *values: object) -> list[Challenge]:
    query = f"SELECT {', '.join(Challenge._fields)} FROM challenges WHERE {condition}"
    rows = db.execute(query, values)
    return [Challenge(number, json.loads(bots), *rest) for number, bots, *rest in rows]
