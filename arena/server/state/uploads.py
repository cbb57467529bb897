"""The uploads, and the queue of those that have no verdict yet."""

import time
from enum import StrEnum
from typing import NamedTuple

from arena.server.state.database import Database, transaction

RETRY_SECONDS = 5
"""The wait after the host has first failed at an upload. It doubles, up to ten minutes."""


class UploadStatus(StrEnum):
    QUEUED = "queued"
    BUILDING = "building"
    CHECKING = "checking"
    ACCEPTED = "accepted"
    REJECTED = "rejected"


class Upload(NamedTuple):
    id: int
    team: int
    team_name: str
    author: str
    file: str
    received: float
    status: str
    version: str | None
    reason: str | None
    tries: int

    @property
    def pending(self) -> bool:
        return self.status not in (UploadStatus.ACCEPTED, UploadStatus.REJECTED)


_SELECT = """SELECT uploads.id, team, name, author, file, received, status, version, reason, tries
    FROM uploads JOIN teams ON teams.id = team"""
_PENDING = "status IN ('queued', 'building', 'checking')"


def add(db: Database, team: int, author: str, file: str, size: int) -> Upload:
    """A team's second upload in the queue goes behind the first upload of every other team."""
    query = f"""INSERT INTO uploads (team, author, file, size, received, turn)
        SELECT ?1, ?2, ?3, ?4, ?5, coalesce(max(turn) FILTER (WHERE team = ?1) + 1, min(turn), 0)
        FROM uploads WHERE {_PENDING}"""
    added = db.execute(query, (team, author, file, size, time.time())).lastrowid
    return _where(db, "uploads.id = ?", added)[0]


def get(db: Database, upload: int) -> Upload | None:
    return next(iter(_where(db, "uploads.id = ?", upload)), None)


def of_team(db: Database, team: int, most: int) -> list[Upload]:
    return _where(db, "team = ? ORDER BY uploads.id DESC LIMIT ?", team, most)


def queue(db: Database) -> list[Upload]:
    """The uploads without a verdict, in the order in which they are checked."""
    return _where(db, f"{_PENDING} ORDER BY turn, uploads.id")


def place(db: Database, upload: Upload) -> int | None:
    """The upload's place among those that wait, from 1."""
    waiting = [other.id for other in queue(db) if other.status == UploadStatus.QUEUED]
    return waiting.index(upload.id) + 1 if upload.id in waiting else None


def count_since(db: Database, team: int, since: float) -> int:
    query = "SELECT count() FROM uploads WHERE team = ? AND received > ?"
    return int(db.execute(query, (team, since)).fetchone()[0])


def bytes_kept(db: Database, team: int | None = None) -> int:
    """The disk space that one team's uploads take, or everyone's."""
    query = "SELECT total(size) FROM uploads WHERE team = coalesce(?, team)"
    return int(db.execute(query, (team,)).fetchone()[0])


def claim(db: Database) -> Upload | None:
    """Take the next upload. A team's uploads are checked one at a time, in their order."""
    condition = f"""status = 'queued' AND not_before <= ?
        AND uploads.id IN (SELECT min(id) FROM uploads WHERE {_PENDING} GROUP BY team)
        ORDER BY turn, uploads.id LIMIT 1"""
    for upload in _where(db, condition, time.time()):
        if advance(db, upload, UploadStatus.BUILDING):
            return upload
    return None


def advance(db: Database, upload: Upload, status: UploadStatus) -> bool:
    """Returns False if the upload has a verdict already."""
    query = f"UPDATE uploads SET status = ? WHERE id = ? AND {_PENDING}"
    return db.execute(query, (status, upload.id)).rowcount > 0


def put_back(db: Database, upload: Upload) -> None:
    """Queue an upload again, after a failure of the host."""
    wait = min(600, RETRY_SECONDS * 2 ** min(upload.tries, 10))
    with transaction(db):
        advance(db, upload, UploadStatus.QUEUED)
        query = "UPDATE uploads SET tries = tries + 1, not_before = ? WHERE id = ?"
        db.execute(query, (time.time() + wait, upload.id))


def requeue_unfinished(db: Database) -> None:
    db.execute(f"UPDATE uploads SET status = 'queued', not_before = 0 WHERE {_PENDING}")


def conclude(
    db: Database, upload: Upload, version: str | None, reason: str | None, size: int
) -> None:
    """Accept an upload, or reject it for a `reason`. It now takes `size` bytes."""
    status = UploadStatus.ACCEPTED if reason is None else UploadStatus.REJECTED
    query = "UPDATE uploads SET status = ?, version = ?, reason = ?, size = ? WHERE id = ?"
    db.execute(query, (status, version, reason, size, upload.id))


def is_counted(db: Database, upload: Upload, version: str | None) -> bool:
    """Whether an accepted upload of the same team is already charged for this version's files."""
    query = "SELECT 1 FROM uploads WHERE team = ? AND version = ? AND status = 'accepted'"
    return bool(db.execute(query, (upload.team, version)).fetchone())


def _where(db: Database, condition: str, *values: object) -> list[Upload]:
    return list(map(Upload._make, db.execute(f"{_SELECT} WHERE {condition}", values)))
