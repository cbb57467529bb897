"""Plays a match to its end, whatever its bots do."""

import runpy
from collections.abc import Sequence
from functools import cache, partial
from typing import Protocol

import trio

from arena.inputs.shipped import shipped_bots
from arena.matches.conditions import Conditions, Enforcement
from arena.matches.match import BotId, Cause, Fault, Match, MatchResult, Turn, rank_forfeits_last
from arena.referee.referee import Referee
from arena.referee.seat import Seat, written
from arena.referee.transports.interface import BotError
from arena.sdk import Bot
from powergrid import Game, IllegalMoveError, Move, Setup
from powergrid.events import Event, Moved


class Observer(Protocol):
    def watch(self, turn: Turn) -> None: ...

    def on_output(self, seat: int, line: str) -> None:
        """Receive a line that the bot in `seat` printed."""


async def play_match(
    match: Match, referee: Referee, observer: Observer | None = None
) -> MatchResult:
    """Play a match to its end. Raises `HostError` if the game must not count."""
    job = partial(play, match.setup, referee.enforcement._replace(launch=match.launch), observer)
    return await referee.run(match, job, observer.on_output if observer else None)


async def try_start(
    bot: BotId, setup: Setup, conditions: Conditions, referee: Referee
) -> Fault | None:
    """Launch a bot as for a game of `setup`, and stop it again. Returns its fault, if any."""
    match = Match("trial", setup, (bot,), (0,), conditions)
    faults = await referee.run(match, partial(start, Game(setup)))
    return faults[0] if faults else None


def start(game: Game, seats: Sequence[Seat]) -> list[Fault]:
    """Start the bots one at a time, so that each has the game's cores to itself."""
    faults = []
    for number, seat in enumerate(seats):
        try:
            if seat.playing:
                seat.start(game.view(number))
        except BotError as error:
            faults.append(seat.charge(0, error))
    return faults


def take_turn(game: Game, seat: Seat | None, decision: int) -> tuple[list[Event], Fault | None]:
    """Make the next move: for the bot in `seat`, or for the stand-in."""
    options = game.options()
    if options.forced:
        return game.apply(options.default), None
    view = game.view(game.seat)
    if seat is None or not seat.playing:
        return game.apply(_stand_in().decide(view, options)), None
    try:
        move = seat.ask(decision, view, options)
        return game.apply(move), None
    except IllegalMoveError as error:
        fault = seat.charge(decision, BotError(Cause.ILLEGAL, str(error), reply=written(move)))
    except BotError as error:
        fault = seat.charge(decision, error)
    return game.apply(options.default), fault


def move_in(events: Sequence[Event]) -> Move:
    """The move that caused these events, with all its choices filled in."""
    moved = events[0]
    assert isinstance(moved, Moved)
    return moved.move


def announce(events: Sequence[Event], seats: Sequence[Seat]) -> None:
    for seat in seats:
        seat.unsent_events += events


def play(
    setup: Setup, enforcement: Enforcement, observer: Observer | None, seats: Sequence[Seat]
) -> MatchResult:
    game = Game(setup)
    faults = start(game, seats)
    if observer is not None:
        observer.watch(Turn(tuple(faults), [], game.view(0)))
    moves: list[Move] = []
    while (result := game.result) is None:
        trio.from_thread.check_cancelled()
        mover, decision = seats[game.seat], len(moves) + 1
        events, fault = take_turn(game, mover, decision)
        new_faults = () if fault is None else (fault,)
        faults += new_faults
        moves.append(move_in(events))
        announce(events, seats)
        if observer is not None:
            observer.watch(Turn(new_faults, events, game.view(0), mover.notes.get(decision, "")))
    result = rank_forfeits_last(result, faults)
    for seat in seats:
        if seat.playing:
            seat.player.end(result)
    return MatchResult(
        moves=tuple(moves),
        rounds=game.view(0).round,
        result=result,
        faults=tuple(faults),
        timings=tuple(seat.timing() for seat in seats),
        logs=tuple(seat.player.log() for seat in seats),
        enforcement=enforcement,
        notes={move: note for seat in seats for move, note in seat.notes.items()},
    )


def _stand_in() -> Bot:
    """The bot that plays a forfeited seat: `greedy`, so that the others still have a real game."""
    return stateless_bot("greedy")


@cache
def stateless_bot(name: str) -> Bot:
    """A shipped bot that needs no start and remembers nothing, so it can answer for any seat."""
    bot: Bot = runpy.run_path(str(shipped_bots()[name] / "bot.py"))[name.capitalize()]()
    return bot
