"""Receives an upload, from a page or through the API."""

import asyncio
from collections import Counter
from http import HTTPStatus

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile

from arena.server.intake import refuse_upload, store_upload, too_large
from arena.server.refusals import RefusedError, not_found
from arena.server.state import uploads
from arena.server.state.teams import Team
from arena.server.state.uploads import Upload
from arena.server.web.guards import FORM_BYTES, allow_body
from arena.server.web.rate_limits import Limit
from arena.server.web.visits import Visit

MAX_AT_A_TIME = 5
MAX_SECONDS = 900

_arriving = Counter[int]()
"""How many uploads each team is sending now."""


async def receive_upload(visit: Visit, team: Team) -> Upload:
    """Nothing is read of an upload that would be refused whatever it holds."""
    served, request = visit.served, visit.request
    visit.limits.hit(Limit.UPLOAD, team.id)
    await run_in_threadpool(refuse_upload, served, visit.db, team)
    if _arriving[team.id] >= MAX_AT_A_TIME:
        cause = f"the team is sending {MAX_AT_A_TIME} uploads already"
        raise RefusedError(cause, "Wait for those.", HTTPStatus.TOO_MANY_REQUESTS)
    most = served.spec.server.upload_size + FORM_BYTES
    allow_body(request.scope, most, too_large(served).message)
    _arriving[team.id] += 1
    try:
        async with asyncio.timeout(MAX_SECONDS):
            form = await request.form(max_files=1, max_fields=10)
    except TimeoutError:
        cause = f"the upload took over {MAX_SECONDS // 60} minutes"
        raise RefusedError(cause, "Try again.", HTTPStatus.REQUEST_TIMEOUT) from None
    finally:
        _arriving[team.id] -= 1
    try:
        if not isinstance(file := form.get("file"), UploadFile) or not file.size:
            fix = "Send a zip, a tar.gz or a bot.py, as the multipart field 'file'."
            raise RefusedError("the upload has no file, or an empty one", fix)
        sent = visit.who.name, file.filename or "", file.file
        return await run_in_threadpool(store_upload, served, visit.db, team, *sent)
    finally:
        await form.close()


def own_upload(visit: Visit, number: int) -> Upload:
    if (upload := uploads.get(visit.db, number)) is None or not visit.who.may_see(upload.team):
        raise not_found("upload of yours")
    return upload


def upload_log(visit: Visit, upload: Upload) -> bytes:
    file = visit.served.log_file(upload.id)
    return file.read_bytes() if file.exists() else b""
