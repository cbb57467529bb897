"""Takes an upload within the league's limits, and keeps its file until it has a verdict."""

import fcntl
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from typing import BinaryIO

from arena.host.janitor import delete
from arena.inputs.text import counted
from arena.inputs.times import written
from arena.league.disqualifications import barred_names
from arena.matches.conditions import size
from arena.server.refusals import RefusedError, forbidden
from arena.server.served_league import ServedLeague
from arena.server.state import uploads
from arena.server.state.database import Database, open_state, transaction
from arena.server.state.teams import Team
from arena.server.state.uploads import Upload

DAY_SECONDS = 86400
MIN_FREE_BYTES = 200 << 20
"""Uploads stop when the disk has less room than this, which is left for games and builds."""

_ABANDONED_SECONDS = 3600


def why_no_uploads(served: ServedLeague) -> str | None:
    """What keeps this host from taking any upload at present."""
    if shutil.disk_usage(served.folder).free < MIN_FREE_BYTES:
        return served.no_uploads or "its disk is nearly full"
    return served.no_uploads


def refuse_change(served: ServedLeague, team: Team) -> None:
    """Raises `RefusedError` if the team may not change its bot now."""
    if (deadline := served.deadline()) and served.is_closed():
        raise forbidden(f"the deadline passed at {written(deadline)}", "The bot stays as it is.")
    if team.name.casefold() in barred_names(served.present().rulings, None):
        raise forbidden(f"the team {team.name} is disqualified", "The standings say why.")


def refuse_upload(served: ServedLeague, db: Database, team: Team, length: int = 0) -> None:
    """Raises `RefusedError` if the team may not upload so many bytes now."""
    if reason := why_no_uploads(served):
        cause = f"this server takes no uploads, as {reason}"
        raise RefusedError(cause, "Tell the organiser.", HTTPStatus.SERVICE_UNAVAILABLE)
    refuse_change(served, team)
    most = served.spec.server.uploads_a_day
    if uploads.count_since(db, team.id, time.time() - DAY_SECONDS) >= most:
        raise RefusedError(
            f"the team has made its {counted(most, 'upload')} of the last 24 hours",
            "Try again later. 'arena check' runs the same check on your own machine.",
            HTTPStatus.TOO_MANY_REQUESTS,
        )
    refuse_over_quota(served, db, team.id, length)


def refuse_over_quota(served: ServedLeague, db: Database, team: int, more: int) -> None:
    if uploads.bytes_kept(db, team) + more > (most := served.spec.server.team_disk):
        cause = f"with this, the team's versions and logs would take over {size(most)}"
        fix = "Make the bot smaller, or ask the organiser to raise 'team_disk'."
        raise RefusedError(cause, fix, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    refuse_when_full(served, db, more)


def refuse_when_full(served: ServedLeague, db: Database, more: int = 0) -> None:
    """The ladder rests without uploads, so refusing them and challenges bounds the games too."""
    if uploads.bytes_kept(db) + served.results_bytes() + more > (most := served.spec.server.disk):
        cause = f"with this, all teams' versions, logs and games would take over {size(most)}"
        fix = "Ask the organiser to raise 'disk'."
        raise RefusedError(cause, fix, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


def too_large(served: ServedLeague) -> RefusedError:
    return RefusedError(
        f"the upload is over the limit of {size(served.spec.server.upload_size)}",
        "Leave out what the build makes or downloads, such as node_modules or target.",
        HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    )


def store_upload(
    served: ServedLeague, db: Database, team: Team, author: str, name: str, content: BinaryIO
) -> Upload:
    """Once this returns, the upload is on the disk and in the queue."""
    name = re.sub(r"[^\w.-]", "_", re.split(r"[/\\]", name)[-1])[-50:].lstrip(".-") or "upload"
    with tempfile.TemporaryDirectory(dir=served.uploads, prefix="arriving-") as temporary:
        (folder := Path(temporary, "upload")).mkdir()
        with (folder / name).open("wb") as file:
            shutil.copyfileobj(content, file)
            file.flush()
            os.fsync(file.fileno())
            length = file.tell()
        if length > served.spec.server.upload_size:
            raise too_large(served)
        with transaction(db):
            refuse_upload(served, db, team, length)
            upload = uploads.add(db, team.id, author, name, length)
            delete(home := served.uploads / str(upload.id))  # A crash may have left one.
            folder.rename(home)
            for changed in (home, served.uploads):
                with _opened(changed) as descriptor:
                    os.fsync(descriptor)
    return upload


@contextmanager
def keeping_uploads(served: ServedLeague) -> Iterator[None]:
    """No upload's file is deleted during the block."""
    with _opened(served.uploads) as descriptor:
        fcntl.flock(descriptor, fcntl.LOCK_SH)
        yield


def delete_finished_uploads(served: ServedLeague) -> None:
    with _opened(served.uploads) as descriptor, suppress(BlockingIOError, FileNotFoundError):
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        with open_state(served.folder) as db:
            for folder in served.uploads.iterdir():
                upload = uploads.get(db, int(folder.name)) if folder.name.isdecimal() else None
                abandoned = time.time() - folder.stat().st_mtime > _ABANDONED_SECONDS
                if not upload.pending if upload else abandoned:
                    delete(folder)


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
