"""The legal options of a decision."""

from arena.protocol import Fields
from arena.protocol import bot_pb2 as pb
from arena.protocol.moves import (
    decode_power,
    decode_scrap,
    decode_tokens,
    encode_move,
    encode_tokens,
)
from arena.protocol.table import decode_prices, encode_prices
from powergrid import (
    AttachOptions,
    BidOptions,
    BuildOptions,
    BuyOptions,
    Lot,
    OfferOptions,
    Options,
    PlaceOptions,
    PowerOptions,
    Rules,
    Run,
    ScrapOptions,
    Site,
    TransformerOptions,
)


def encode_options(options: Options, rules: Rules) -> Fields:
    match options:
        case OfferOptions():
            lots = [{**lot._asdict(), "plant": lot.plant.number} for lot in options.lots]
            return {"offer": {"lots": lots, "may_pass": options.may_pass}}
        case BidOptions():
            return {"bid": {**options._asdict(), "plant": options.plant.number}}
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
            return {"build": {**options._asdict(), "sites": [s._asdict() for s in options.sites]}}
        case PowerOptions():
            runs = [
                {**run._asdict(), "move": encode_move(run.move)["power"]} for run in options.runs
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
            lots = (Lot(rules.plant(lot.plant), lot.min_bid, lot.max_bid) for lot in offer.lots)
            return OfferOptions(tuple(lots), offer.may_pass)
        case "bid":
            bid = message.bid
            return BidOptions(rules.plant(bid.plant), bid.min_bid, bid.max_bid)
        case "scrap":
            return ScrapOptions(tuple(map(decode_scrap, message.scrap.choices)))
        case "buy":
            buy = message.buy
            prices, room = decode_prices(buy.prices), decode_tokens(buy.room)
            return BuyOptions(buy.money, prices, room, rules.hybrid_fuels, buy.hybrid_room)
        case "build":
            build = message.build
            sites = (Site(site.city, site.cost, site.slot_cost) for site in build.sites)
            return BuildOptions(build.money, tuple(sites), build.empty_first, build.max_cities)
        case "power":
            runs = (Run(decode_power(r.move), r.powered, r.income) for r in message.power.runs)
            return PowerOptions(tuple(runs))
        case "bid_transformer":
            bids = message.bid_transformer
            return TransformerOptions(bids.min_bid, bids.max_bid)
        case "attach":
            return AttachOptions(tuple(map(rules.plant, message.attach.plants)))
        case "place":
            return PlaceOptions(tuple(message.place.cities))
    return None
