"""Seeded random games that reach the late game and the rare rules."""

from functools import cache
from random import Random
from typing import NamedTuple

from powergrid import (
    MAPS,
    PLAYER_COUNTS,
    Bid,
    BidOptions,
    Build,
    BuildOptions,
    Buy,
    BuyOptions,
    Fuel,
    Game,
    Move,
    Offer,
    OfferOptions,
    Pass,
    ScrapOptions,
    Setup,
    Tokens,
    View,
)


class Temper(NamedTuple):
    """How likely a player is to offer a plant, to take one more token, and one more city."""

    offers: float
    buys: float
    builds: float


TEMPERS = {
    "eager": Temper(offers=0.6, buys=0.85, builds=0.95),
    "hoarding": Temper(offers=0.9, buys=0.97, builds=0.5),
    "frugal": Temper(offers=0.2, buys=0.7, builds=0.8),
    "idle": Temper(offers=0.4, buys=0.9, builds=0.1),
    "grasping": Temper(offers=1.0, buys=0.7, builds=0.7),
}
TABLES = [(name, n, temper) for name in MAPS for n in PLAYER_COUNTS for temper in TEMPERS]


class Turn(NamedTuple):
    """A decision, as its player saw it, and what came of it."""

    view: View
    move: Move
    events: list


class Record(NamedTuple):
    setup: Setup
    turns: list[Turn]
    end: View

    def replay(self):
        """Yield one game at each decision in turn, with the `Turn` that it goes on to play."""
        game = Game(self.setup)
        for turn in self.turns:
            yield game, turn
            assert game.apply(turn.move) == turn.events
        assert game.view(0) == self.end


@cache
def recorded(table):
    name, players, temper = table
    seed = TABLES.index(table)
    setup = Setup.deal(name, players, seed, round_limit=30)
    game = Game(setup)
    turns = list(play_out(game, Random(seed), TEMPERS[temper]))
    return Record(setup, turns, game.view(0))


def table_id(table):
    return "-".join(map(str, table))


def decision(view):
    """The kind of decision that is due."""
    if view.phase != "auction":
        return str(view.phase)
    return "offer" if view.auction is None else "bid" if view.auction.bidders else "scrap"


def play_out(game, random, temper=TEMPERS["eager"]):
    while game.result is None:
        view = game.view(game.seat)
        move = _choose(view, game.options(), random, temper)
        yield Turn(view, move, game.apply(move))


def _choose(view, options, random, temper):
    match options:
        case OfferOptions():
            if options.may_pass and not (options.lots and random.random() < temper.offers):
                return Pass()
            lot = random.choice(options.lots)
            return Offer(lot.plant, min(lot.max_bid, lot.min_bid + random.choice([0, 0, 1, 5])))
        case BidOptions():
            if options.min_bid > options.max_bid or random.random() < 0.75:
                return Pass()
            return Bid(min(options.max_bid, options.min_bid + random.choice([0, 0, 0, 3, 30])))
        case ScrapOptions():
            return random.choice(options.choices[: random.choice([2, None])])
        case BuyOptions():
            return Buy(_basket(options, random, temper))
        case BuildOptions():
            return Build(_new_cities(view, options, random, temper))
    return random.choice(options.runs[: random.choice([1, 1, 3, None])]).move


def _basket(options, random, temper):
    basket = Tokens()
    while random.random() < temper.buys:
        larger = [basket + Tokens.of(fuel, 1) for fuel in Fuel if options.room[fuel]]
        if not (larger := [tokens for tokens in larger if options.allows(tokens)]):
            break
        basket = random.choice(larger)
    return basket


def _new_cities(view, options, random, temper):
    slots = {site.city: site.slot_cost for site in options.sites}
    money, built = options.money, []
    while slots and random.random() < temper.builds:
        network = (*view.me.cities, *built)
        prices = sorted(
            (slot + view.board.route_cost(network, city), city)
            for city, slot in slots.items()
            if built or not options.empty_first or slot == options.sites[0].slot_cost
        )
        price, city = random.choice(prices[:2] if network else prices)
        if price > money:
            break
        money -= price
        built.append(city)
        del slots[city]
    return built
