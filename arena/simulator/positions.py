"""A game's position in the form of the protocol's `DecideRequest`."""

from powergrid import Game
from powergrid._json.events import encode_event
from powergrid._json.messages import Fields
from powergrid._json.moves import encode_move
from powergrid._json.options import encode_options
from powergrid._json.view import encode_view
from powergrid.events import Event

FINISHED = "PHASE_UNSPECIFIED"
"""The phase of a finished game, for which the protocol has no name."""


def encode_position(game: Game, events: list[Event]) -> Fields:
    """What the seat to move would be sent. A finished game has only events and seat 0's view."""
    happened = [encode_event(event) for event in events]
    if game.result is not None:
        view = encode_view(game.view(0)) | {"phase": FINISHED}
        return {"view": view, "events": happened}
    position, options = game.view(game.seat), game.options()
    return {
        "view": encode_view(position),
        "events": happened,
        "options": encode_options(options, position.rules),
        "default_move": encode_move(options.default),
    }
