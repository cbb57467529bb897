"""Encodes and decodes the legal options of a decision."""

from typing import Any, Final

from powergrid._fuel import FUELS
from powergrid._json.messages import Fields, Message
from powergrid._json.moves import (
    decode_power,
    decode_scrap,
    decode_tokens,
    encode_move,
    encode_tokens,
    listed,
)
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
from powergrid._view import View

_FUEL_NAMES: Final = [str(fuel) for fuel in FUELS]


def encode_prices(prices: tuple[tuple[int, ...], ...], rules: Rules | None) -> list[Fields]:
    """The prices of each fuel of the edition or, without `rules`, of each that has any."""
    listing: tuple[tuple[int, ...], ...] = prices if rules is None else rules.fuel_prices
    return [
        {"fuel": name, "prices": prices[kind]}
        for kind, name in enumerate(_FUEL_NAMES)
        if listing[kind]
    ]


def decode_prices(messages: Any) -> tuple[tuple[int, ...], ...]:
    prices = {message.fuel: listed(message.prices) for message in listed(messages)}
    return tuple([prices.get(name, ()) for name in _FUEL_NAMES])


def encode_options(options: Options, rules: Rules | None) -> Fields:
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


def decode_options(message: Message, view: View) -> Options | None:
    """The options of `view.seat`, or None for a kind of decision that this release lacks."""
    rules = view.rules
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
            board, owns_a_city = view.board, len(view.me.cities) > 0
            return BuildOptions(
                build.money, tuple(sites), build.empty_first, build.max_cities, board, owns_a_city
            )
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
