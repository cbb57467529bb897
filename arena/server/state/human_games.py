"""The unrated games that people play against the league's bots."""

import json
import time
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from arena.matches.match import Cause, Fault
from arena.matches.replay import Replay
from arena.referee.live_game import Ending, Progress
from arena.server.state.database import Database, transaction
from powergrid import Move, move_from_dict, to_dict

KEPT_GAMES = 20
"""An account's older games are deleted."""
IDLE_MINUTES = 20
LONGEST_HOURS = 4


class HumanGame(NamedTuple):
    id: int
    account: int
    names: list[str]
    seat: int
    map: str
    created: float
    ending: Ending | None

    @property
    def rivals(self) -> list[str]:
        return self.names[: self.seat] + self.names[self.seat + 1 :]


def add(db: Database, account: int, names: Sequence[str], seat: int, map_id: str) -> int:
    with transaction(db):
        for old in of_account(db, account)[KEPT_GAMES - 1 :]:
            db.execute("DELETE FROM human_games WHERE id = ?", (old.id,))
        query = """INSERT INTO human_games (account, names, seat, map, created, changed)
            VALUES (?, ?, ?, ?, ?, ?)"""
        values = account, json.dumps(names), seat, map_id, time.time(), time.time()
        return db.execute(query, values).lastrowid or 0


def get(db: Database, game: int) -> HumanGame | None:
    return next(iter(_where(db, "id = ?", game)), None)


def of_account(db: Database, account: int) -> list[HumanGame]:
    """The newest comes first."""
    return _where(db, "account = ? ORDER BY id DESC", account)


def open_games(db: Database) -> list[HumanGame]:
    return _where(db, "ending IS NULL")


def take(db: Database) -> HumanGame | None:
    """A game that nobody has begun to play. No later call gives it again."""
    for game in _where(db, "ending IS NULL AND NOT taken LIMIT 1"):
        db.execute("UPDATE human_games SET taken = 1 WHERE id = ?", (game.id,))
        return game
    return None


def end_all(db: Database, ending: Ending) -> None:
    """End every game that has begun, as its referee is gone."""
    _end_where(db, ending, "taken")


def end_overdue(db: Database) -> None:
    _end_where(db, Ending.IDLE, "changed < ?", time.time() - IDLE_MINUTES * 60)
    _end_where(db, Ending.TOO_LONG, "created < ?", time.time() - LONGEST_HOURS * 3600)


class StoredLiveGame:
    """A `LiveGame` whose referee and pages are in different processes."""

    def __init__(self, db: Database, game: int) -> None:
        self._db, self._game = db, game

    def progress(self) -> Progress | None:
        row = self._read("names, replay, map_json, faults", "replay IS NOT NULL")
        return row and _unpack(*row)

    def show(self, progress: Progress) -> None:
        faults = [fault._replace(output="", reply="") for fault in progress.faults]
        self._db.execute(
            """UPDATE human_games SET replay = ?, map_json = ?, faults = ?, changed = ?
                WHERE id = ? AND ending IS NULL""",
            (
                progress.replay.pack(),
                json.dumps(progress.replay.setup.map.to_dict()),
                json.dumps(faults),
                time.time(),
                self._game,
            ),
        )

    def send_move(self, number: int, move: Move) -> bool:
        query = """UPDATE human_games SET sent_number = ?, sent_move = ?
            WHERE id = ? AND sent_number < ? AND ending IS NULL"""
        values = number, json.dumps(to_dict(move)), self._game, number
        return self._db.execute(query, values).rowcount > 0

    def sent_move(self, number: int) -> Move | None:
        row = self._read("sent_move", "sent_number = ?", number)
        return row and move_from_dict(json.loads(row[0]))

    def ending(self) -> Ending | None:
        """A game that has been deleted was left."""
        (ending,) = self._read("ending", "1") or (Ending.LEFT,)
        return ending and Ending(ending)

    def end(self, ending: Ending) -> None:
        _end_where(self._db, ending, "id = ?", self._game)

    def _read(self, columns: str, condition: str, *values: object) -> Any:
        query = f"SELECT {columns} FROM human_games WHERE id = ? AND {condition}"
        return self._db.execute(query, (self._game, *values)).fetchone()


@lru_cache(maxsize=32)  # A page asks many times about each position.
def _unpack(names: str, replay: bytes, map_json: str, faults: str) -> Progress:
    stored = (Fault(*fields) for fields in json.loads(faults))
    return Progress(
        tuple(json.loads(names)),
        Replay.unpack(replay, map_json),
        tuple(fault._replace(cause=Cause(fault.cause)) for fault in stored),
    )


def _end_where(db: Database, ending: Ending, condition: str, *values: object) -> None:
    condition = f"ending IS NULL AND {condition}"
    if _where(db, condition, *values):  # Unlike an update, this takes no lock.
        db.execute(f"UPDATE human_games SET ending = ? WHERE {condition}", (ending, *values))


def _where(db: Database, condition: str, *values: object) -> list[HumanGame]:
    query = f"SELECT {', '.join(HumanGame._fields)} FROM human_games WHERE {condition}"
    return [
        HumanGame(game, account, json.loads(names), seat, map_id, created, end and Ending(end))
        for game, account, names, seat, map_id, created, end in db.execute(query, values)
    ]
