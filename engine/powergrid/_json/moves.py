"""Encodes and decodes moves, and the tokens in them."""

from typing import Any

from powergrid._fuel import Tokens, tokens
from powergrid._json.messages import Fields, Message
from powergrid._moves import Attach, Bid, Build, Buy, Move, Offer, Pass, Place, Power, Scrap


class MalformedMoveError(ValueError):
    """The message holds no move that this release knows."""


def listed(repeated: Any) -> tuple[Any, ...]:
    """A repeated field as a tuple. Slicing it is much quicker than iterating over it."""
    return tuple(repeated[:])


def encode_tokens(held: Tokens) -> Fields:
    return {
        "coal": held.coal,
        "oil": held.oil,
        "gas": held.gas,
        "garbage": held.garbage,
        "uranium": held.uranium,
    }


def decode_tokens(message: Message) -> Tokens:
    return tokens(message.coal, message.oil, message.gas, message.garbage, message.uranium)


def encode_move(move: Move) -> Fields:
    match move:
        case Offer():
            return {"offer": {"plant": move.plant, "bid": move.bid}}
        case Bid():
            return {"bid": {"amount": move.amount}}
        case Pass():
            return {"pass": {}}
        case Scrap():
            keep = {} if move.keep is None else {"keep": encode_tokens(move.keep)}
            return {"scrap": {"plant": move.plant, **keep}}
        case Buy():
            return {"buy": {"fuel": encode_tokens(move.fuel)}}
        case Build():
            return {"build": {"cities": move.cities}}
        case Power():
            burn = {} if move.burn is None else {"burn": encode_tokens(move.burn)}
            return {"power": {"plants": move.plants, **burn}}
        case Attach():
            return {"attach": {"plant": move.plant}}
        case Place():
            return {"place": {"city": move.city}}


def decode_move(message: Message) -> Move:
    match message.WhichOneof("kind"):
        case "offer":
            return Offer(message.offer.plant, message.offer.bid)
        case "bid":
            return Bid(message.bid.amount)
        case "pass":
            return Pass()
        case "scrap":
            return decode_scrap(message.scrap)
        case "buy":
            return Buy(decode_tokens(message.buy.fuel))
        case "build":
            return Build(listed(message.build.cities))
        case "power":
            return decode_power(message.power)
        case "attach":
            return Attach(message.attach.plant)
        case "place":
            return Place(message.place.city)
    raise MalformedMoveError("no kind of move is set")


def decode_scrap(message: Message) -> Scrap:
    return Scrap(message.plant, decode_tokens(message.keep) if message.HasField("keep") else None)


def decode_power(message: Message) -> Power:
    return Power(
        listed(message.plants), decode_tokens(message.burn) if message.HasField("burn") else None
    )
