"""The few moves that are worth trying, out of the thousands that may be legal."""

from collections.abc import Iterator

from arena.sdk import cheapest_cities, cheapest_fuel
from powergrid import (
    Bid,
    BidOptions,
    Build,
    BuildOptions,
    Buy,
    BuyOptions,
    Fuel,
    Move,
    Offer,
    OfferOptions,
    Options,
    Pass,
    PowerOptions,
    ScrapOptions,
    Tokens,
    TransformerOptions,
    View,
)


def candidates(view: View, options: Options, usual: Move) -> list[Move]:
    """Different legal moves, starting with the `usual` one."""
    others: list[Move] = []
    match options:
        case OfferOptions():
            others = [options.default, *(Offer(lot.plant, lot.min_bid) for lot in options.lots)]
        case BidOptions() | TransformerOptions() if not options.forced:
            usual = Bid(options.min_bid) if isinstance(usual, Bid) else usual
            others = [Pass(), Bid(options.min_bid)]
        case ScrapOptions():
            weakest = min(plant.powers for plant in view.me.plants)
            others = [c for c in options.choices if view.rules.plant(c.plant).powers <= weakest + 1]
        case BuyOptions():
            others = [*baskets(view, options)]
        case BuildOptions() if isinstance(usual, Build):
            others = [*extensions(view, options, len(usual.cities))]
        case PowerOptions():
            best = options.runs[0]
            others = [run.move for run in options.runs[:4] if run.powered >= best.powered - 1]
    return list(dict.fromkeys([usual, *others]))


def baskets(view: View, options: BuyOptions) -> Iterator[Buy]:
    """Fuel for every plant, for all but one, with one fuel stocked up, and for two rounds."""
    plants = view.me.plants
    full = cheapest_fuel(view, options)
    yield full
    for idle in plants:
        yield cheapest_fuel(view, options, [plant for plant in plants if plant != idle])
    for fuel in Fuel:
        basket = full.fuel
        while options.allows(more := basket + Tokens.of(fuel, 1)):
            basket = more
        yield Buy(basket)
    yield cheapest_fuel(view, options, runs=2)


def extensions(view: View, options: BuildOptions, usual: int) -> Iterator[Build]:
    """More or fewer of the cheapest cities than `usual`, and as many in other places."""
    cheapest = cheapest_cities(view, options).cities
    for count in (usual - 1, usual + 1, usual - 2, usual + 2, len(cheapest)):
        yield Build(cheapest[: max(0, count)])
    avoided = set(cheapest[:1])
    for _ in range(2 if view.me.cities else 6):
        sites = tuple(site for site in options.sites if site.city not in avoided)
        if not sites or (options.empty_first and sites[0].cost > options.sites[0].cost):
            return
        rest = options._replace(sites=sites, max_cities=min(options.max_cities, len(sites)))
        elsewhere = cheapest_cities(view, rest, usual)
        if len(elsewhere.cities) < usual or not usual:
            return
        yield elsewhere
        avoided.update(elsewhere.cities[: 1 if view.me.cities else usual])
