"""The shopping that almost every strategy does."""

from collections.abc import Iterable

from powergrid import Build, BuildOptions, Buy, BuyOptions, Fuel, Plant, Tokens, View


def cheapest_fuel(
    view: View,
    options: BuyOptions,
    plants: Iterable[Plant] | None = None,
    *,
    runs: int = 1,
    budget: int | None = None,
) -> Buy:
    """Top up the fuel held to `runs` runs of `plants`, by default all of the player's own.

    The move is always legal. The strongest plants come first, and a run is left out unless all of
    its fuel can be had within `budget`.
    """
    limit = options.money if budget is None else budget
    chosen = sorted(view.me.plants if plants is None else plants, key=lambda plant: -plant.powers)
    supplied: list[Plant] = []
    basket = Tokens()
    for plant in chosen * runs:
        wanted = _shortfall(view.me.fuel, [*supplied, plant], options)
        if options.allows(wanted) and options.cost(wanted) <= limit:
            supplied.append(plant)
            basket = wanted
    return Buy(basket)


def cheapest_cities(
    view: View,
    options: BuildOptions,
    count: int | None = None,
    *,
    budget: int | None = None,
) -> Build:
    """Build the cheapest open city again and again, up to `count` cities and `budget` Elektro.

    The move is always legal. A first city is the empty one with the cheapest neighbours.
    """
    money = options.money if budget is None else min(budget, options.money)
    most = options.max_cities if count is None else min(count, options.max_cities)
    routes = view.board.routes
    slots = {site.city: site.slot_cost for site in options.sites}
    costs = {site.city: site.cost for site in options.sites}
    built: list[str] = []

    def remoteness(city: str) -> int:
        return sum(sorted(routes[city][other] for other in slots)[:6])

    while len(built) < most:
        first = not built and not view.me.cities
        city = min(costs, key=lambda city: (costs[city], remoteness(city) if first else 0))
        if costs[city] > money:
            break
        money -= costs.pop(city)
        built.append(city)
        for other in costs:
            from_here = slots[other] + routes[city][other]
            costs[other] = from_here if first else min(costs[other], from_here)
    return Build(built)


def _shortfall(held: Tokens, plants: Iterable[Plant], options: BuyOptions) -> Tokens:
    """The cheapest tokens that, with `held`, run each of `plants` once."""
    spare, wanted = list(held), [0] * len(Fuel)

    def next_price(fuel: Fuel) -> float:
        if spare[fuel]:
            return 0
        prices = options.prices[fuel]
        available = wanted[fuel] < min(len(prices), options.room[fuel])
        return prices[wanted[fuel]] if available else float("inf")

    # Hybrids come last, and make do with whichever fuel the other plants leave.
    for plant in sorted(plants, key=lambda plant: len(plant.fuels)):
        for _ in range(plant.burns):
            fuel = min(plant.fuels, key=next_price)
            if spare[fuel]:
                spare[fuel] -= 1
            else:
                wanted[fuel] += 1
    return Tokens(*wanted)
