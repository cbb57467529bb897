"""Plays a match. The game loop blocks in one thread, and trio owns the bots' processes.

A process should referee one match at a time: with several, the wait for Python's global lock
would be charged to the bots' clocks.
"""

import runpy
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import cache, partial
from pathlib import Path
from typing import Protocol, TypeVar

import trio

from arena.bots.forker import Forker
from arena.bots.program import Program
from arena.inputs.shipped import shipped_bots
from arena.protocol.events import encode_event
from arena.referee.connection import BotError, Connection
from arena.referee.match import Cause, Conditions, Fault, Match, Record, Turn, rank_forfeits_last
from arena.referee.seat import Seat
from arena.sdk import Bot
from powergrid import Game, IllegalMoveError, Move, Setup
from powergrid.events import Event, Moved

_T = TypeVar("_T")

_MAX_SOCKET_FOLDER_BYTES = 80  # a Unix socket's whole path must fit in about 104


class Onlooker(Protocol):
    def watch(self, turn: Turn) -> None: ...

    def overhear(self, seat: int, line: str) -> None:
        """A bot printed this line."""


async def referee(
    match: Match, onlooker: Onlooker | None = None, forker: Forker | None = None
) -> Record:
    """Play the match to its end, whatever its bots do. No bot outlives the call."""
    return await _with_seats(match, partial(_play, match.setup, onlooker), onlooker, forker)


async def try_start(program: Program, setup: Setup, conditions: Conditions) -> Fault | None:
    """Launch a bot as for a game of `setup`, and stop it again. Returns its fault, if any."""
    match = Match("trial", setup, (program,), (0,), conditions)
    faults = await _with_seats(match, partial(_start, Game(setup)), None, None)
    return faults[0] if faults else None


async def _with_seats(
    match: Match,
    job: Callable[[Sequence[Seat]], _T],
    onlooker: Onlooker | None,
    forker: Forker | None,
) -> _T:
    short = len(tempfile.gettempdir().encode()) < _MAX_SOCKET_FOLDER_BYTES
    with ExitStack() as stack:
        sockets = stack.enter_context(
            tempfile.TemporaryDirectory(
                prefix="arena-", dir=None if short else "/tmp", ignore_cleanup_errors=True
            )
        )
        async with trio.open_nursery() as nursery:
            seats = []
            for number, program in enumerate(match.programs):
                echo = None if onlooker is None else partial(onlooker.overhear, number)
                address = Path(sockets, str(number))
                connection = Connection(program.process(address, forker, echo), address, nursery)
                seats.append(Seat(match, number, stack.enter_context(closing(connection))))
            outcome = await trio.to_thread.run_sync(job, seats, abandon_on_cancel=True)
            nursery.cancel_scope.cancel()
    return outcome


def _start(game: Game, seats: Sequence[Seat]) -> list[Fault]:
    """One at a time, so that a game never takes more than one core from the others."""
    faults = []
    for number, seat in enumerate(seats):
        try:
            seat.start(game.view(number))
        except BotError as error:
            faults.append(seat.charge(0, error))
    return faults


def _play(setup: Setup, onlooker: Onlooker | None, seats: Sequence[Seat]) -> Record:
    game = Game(setup)
    faults = _start(game, seats)
    if onlooker is not None:
        onlooker.watch(Turn(tuple(faults), [], game.view(0)))
    moves: list[Move] = []
    while (result := game.result) is None:
        trio.from_thread.check_cancelled()
        events, new_faults = _take_turn(game, seats[game.seat], decision=len(moves) + 1)
        faults += new_faults
        moves += (event.move for event in events if isinstance(event, Moved))
        encoded = [encode_event(event) for event in events]
        for seat in seats:
            seat.unsent_events += encoded
        if onlooker is not None:
            onlooker.watch(Turn(new_faults, events, game.view(0)))
    result = rank_forfeits_last(result, faults)
    for seat in seats:
        if not seat.forfeited:
            seat.end(result)
    return Record(
        moves=tuple(moves),
        rounds=game.view(0).round,
        result=result,
        faults=tuple(faults),
        timings=tuple(seat.timing() for seat in seats),
    )


def _take_turn(game: Game, seat: Seat, decision: int) -> tuple[list[Event], tuple[Fault, ...]]:
    options = game.options()
    if options.forced:
        return game.apply(options.default), ()
    view = game.view(game.seat)
    if seat.forfeited:
        return game.apply(_stand_in().decide(view, options)), ()
    try:
        return game.apply(seat.ask(decision, view, options)), ()
    except IllegalMoveError as error:
        fault = seat.charge(decision, BotError(Cause.ILLEGAL, str(error)))
    except BotError as error:
        fault = seat.charge(decision, error)
    return game.apply(options.default), (fault,)


@cache
def _stand_in() -> Bot:
    """`greedy` plays a forfeited seat, so that the others' game still means something."""
    bot: Bot = runpy.run_path(str(shipped_bots()["greedy"] / "bot.py"))["Greedy"]()
    return bot
