"""The organiser's view of the server, and the acts that steer the competition."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from arena.inputs.errors import InputError
from arena.inputs.text import clean_name
from arena.inputs.times import read_time, written
from arena.inputs.values import Value
from arena.league.disqualifications import barred_names, rule_by_league
from arena.league.files.deadline import move_deadline
from arena.presentation.league_events import ruling_made
from arena.server.intake import why_no_uploads
from arena.server.refusals import RefusedError, conflict, not_found
from arena.server.state import challenges, messages, status, uploads
from arena.server.state.database import transaction
from arena.server.state.uploads import UploadStatus
from arena.server.web.answers import page, see
from arena.server.web.visits import Number, Organiser
from arena.site.replay_data import plain_log
from arena.store.rulings import Ruling, rule_on_folder

MAX_ANNOUNCEMENT_LENGTH = 2000

Text = Annotated[str, Form()]
Flag = Annotated[bool, Form()]

router = APIRouter(prefix="/organiser")


@contextmanager
def shown_in_full() -> Iterator[None]:
    """An organiser is told the cause of any mistake, even if it names the host's files."""
    try:
        yield
    except RefusedError:
        raise
    except InputError as error:
        raise RefusedError(error.cause, error.fix) from None


@router.get("")
def overview(visit: Organiser) -> Response:
    served, db, league = visit.served, visit.db, visit.served.present()
    return page(
        visit,
        "organiser",
        server=visit.status,
        no_uploads=why_no_uploads(served),
        queue=uploads.queue(db),
        challenges=len(challenges.queue(db)),
        free=shutil.disk_usage(served.folder).free,
        kept=uploads.bytes_kept(db),
        results=served.results_bytes(),
        errors=messages.latest(db, "error", 20),
        acts=messages.latest(db, "act", 5),
        announcements=messages.latest(db, "announcement"),
        deadline=league.deadline and written(league.deadline),
        bots=[entry.name for entry in league.entries],
        barred=barred_names(league.rulings, None),
    )


@router.get("/log")
def log(visit: Organiser) -> Response:
    acts, errors = (messages.latest(visit.db, kind) for kind in ("act", "error"))
    return page(visit, "organiser_log", acts=acts, errors=errors)


@router.post("/pause")
def pause(visit: Organiser, paused: Flag) -> Response:
    with transaction(visit.db):
        status.update(visit.db, paused=paused)
        visit.log_act("Paused the games." if paused else "Resumed the games.")
    return see("/organiser")


@router.post("/release")
def release(visit: Organiser, released: Flag) -> Response:
    if not visit.status.finals_began:
        raise conflict("the finals have not begun", "They begin at the deadline.")
    with transaction(visit.db):
        status.update(visit.db, finals_released=released)
        visit.log_act("Released the finals." if released else "Hid the finals again.")
    return see("/organiser")


@router.post("/announcements")
def announce(visit: Organiser, text: Text = "") -> Response:
    if not 0 < len(text := plain_log(text.strip())) <= MAX_ANNOUNCEMENT_LENGTH:
        cause = f"an announcement takes 1 to {MAX_ANNOUNCEMENT_LENGTH:,} characters"
        raise RefusedError(cause, "Put longer texts under 'rules' in the league file.")
    with transaction(visit.db):
        messages.add(visit.db, "announcement", visit.who.name, text)
        visit.log_act(f"Announced: {text}")
    return see("/organiser")


@router.post("/announcements/{number}/remove")
def remove_announcement(visit: Organiser, number: Number) -> Response:
    with transaction(visit.db):
        if (text := messages.remove(visit.db, "announcement", number)) is None:
            raise not_found("announcement")
        visit.log_act(f"Removed the announcement: {text}")
    return see("/organiser")


@router.post("/deadline")
def set_deadline(visit: Organiser, deadline: Text = "", restart: Flag = False) -> Response:
    served, now = visit.served, datetime.now(UTC).replace(microsecond=0)
    with shown_in_full():
        typed = Value.option("the deadline", deadline)
        moved = now if deadline.strip().lower() == "now" else read_time(typed)
    if moved < now:
        raise RefusedError(f"{written(moved)} has passed", "To close the uploads, write 'now'.")
    with transaction(visit.db):  # The finals cannot begin meanwhile.
        if status.read(visit.db).finals_began and not (restart and moved > now):
            fix = "To play them afresh, give a deadline in the future, and tick the box for that."
            raise conflict("the finals have begun", fix)
        move_deadline(served.file, served.spec.written_deadline, moved)
        visit.log_act(f"Moved the deadline to {written(moved)}.")
    return see("/organiser")


@router.post("/bot-rulings")
def rule_on_bot(
    visit: Organiser,
    kind: Annotated[Literal["disqualify", "reinstate", "annul", "restore"], Form()],
    bot: Text,
    reason: Text,
) -> Response:
    ruling = Ruling(kind, reason, bot)
    with shown_in_full():
        if kind in ("annul", "restore"):
            done = ruling_made(rule_on_folder(visit.served.results(visit.parts[-1]), ruling).made)
        else:
            name = rule_by_league(visit.served.file, ruling).row.name
            done = f"{'Disqualified' if kind == 'disqualify' else 'Reinstated'} {name}."
    visit.log_act(f"{done} The reason: {clean_name(reason)}")
    return see("/organiser")


@router.post("/game-rulings")
def rule_on_game(
    visit: Organiser, kind: Annotated[Literal["annul", "restore"], Form()], game: Text, reason: Text
) -> Response:
    with shown_in_full():
        folder = visit.served.results(visit.parts[-1])
        made = rule_on_folder(folder, Ruling(kind, reason, game=game)).made
    visit.log_act(f"{ruling_made(made)} The reason: {made.reason}")
    return see("/organiser")


@router.post("/uploads/{number}/reject")
def reject_upload(visit: Organiser, number: Number) -> Response:
    with transaction(visit.db):
        upload = uploads.get(visit.db, number)
        if upload is None or upload.status != UploadStatus.QUEUED:
            raise conflict("that upload is not waiting any more", "Reload the page.")
        uploads.conclude(visit.db, upload, None, "the organiser took it out of the queue", 0)
        visit.log_act(f"Rejected upload {upload.id} of {upload.team_name}.")
    return see("/organiser")


@router.get("/audit")
def audit(visit: Organiser) -> Response:
    file = visit.served.audit_file
    return page(
        visit,
        "audit",
        state=visit.status.audit,
        report=plain_log(file.read_text("utf-8", "replace")) if file.exists() else None,
        written=file.stat().st_mtime if file.exists() else None,
    )


@router.post("/audit")
def run_audit(visit: Organiser, moves: Flag = False) -> Response:
    with transaction(visit.db):
        if not status.read(visit.db).audit:
            status.update(visit.db, audit="requested", audit_moves=moves)
            visit.log_act("Started an audit.")
    return see("/organiser/audit")
