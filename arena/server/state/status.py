"""What the server is doing, and what the organiser has switched on. Every process reads this."""

import json
import time
from typing import Literal, NamedTuple

from arena.server.state.database import Database, transaction

SILENT_SECONDS = 30
"""The league's process is taken to hang if it has not reported for this long."""


class Status(NamedTuple):
    address: str = ""
    """The address at which people reach the server."""
    reported: float = 0
    """When the league's process last said what it was doing."""
    activity: Literal["admitting", "playing", "stalled", "done", "failing"] = "admitting"
    workers: list[tuple[str | None, bool]] = []  # noqa: RUF012 - It is never changed in place.
    """Each worker's host, and whether the worker has a job."""
    paused: bool = False
    finals_began: bool = False
    finals_released: bool = False
    audit: Literal["requested", "running"] | None = None
    audit_moves: bool = False
    """Whether the audit is to run the bots, to compare their moves."""

    @property
    def healthy(self) -> bool:
        return time.time() - self.reported < SILENT_SECONDS and self.activity != "failing"


def read(db: Database) -> Status:
    return Status(**{key: json.loads(value) for key, value in db.execute("SELECT * FROM status")})


def update(db: Database, **values: object) -> None:
    with transaction(db):
        rows = [(key, json.dumps(value)) for key, value in values.items()]
        db.executemany("INSERT OR REPLACE INTO status VALUES (?, ?)", rows)
