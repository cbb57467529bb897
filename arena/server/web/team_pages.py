"""A team's own page, and what its members do there."""

import time
from http import HTTPStatus
from typing import Annotated

import trio
from fastapi import APIRouter, Form, Response
from fastapi.responses import PlainTextResponse
from starlette.concurrency import run_in_threadpool

from arena.authoring.activate import activate_version
from arena.inputs.errors import quoted
from arena.inputs.text import counted
from arena.schedule import placing_games
from arena.server import membership
from arena.server.intake import DAY_SECONDS, refuse_change, refuse_upload, refuse_when_full
from arena.server.refusals import RefusedError, forbidden, not_found
from arena.server.state import accounts, challenges, credentials, ratings, uploads
from arena.server.state.credentials import Credential
from arena.server.state.database import transaction
from arena.server.state.teams import Team
from arena.server.web.answers import page, secret_page, see
from arena.server.web.games import entry_name
from arena.server.web.private_game_pages import game_lists
from arena.server.web.rate_limits import Limit
from arena.server.web.receiving import own_upload, receive_upload, upload_log
from arena.server.web.rivals import playing_bots, refuse_table
from arena.server.web.visits import LoggedIn, Number, Visit
from arena.site.career import career

LISTED = 30
LOG_BYTES_ON_PAGE = 64 << 10
MAX_INVITATIONS = 20

router = APIRouter()


@router.get("/team")
def own_team(visit: LoggedIn) -> Response:
    return see(f"/teams/{visit.who.team.id}") if visit.who.team else page(visit, "no_team")


@router.post("/team")
def found_team(visit: LoggedIn, name: Annotated[str, Form()] = "") -> Response:
    membership.found_team(visit.served, visit.db, visit.account, name)
    return see("/team")


@router.get("/teams/{number}")
def team_page(visit: LoggedIn, number: Number) -> Response:
    team, db, served = visit.team(number), visit.db, visit.served
    bot, closed = entry_name(visit, team), None
    try:
        refuse_upload(served, db, team)
    except RefusedError as error:
        closed = error.message
    points, playing = ratings.of_bot(db, bot), playing_bots(visit)
    used = challenges.count_since(db, team.id, time.time() - DAY_SECONDS)
    return page(
        visit,
        "team",
        team=team,
        bot=bot,
        closed=closed,
        is_over=served.is_closed(),
        placing=placing_games(served.spec.server.ladder_games),
        uploads=[
            (u, uploads.place(db, u) if u.pending else None)
            for u in uploads.of_team(db, team.id, LISTED)
        ],
        versions=served.versions(team.name),
        ratings={point.version: point for point in points},
        career=career(points),
        games=game_lists(visit, bot, LISTED),
        challenges=challenges.of_bot(db, bot, LISTED),
        challenges_left=max(0, served.spec.server.challenges_a_day - used),
        is_playing=bot in playing,
        rivals=[name for name in playing if name != bot],
        members=accounts.members(db, team.id),
        address=visit.status.address,
    )


def _acting_for(visit: Visit, number: int, what: str) -> Team:
    """The team. What an organiser does for another's team is logged."""
    team = visit.team(number)
    if team != visit.who.team:
        visit.log_act(f"Asked, for {team.name}, to {what}.")
    return team


@router.post("/teams/{number}/uploads")
async def upload(visit: LoggedIn, number: Number) -> Response:
    team = await run_in_threadpool(_acting_for, visit, number, "upload a bot")
    return see(f"/uploads/{(await receive_upload(visit, team)).id}")


@router.get("/uploads/{number}")
def upload_page(visit: LoggedIn, number: Number) -> Response:
    log = upload_log(visit, found := own_upload(visit, number))
    return page(
        visit,
        "upload",
        upload=found,
        place=uploads.place(visit.db, found),
        log=log[-LOG_BYTES_ON_PAGE:].decode(errors="replace"),
        is_cut=len(log) > LOG_BYTES_ON_PAGE,
    )


@router.get("/uploads/{number}/log")
def whole_log(visit: LoggedIn, number: Number) -> Response:
    return PlainTextResponse(upload_log(visit, own_upload(visit, number)))


@router.post("/teams/{number}/activate")
def activate(visit: LoggedIn, number: Number, version: Annotated[str, Form()]) -> Response:
    team, served = _acting_for(visit, number, f"activate {quoted(version)}"), visit.served
    refuse_change(served, team)
    if version not in [line.version for line in served.versions(team.name)]:
        raise not_found("version of yours")
    visit.limits.hit(Limit.ACTIVATION, team.id)
    league = served.present()
    trio.run(lambda: activate_version(served.file, league, version, team.name, late=False))
    return see(f"/teams/{team.id}#versions")


@router.post("/teams/{number}/challenges")
def challenge(
    visit: LoggedIn,
    number: Number,
    map: Annotated[str, Form()],
    rival: Annotated[list[str] | None, Form()] = None,
) -> Response:
    team, league = _acting_for(visit, number, "play a challenge"), visit.served.spec
    if not league.server.challenges_a_day:
        raise forbidden("this league has no challenges", "'arena play' plays a game for you.")
    bots = list(dict.fromkeys([entry_name(visit, team), *(rival or ())]))
    refuse_table(visit, bots, len(bots), map)
    refuse_when_full(visit.served, visit.db)
    with transaction(visit.db):
        most = league.server.challenges_a_day
        if challenges.count_since(visit.db, team.id, time.time() - DAY_SECONDS) >= most:
            cause = f"the team has had its {counted(most, 'challenge')} of the last 24 hours"
            raise RefusedError(cause, "Try again later.", HTTPStatus.TOO_MANY_REQUESTS)
        challenges.add(visit.db, team.id, bots, map)
    return see(f"/teams/{team.id}#challenges")


@router.post("/teams/{number}/invitations")
def invite(visit: LoggedIn, number: Number) -> Response:
    team, db = _acting_for(visit, number, "invite a member"), visit.db
    if visit.served.spec.server.sign_up not in ("open", "code") and not visit.who.organiser:
        raise forbidden("the organiser makes this league's teams", "Ask the organiser.")
    link = membership.link_to(db, Credential("invitation", visit.account.id, team.id))
    oldest = membership.invitations_by(db, visit.account, team.id)[:-MAX_INVITATIONS]
    credentials.revoke(db, *oldest)
    advice = f"Send it to one person, who can use it once within 30 days to join {team.name}."
    return secret_page(visit, "An invitation", link, advice, f"/teams/{team.id}")
