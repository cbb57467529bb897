"""Encodes and decodes events. Each has the same fields in the engine and in the protocol."""

from collections.abc import Iterable
from typing import Final

from powergrid._json.messages import Fields, Message
from powergrid._json.moves import decode_move, decode_tokens, encode_move, encode_tokens
from powergrid.events import (
    Event,
    Moved,
    PlantDrawn,
    PlantRemoved,
    PlantSold,
    RoundBegan,
    Step3Drawn,
    StepBegan,
    TransformerDrawn,
    TransformerSold,
    TrustBuilt,
    TrustTookFuel,
    TrustTookPlant,
)

_KINDS: Final[dict[type, str]] = {
    PlantSold: "plant_sold",
    PlantDrawn: "plant_drawn",
    PlantRemoved: "plant_removed",
    Step3Drawn: "step3_drawn",
    StepBegan: "step_began",
    RoundBegan: "round_began",
    TransformerDrawn: "transformer_drawn",
    TransformerSold: "transformer_sold",
    TrustTookPlant: "trust_took_plant",
    TrustTookFuel: "trust_took_fuel",
    TrustBuilt: "trust_built",
}


def encode_event(event: Event) -> Fields:
    if isinstance(event, Moved):
        return {
            "moved": {"seat": event.seat, "move": encode_move(event.move), "elektro": event.elektro}
        }
    fields = {name: 0 if value is None else value for name, value in event._asdict().items()}
    if isinstance(event, TrustTookFuel):
        fields["fuel"] = encode_tokens(event.fuel)
    return {_KINDS[type(event)]: fields}


def decode_events(messages: Iterable[Message]) -> tuple[Event, ...]:
    """The decoded events, without any of a kind that this release does not know."""
    return tuple(event for event in map(_decode, messages) if event is not None)


def _decode(message: Message) -> Event | None:
    match message.WhichOneof("kind"):
        case "moved" if message.moved.move.WhichOneof("kind"):
            return Moved(message.moved.seat, decode_move(message.moved.move), message.moved.elektro)
        case "plant_sold":
            sold = message.plant_sold
            return PlantSold(sold.seat, sold.plant, sold.price)
        case "plant_drawn":
            return PlantDrawn(message.plant_drawn.plant)
        case "plant_removed":
            return PlantRemoved(message.plant_removed.plant, message.plant_removed.buried)
        case "step3_drawn":
            return Step3Drawn(message.step3_drawn.round)
        case "step_began":
            return StepBegan(message.step_began.step)
        case "round_began":
            return RoundBegan(message.round_began.round, tuple(message.round_began.order))
        case "transformer_drawn":
            return TransformerDrawn(message.transformer_drawn.round)
        case "transformer_sold":
            sale = message.transformer_sold
            return TransformerSold(sale.seat if sale.price else None, sale.price)
        case "trust_took_plant":
            took = message.trust_took_plant
            return TrustTookPlant(took.plant, took.scrapped or None)
        case "trust_took_fuel":
            return TrustTookFuel(decode_tokens(message.trust_took_fuel.fuel))
        case "trust_built":
            return TrustBuilt(message.trust_built.city)
    return None
