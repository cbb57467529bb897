"""Puts the requests of a game that was already played to one bot, and notes its replies."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import trio

from arena.matches.match import Fault, Match
from arena.matches.replay import Replay
from arena.referee.game import announce, move_in, start, take_turn
from arena.referee.referee import Referee
from arena.referee.seat import Seat
from powergrid import Game, Move


class Reply(NamedTuple):
    decision: int
    """The number of the move, or 0 if the bot did not start."""
    outcome: Move | Fault
    seconds: float


async def ask_again(
    match: Match,
    moves: Sequence[Move],
    asked: Collection[int],
    referee: Referee,
    on_output: Callable[[int, str], None] | None = None,
) -> list[Reply]:
    """Ask the one seat that has a bot for each move in `asked` that was its own.

    Whatever it answers, the game goes on by `moves`, and only a fatal fault ends it early.
    """
    lenient = match._replace(conditions=match.conditions._replace(strikes=len(moves) + 1))
    replay = Replay(match.setup, tuple(moves[: max(asked, default=0)]))

    def job(seats: Sequence[Seat]) -> list[Reply]:
        replies = [Reply(0, fault, 0) for fault in start(Game(match.setup), seats)]
        for number, game, move, events in replay.decisions():
            trio.from_thread.check_cancelled()
            announce(events, seats)
            wanted = move is not None and number in asked and not game.options().forced
            if wanted and (seat := seats[game.seat]).playing:
                before = seat.timing().seconds
                tried, fault = take_turn(game.copy(), seat, number)
                seconds = seat.timing().seconds - before
                replies.append(Reply(number, fault or move_in(tried), seconds))
        return replies

    return await referee.run(lenient, job, on_output)
