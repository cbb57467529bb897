"""Encodes and decodes the legal options of a decision."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from arena.protocol import Fields
from arena.protocol.moves import (
    decode_power,
    decode_scrap,
    decode_tokens,
    encode_move,
    encode_tokens,
    listed,
)
from powergrid._fuel import FUELS
from powergrid._options import (
    AttachOptions,
    BidOptions,
    BuildOptions,
    BuyOptions,
    Lot,
    OfferOptions,
    Options,
    PlaceOptions,
    PowerOptions,
    Run,
    ScrapOptions,
    Site,
    TransformerOptions,
)
from powergrid._rules import Rules, plant_of

if TYPE_CHECKING:
    from arena.protocol import bot_pb2 as pb

_FUEL_NAMES: Final = [str(fuel) for fuel in FUELS]


def encode_prices(prices: tuple[tuple[int, ...], ...], rules: Rules) -> list[Fields]:
    return [
        {"fuel": name, "prices": prices[kind]}
        for kind, name in enumerate(_FUEL_NAMES)
        if rules.fuel_prices[kind]
    ]


def decode_prices(messages: Any) -> tuple[tuple[int, ...], ...]:
    prices = {message.fuel: listed(message.prices) for message in listed(messages)}
    return tuple([prices.get(name, ()) for name in _FUEL_NAMES])


def encode_options(options: Options, rules: Rules) -> Fields:
    match options:
        case OfferOptions():
            lots = [
                {"plant": lot.plant.number, "min_bid": lot.min_bid, "max_bid": lot.max_bid}
                for lot in options.lots
            ]
            return {"offer": {"lots": lots, "may_pass": options.may_pass}}
        case BidOptions():
            return {
                "bid": {
                    "plant": options.plant.number,
                    "min_bid": options.min_bid,
                    "max_bid": options.max_bid,
                }
            }
        case ScrapOptions():
            return {"scrap": {"choices": [encode_move(move)["scrap"] for move in options.choices]}}
        case BuyOptions():
            return {
                "buy": {
                    "money": options.money,
                    "prices": encode_prices(options.prices, rules),
                    "room": encode_tokens(options.room),
                    "hybrid_room": options.hybrid_room,
                }
            }
        case BuildOptions():
            sites = [
                {"city": s.city, "cost": s.cost, "slot_cost": s.slot_cost} for s in options.sites
            ]
            return {
                "build": {
                    "money": options.money,
                    "sites": sites,
                    "empty_first": options.empty_first,
                    "max_cities": options.max_cities,
                }
            }
        case PowerOptions():
            runs = [
                {
                    "move": encode_move(run.move)["power"],
                    "powered": run.powered,
                    "income": run.income,
                }
                for run in options.runs
            ]
            return {"power": {"runs": runs}}
        case TransformerOptions():
            return {"bid_transformer": options._asdict()}
        case AttachOptions():
            return {"attach": {"plants": [plant.number for plant in options.plants]}}
        case PlaceOptions():
            return {"place": options._asdict()}


def decode_options(message: pb.Options, rules: Rules) -> Options | None:
    """The options, or None for a kind of decision that this release does not know."""
    match message.WhichOneof("kind"):
        case "offer":
            offer = message.offer
            lots = [
                Lot(plant_of(rules, lot.plant), lot.min_bid, lot.max_bid)
                for lot in listed(offer.lots)
            ]
            return OfferOptions(tuple(lots), offer.may_pass)
        case "bid":
            bid = message.bid
            return BidOptions(plant_of(rules, bid.plant), bid.min_bid, bid.max_bid)
        case "scrap":
            return ScrapOptions(tuple(map(decode_scrap, message.scrap.choices)))
        case "buy":
            buy = message.buy
            prices, room = decode_prices(buy.prices), decode_tokens(buy.room)
            return BuyOptions(buy.money, prices, room, rules.hybrid_fuels, buy.hybrid_room)
        case "build":
            build = message.build
            sites = [Site(site.city, site.cost, site.slot_cost) for site in listed(build.sites)]
            return BuildOptions(build.money, tuple(sites), build.empty_first, build.max_cities)
        case "power":
            runs = [
                Run(decode_power(r.move), r.powered, r.income) for r in listed(message.power.runs)
            ]
            return PowerOptions(tuple(runs))
        case "bid_transformer":
            bids = message.bid_transformer
            return TransformerOptions(bids.min_bid, bids.max_bid)
        case "attach":
            return AttachOptions(tuple(map(rules.plant, message.attach.plants)))
        case "place":
            return PlaceOptions(tuple(message.place.cities))
    return None
