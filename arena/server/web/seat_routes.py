"""The routes of a person's seat, which `arena play` and a server both have."""

import json
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Depends, Form, Query, Response
from fastapi.responses import HTMLResponse, JSONResponse

from arena.referee.game import stateless_bot
from arena.referee.live_game import Ending, LiveGame, Progress
from arena.server.refusals import RefusedError, conflict
from arena.server.state.human_games import IDLE_MINUTES, LONGEST_HOURS
from arena.site.decisions import decision_form, move_in_words
from arena.site.game_page import SiteLinks, game_page
from arena.site.seat_page import outcome, seat_page, seat_story
from powergrid import IllegalMoveError, Move, Options, Pass, View, move_from_dict

ADVISER = "planner"

WHY_ENDED = {
    Ending.FINISHED: "The game is over.",
    Ending.LEFT: "The game was left before its end.",
    Ending.IDLE: f"The game was ended after {IDLE_MINUTES} minutes without a move.",
    Ending.TOO_LONG: f"The game was ended, as it had lasted for {LONGEST_HOURS} hours.",
    Ending.NO_BOT: "The game could not begin, as a rival has left the league or did not build.",
    Ending.RESTART: "The game was ended by a restart of the server, and cannot be continued.",
    Ending.FAILURE: "The game was ended by a failure of the server, and cannot be continued.",
}

_Count = Annotated[int, Query(ge=0)]


class HumanSeat(NamedTuple):
    """A seat that the visitor may play."""

    live: LiveGame
    number: int
    title: str
    links: SiteLinks | None = None
    """The server's site. A game that has none is the person's own, with their own bots."""

    def progress(self) -> Progress:
        if (progress := self.live.progress()) is None:
            raise conflict("the game has not begun", "Open its page again.")
        return progress

    def is_asked(self, progress: Progress) -> bool:
        """Whether the referee waits for this seat. It makes a forced move without asking."""
        game = progress.game
        if game.result is not None or game.seat != self.number or game.options().forced:
            return False
        return self.live.ending() is None and self.live.sent_move(progress.next_move) is None

    def decision(self, number: int) -> tuple[Progress, View, Options]:
        """Raises `RefusedError` unless move `number` is this seat's to make now."""
        progress = self.progress()
        if number != progress.next_move or not self.is_asked(progress):
            raise _not_due(self, number)
        return progress, progress.game.view(self.number), progress.game.options()


def _not_due(seat: HumanSeat, number: int) -> RefusedError:
    if (ending := seat.live.ending()) is not None:
        return conflict("no more moves can be made", WHY_ENDED[ending])
    if number < seat.progress().next_move or seat.live.sent_move(number) is not None:
        return conflict("that move has been made already", "Is the game open in another tab?")
    return conflict("it is not your turn", "Wait for the others to move.")


def _legal(progress: Progress, text: str) -> Move:
    """The move in this JSON. It is tried on a copy, so that a refusal costs the person nothing."""
    try:
        move = move_from_dict(json.loads(text))
    except (ValueError, RecursionError):
        raise RefusedError("that is not a move", "Open the page again.") from None
    try:
        progress.game.copy().apply(move)
    except IllegalMoveError as error:
        raise RefusedError(str(error), "Choose again.") from None
    return move


def _state(seat: HumanSeat, known: int) -> dict[str, Any]:
    """All that the page needs, if it has the story's first `known` moves."""
    ending, progress = seat.live.ending(), seat.progress()  # A finished game is shown first.
    game, decision = progress.game, None
    if seat.is_asked(progress):
        decision = decision_form(progress.next_move, game.view(seat.number), game.options())
    is_behind = known < progress.next_move
    return {
        "moves": seat_story(progress.names, progress.turns)["moves"][known:] if is_behind else [],
        "next": None if game.result else game.seat,
        "decision": decision,
        "outcome": game.result and outcome(progress.names, game.result, progress.faults),
        "stopped": WHY_ENDED[ending] if ending and game.result is None else None,
    }


def seat_router(find_seat: Callable[..., HumanSeat]) -> APIRouter:
    """`find_seat` is a dependency that takes the address's `game`, and refuses any stranger."""
    router = APIRouter(prefix="/play/{game}")
    found = Depends(find_seat)

    @router.get("/")
    def page(seat: HumanSeat = found) -> Response:
        ending, progress = seat.live.ending(), seat.live.progress()
        names, turns = (progress.names, progress.turns) if progress else ((), [])
        why = ending and WHY_ENDED[ending]
        return HTMLResponse(seat_page(seat.title, names, seat.number, turns, why, seat.links))

    @router.get("/state")
    def state(known: _Count = 0, seat: HumanSeat = found) -> Response:
        return JSONResponse(_state(seat, known))

    @router.get("/choice")
    def choice(number: _Count, move: str, seat: HumanSeat = found) -> Response:
        """The decision as it stands with this move chosen, but not yet made."""
        progress, view, options = seat.decision(number)
        return JSONResponse(decision_form(number, view, options, _legal(progress, move)))

    @router.get("/hint")
    def hint(number: _Count, seat: HumanSeat = found) -> Response:
        _, view, options = seat.decision(number)
        move = stateless_bot(ADVISER).decide(view, options)
        words = move_in_words(move, view, options)
        advice = {
            "hint": f"{ADVISER} would {words[0].lower()}{words[1:]}.",
            "advises_pass": isinstance(move, Pass),
        }
        return JSONResponse(decision_form(number, view, options, move) | advice)

    @router.post("/move")
    def make_move(
        number: Annotated[int, Form()], move: Annotated[str, Form()], seat: HumanSeat = found
    ) -> Response:
        progress, _, _ = seat.decision(number)
        if not seat.live.send_move(number, _legal(progress, move)):
            raise _not_due(seat, number)
        return JSONResponse({})

    @router.post("/leave")
    def leave(seat: HumanSeat = found) -> Response:
        seat.live.end(Ending.LEFT)
        return JSONResponse({})

    @router.get("/replay")
    def replay(seat: HumanSeat = found) -> Response:
        if (done := seat.progress()).game.result is None:
            raise conflict(
                "this game has not been played to its end", "Its own page has the moves."
            )
        links = seat.links
        return HTMLResponse(
            game_page(
                seat.title,
                done.names,
                done.replay,
                done.faults,
                private=links is None,
                links=links,
                served=True,
            )
        )

    return router
