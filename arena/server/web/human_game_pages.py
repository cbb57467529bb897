"""The page on which a person begins a game against the league's bots, and finds their games."""

import secrets
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, Response

from arena.inputs.text import counted
from arena.server.refusals import RefusedError, conflict, forbidden, not_found
from arena.server.served_league import Part
from arena.server.state import human_games
from arena.server.state.database import transaction
from arena.server.state.human_games import StoredLiveGame
from arena.server.web.answers import page, see
from arena.server.web.rate_limits import Limit
from arena.server.web.rivals import playing_bots, refuse_table
from arena.server.web.seat_routes import WHY_ENDED, HumanSeat, seat_router
from arena.server.web.turns import REPLAY_TURN
from arena.server.web.visits import LoggedIn, Number, Visit
from arena.site.game_page import SiteLinks

router = APIRouter()


@router.get("/play")
def own_games(visit: LoggedIn) -> Response:
    refusal = _why_no_game(visit)
    return page(
        visit,
        "play",
        games=human_games.of_account(visit.db, visit.account.id),
        refusal=refusal and refusal.message,
        rivals=playing_bots(visit),
        why_ended=WHY_ENDED,
        kept=human_games.KEPT_GAMES,
        idle_minutes=human_games.IDLE_MINUTES,
    )


@router.post("/play")
def begin(
    visit: LoggedIn, map: Annotated[str, Form()], rival: Annotated[list[str] | None, Form()] = None
) -> Response:
    names = list(dict.fromkeys(rival or ()))
    refuse_table(visit, names, len(names) + 1, map)
    secrets.SystemRandom().shuffle(names)
    names.insert(seat := secrets.randbelow(len(names) + 1), visit.account.name)
    with transaction(visit.db):
        if refusal := _why_no_game(visit):
            raise refusal
        visit.limits.hit(Limit.HUMAN_GAME, visit.account.id)
        return see(f"/play/{human_games.add(visit.db, visit.account.id, names, seat, map)}/")


def _why_no_game(visit: Visit) -> RefusedError | None:
    most, games = visit.served.spec.server.human_games, human_games.open_games(visit.db)
    if not most:
        fix = "'arena play human greedy' plays a game on your own computer."
        return forbidden("people cannot play on this server", fix)
    if any(game.account == visit.account.id for game in games):
        return conflict("you have a game that is not over", "Finish it or leave it first.")
    if visit.status.paused:
        return conflict("the organiser has paused the games", "Try again later.")
    if len(games) >= most:
        cause = f"the server has room for {counted(most, 'game')} with people, and is full"
        return RefusedError(cause, "Try again later.", HTTPStatus.TOO_MANY_REQUESTS)
    return None


def _own_seat(visit: LoggedIn, game: Number) -> HumanSeat:
    found = human_games.get(visit.db, game)
    if found is None or found.account != visit.account.id:
        raise not_found("game of yours")
    links = SiteLinks(visit.served.spec.name, (), live=f"/{Part.LADDER}/")
    return HumanSeat(StoredLiveGame(visit.db, game), found.seat, "Unrated game", links)


router.include_router(seat_router(_own_seat), dependencies=[REPLAY_TURN])
