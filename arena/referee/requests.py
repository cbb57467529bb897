"""What a bot is sent."""

from collections.abc import Iterator, Sequence

from arena.protocol import Fields
from arena.protocol.events import encode_event
from arena.protocol.moves import encode_move
from arena.protocol.options import encode_options
from arena.protocol.table import encode_board, encode_rules
from arena.protocol.view import encode_view
from arena.referee.match import Conditions, Match
from powergrid import Game, Move, Options, View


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
    match: Match, decision: int, view: View, options: Options, events: list[Fields], bank: float
) -> Fields:
    return {
        "game_id": match.id,
        "decision_id": decision,
        "view": encode_view(view),
        "events": events,
        "clock": _clock(match.conditions, bank),
        "options": encode_options(options, view.rules),
        "default_move": encode_move(options.default),
    }


def requests_of(match: Match, seat: int, moves: Sequence[Move]) -> Iterator[tuple[str, Fields]]:
    """Each call that a seat gets while these moves are made, with its bank always full."""
    game, events = Game(match.setup), list[Fields]()
    yield "Start", start_request(match, game.view(seat))
    for decision, move in enumerate(moves, start=1):
        if game.seat == seat and not (options := game.options()).forced:
            view, bank = game.view(seat), match.conditions.bank
            yield "Decide", decide_request(match, decision, view, options, events, bank)
            events = []
        events += map(encode_event, game.apply(move))


def milliseconds(seconds: float) -> int:
    return round(seconds * 1000)


def _clock(conditions: Conditions, bank: float) -> Fields:
    return {
        "move_ms": milliseconds(conditions.move),
        "bank_ms": milliseconds(bank),
        "startup_ms": milliseconds(conditions.startup),
    }
