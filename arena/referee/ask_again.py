"""Puts the requests of a game that was already played to one bot, and notes its replies."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

import trio

from arena.matches.match import Fault, Match
from arena.referee.game import announce, move_in, start, take_turn
from arena.referee.referee import Referee
from arena.referee.seat import Seat
from powergrid import Game, Move


class Reply(NamedTuple):
    decision: int
    """0 for a bot that did not start."""
    outcome: Move | Fault
    seconds: float


async def ask_again(
    match: Match,
    moves: Sequence[Move],
    asked: Collection[int],
    referee: Referee,
    on_output: Callable[[int, str], None] | None = None,
) -> list[Reply]:
    """The bot that has no stand-in is `asked` for those of these decisions that were its own.

    Whatever it answers, the game goes on by `moves`, and only a fatal fault ends it early.
    """
    lenient = match._replace(conditions=match.conditions._replace(strikes=len(moves) + 1))
    return await referee.run(
        lenient, partial(_ask_again, Game(match.setup), moves, asked), on_output
    )


def _ask_again(
    game: Game, moves: Sequence[Move], asked: Collection[int], seats: Sequence[Seat]
) -> list[Reply]:
    replies = [Reply(0, fault, 0) for fault in start(game, seats)]
    for decision, move in enumerate(moves[: max(asked, default=0)], start=1):
        trio.from_thread.check_cancelled()
        seat = seats[game.seat]
        if decision in asked and seat.playing and not game.options().forced:
            before = seat.timing().seconds
            events, fault = take_turn(game.copy(), seat, decision)
            replies.append(
                Reply(decision, fault or move_in(events), seat.timing().seconds - before)
            )
        announce(game.apply(move), seats)
    return replies
