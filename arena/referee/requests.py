"""Builds the requests that a bot is sent, and reads the move in its reply."""

from collections.abc import Iterator, Sequence

from arena.matches.conditions import Conditions
from arena.matches.match import Cause, Match
from arena.matches.replay import Replay
from arena.protocol import Fields
from arena.protocol import bot_pb2 as pb
from arena.referee.transports.interface import BotError
from powergrid import Game, Move, Options, View
from powergrid._json.board_and_rules import encode_board, encode_rules
from powergrid._json.events import encode_event
from powergrid._json.moves import MalformedMoveError, decode_move, encode_move
from powergrid._json.options import encode_options
from powergrid._json.view import encode_view
from powergrid.events import Event


def start_request(match: Match, view: View) -> Fields:
    return {
        "game_id": match.id,
        "seat": view.seat,
        "seed": match.seeds[view.seat],
        "board": encode_board(view.board),
        "rules": encode_rules(view.rules),
        "clock": _clock(match.conditions, match.conditions.bank),
    }


def decide_request(
    match: Match, decision: int, view: View, options: Options, events: Sequence[Event], bank: float
) -> Fields:
    return {
        "game_id": match.id,
        "decision_id": decision,
        "view": encode_view(view),
        "events": [encode_event(event) for event in events],
        "clock": _clock(match.conditions, bank),
        "options": encode_options(options, view.rules),
        "default_move": encode_move(options.default),
    }


def requests_of(match: Match, seat: int, moves: Sequence[Move]) -> Iterator[tuple[str, Fields]]:
    """Each call that a seat gets while these moves are made, with its bank always full."""
    yield "Start", start_request(match, Game(match.setup).view(seat))
    unsent, bank = list[Event](), match.conditions.bank
    for number, game, move, events in Replay(match.setup, tuple(moves)).decisions():
        unsent += events
        if move is not None and game.seat == seat and not (options := game.options()).forced:
            yield "Decide", decide_request(match, number, game.view(seat), options, unsent, bank)
            unsent = []


def read_reply(reply: pb.DecideResponse, game: str, decision: int) -> Move:
    try:
        move = decode_move(reply.move)
    except MalformedMoveError as error:
        raise BotError(Cause.MALFORMED, f"The reply holds no move: {error}") from None
    if (reply.game_id, reply.decision_id) != (game, decision):
        raise BotError(
            Cause.MALFORMED,
            f"The reply must echo game_id {game!r} and decision_id {decision}; "
            f"it has {reply.game_id[:40]!r} and {reply.decision_id}",
        )
    return move


def milliseconds(seconds: float) -> int:
    return round(seconds * 1000)


def _clock(conditions: Conditions, bank: float) -> Fields:
    return {
        "move_ms": milliseconds(conditions.move),
        "bank_ms": milliseconds(bank),
        "startup_ms": milliseconds(conditions.startup),
    }
