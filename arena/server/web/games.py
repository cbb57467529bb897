"""Decides which stored games a visitor may see."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Annotated

from fastapi import Path

from arena.league.files.entries import find_submission
from arena.matches.errors import HostError
from arena.matches.replay import ReplayError
from arena.server.refusals import RefusedError, forbidden, not_found
from arena.server.served_league import Part
from arena.server.state.teams import Team
from arena.server.web.visits import Visit
from arena.store.circumstances import is_annulled
from arena.store.publishable import publishable_games
from arena.store.reader import Results, StoredGame

GameId = Annotated[str, Path(max_length=64)]


def entry_name(visit: Visit, team: Team) -> str:
    """The name under which a team's bot plays. The organiser may have typed it in another case."""
    entry = find_submission(visit.served.file, team.name)
    return entry.name if entry else team.name


def open_parts(visit: Visit) -> list[Part]:
    """The parts in which the visitor may see some games."""
    challenges = visit.visitor is not None and visit.served.has_results(Part.CHALLENGES)
    return [*visit.parts, Part.CHALLENGES] if challenges else visit.parts


@contextmanager
def open_part(visit: Visit, part: Part) -> Iterator[Results]:
    if part not in open_parts(visit):
        raise not_found("game")
    try:
        with Results.open(visit.served.results(part), briefly=True) as results:
            yield results
    except ReplayError as error:
        raise HostError(f"a game of the {part} cannot be shown: {error}") from None


def shown_game(visit: Visit, part: Part, results: Results, game: str) -> StoredGame:
    """A challenge is for its players. Any other game is for everyone, once its deal is over."""
    if not (rows := list(results.rows([game]))):
        if part is not Part.CHALLENGES and is_annulled(results, game):
            cause = "the organiser has annulled this game, so it is no longer shown"
            raise RefusedError(cause, "The standings say why.", HTTPStatus.NOT_FOUND)
        raise not_found("game")
    if part is Part.CHALLENGES:
        team = visit.who.team
        if not (visit.who.organiser or (team and entry_name(visit, team) in [r.bot for r in rows])):
            raise not_found("game")
    elif not publishable_games(results, [game]):
        cause = "this game is held back, since others are still to be played with the same cards"
        raise forbidden(cause, "Try again when they have been.")
    return results.game(game)
