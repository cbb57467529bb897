"""The API. Its description is at /openapi.json."""

import gzip
from http import HTTPStatus
from itertools import groupby
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse, PlainTextResponse

from arena.server.intake import why_no_uploads
from arena.server.refusals import RefusedError, forbidden, not_found
from arena.server.served_league import Part
from arena.server.state import uploads
from arena.server.state.uploads import Upload, UploadStatus
from arena.server.web import api_models as models
from arena.server.web.games import GameId, open_part, open_parts, shown_game
from arena.server.web.receiving import own_upload, receive_upload, upload_log
from arena.server.web.turns import REPLAY_TURN
from arena.server.web.visits import AnyClient, KnownClient, NoClient, Number, Visit
from arena.store.game_lines import game_record
from arena.store.latest_games import games_after
from arena.store.publishable import publishable_games

FEED_GAMES = 100

_FIRST_POSITION = {Part.LADDER: 0, Part.FINALS: 1_000_000_000}
_TOKEN_IS_OPTIONAL: dict[str, Any] = {"security": [{}]}
_FILE = {"type": "string", "format": "binary", "description": "A zip, a tar.gz or a bot.py."}
_FORM = {"type": "object", "properties": {"file": _FILE}, "required": ["file"]}

router = APIRouter()


def _errors(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {
        s: {"model": models.Error, "description": HTTPStatus(s).phrase} for s in (*statuses, 503)
    }


def _unavailable(cause: str) -> RefusedError:
    return RefusedError(cause, "Try again later.", HTTPStatus.SERVICE_UNAVAILABLE)


@router.get("/healthz", responses=_errors())
def health(visit: NoClient) -> models.Health:
    """Succeeds while the server can take uploads and play."""
    if reason := why_no_uploads(visit.served):
        cause = f"this server takes no uploads, as {reason}"
        raise RefusedError(cause, "The organiser can fix that.", HTTPStatus.SERVICE_UNAVAILABLE)
    if not visit.status.healthy or not _published(visit):
        raise _unavailable("the server is starting, or cannot play")
    return models.Health(status="ok")


@router.get(
    "/api/v1/standings",
    response_model=models.Standings,
    responses=_errors(404),
    openapi_extra=_TOKEN_IS_OPTIONAL,
)
def standings(visit: AnyClient, part: models.RatedPart = "latest") -> Response:
    """The JSON of `arena standings`, without the details of faults and refusals."""
    if not (parts := _published(visit)):
        raise _unavailable("the first standings are being worked out")
    if part not in ("latest", *parts):
        raise not_found("part of the competition to show yet")
    folder = visit.served.pages(parts[-1] if part == "latest" else Part(part))
    content, headers = (folder / "standings.json.gz").read_bytes(), {"Vary": "Accept-Encoding"}
    if "gzip" in visit.request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"] = "gzip"
    else:
        content = gzip.decompress(content)
    return Response(content, headers=headers, media_type="application/json")


def _published(visit: Visit) -> list[Part]:
    return [p for p in visit.parts if (visit.served.pages(p) / "standings.json.gz").exists()]


@router.post(
    "/api/v1/submissions",
    responses=_errors(400, 401, 403, 408, 413, 429),
    openapi_extra={
        "requestBody": {"required": True, "content": {"multipart/form-data": {"schema": _FORM}}}
    },
)
async def submit(visit: KnownClient) -> models.Submission:
    """Upload a new version of the team's bot. The answer comes once it is safely stored."""
    if visit.who.team is None:
        raise forbidden("you are in no team", "Make or join one under My team.")
    return _submission(visit, await receive_upload(visit, visit.who.team))


@router.get("/api/v1/submissions/{id}", responses=_errors(401, 404))
def submission(visit: KnownClient, id: Number) -> models.Submission:
    """How far one of the team's uploads has got."""
    return _submission(visit, own_upload(visit, id))


def _submission(visit: Visit, upload: Upload) -> models.Submission:
    return models.Submission(
        id=upload.id,
        status=UploadStatus(upload.status),
        version=upload.version,
        place=uploads.place(visit.db, upload),
        reason=upload.reason,
    )


@router.get(
    "/api/v1/submissions/{id}/log",
    response_class=Response,
    responses={200: {"content": {"text/plain": {}}}, **_errors(401, 404)},
)
def submission_log(
    visit: KnownClient, id: Number, offset: Annotated[int, Query(ge=0)] = 0
) -> Response:
    """The output of an upload's build and check so far, without its first `offset` bytes."""
    return PlainTextResponse(upload_log(visit, own_upload(visit, id))[offset:])


@router.get("/api/v1/games", responses=_errors(), openapi_extra=_TOKEN_IS_OPTIONAL)
def games(visit: AnyClient, since: Annotated[int, Query(ge=0, lt=1 << 53)] = 0) -> models.Feed:
    """Up to 100 rated games, oldest first. For the next ones, pass `next` as `since`."""
    feed = models.Feed(games=[], next=since)
    for part in visit.parts:
        first, room = _FIRST_POSITION[part], FEED_GAMES - len(feed.games)
        with open_part(visit, part) as results:
            positions = games_after(results, since - first, room)
            shown = publishable_games(results, positions)
            seats = {
                g: list(rows) for g, rows in groupby(results.rows(positions), lambda r: r.game)
            }
        feed.games += [models.listed(part, seats[game], game in shown) for game in positions]
        feed.next = first + max(positions.values()) if positions else feed.next
    return feed


@router.get(
    "/api/v1/games/{id}",
    dependencies=[REPLAY_TURN],
    response_model=models.Game,
    responses=_errors(403, 404),
    openapi_extra=_TOKEN_IS_OPTIONAL,
)
def game(visit: AnyClient, id: GameId) -> Response:
    """A whole game, as a line of `arena export --format jsonl`. A challenge needs a token."""
    for part in open_parts(visit):
        with open_part(visit, part) as results:
            if results.has(id):
                return JSONResponse(game_record(shown_game(visit, part, results, id)).to_dict())
    raise not_found("game")
