"""The shopping that almost every strategy does. It is compiled with the engine."""

from collections.abc import Iterable
from typing import Final

from powergrid._board import Grid, grid_of
from powergrid._fuel import KINDS, NO_FUEL, Plant, Tokens, counted
from powergrid._moves import Build, Buy
from powergrid._options import BuildOptions, BuyOptions
from powergrid._view import View

_NEVER: Final = 1 << 30  # the price of what cannot be had


def cheapest_fuel(
    view: View,
    options: BuyOptions,
    plants: Iterable[Plant] | None = None,
    *,
    runs: int = 1,
    budget: float | None = None,
) -> Buy:
    """Top up the fuel held to `runs` runs of `plants`, by default all of the player's own.

    The move is always legal. The strongest plants come first, and a run is left out unless all of
    its fuel can be had within `budget`.
    """
    limit, me = _at_most(options.money, budget), view.me
    chosen: list[Plant] = []
    for plant in me.plants if plants is None else tuple(plants):
        place = len(chosen)
        while place and chosen[place - 1].powers < plant.powers:
            place -= 1
        chosen.insert(place, plant)
    supplied: list[Plant] = []
    basket = NO_FUEL
    for plant in chosen * runs:
        supplied.append(plant)
        wanted = _shortfall(me.fuel, supplied, options)
        if options.allows(wanted) and options.cost(wanted) <= limit:
            basket = wanted
        else:
            supplied.pop()
    return Buy(basket)


def cheapest_cities(
    view: View,
    options: BuildOptions,
    count: float | None = None,
    *,
    budget: float | None = None,
) -> Build:
    """Build the cheapest open city again and again, up to `count` cities and `budget` Elektro.

    The move is always legal. A first city is the empty one with the cheapest neighbours.
    """
    money, most = _at_most(options.money, budget), _at_most(options.max_cities, count)
    built: list[str] = []
    if most <= 0:
        return Build(built)
    grid, sites, founding = grid_of(view.board), options.sites, not view.me.cities
    numbers = [grid.numbers[site.city] for site in sites]
    costs = [site.cost for site in sites]
    while len(built) < most:
        best = _central(grid, numbers, costs) if founding else _cheapest(costs)
        if costs[best] > money:
            break
        money -= costs[best]
        built.append(sites[best].city)
        costs[best], routes = _NEVER, grid.routes[numbers[best]]
        for place, site in enumerate(sites):
            from_here = site.slot_cost + routes[numbers[place]]
            if costs[place] != _NEVER and (founding or from_here < costs[place]):
                costs[place] = from_here
        founding = False
    return Build(built)


def _at_most(allowed: int, wanted: float | None) -> int:
    return allowed if wanted is None or wanted >= allowed else int(max(-1.0, wanted // 1))


def _cheapest(costs: list[int]) -> int:
    best = 0
    for place in range(1, len(costs)):
        if costs[place] < costs[best]:
            best = place
    return best


def _central(grid: Grid, numbers: list[int], costs: list[int]) -> int:
    """The place of the cheapest site that has the cheapest routes to its six nearest."""
    best, least, lowest = 0, _NEVER, costs[_cheapest(costs)]
    is_open = [False] * len(grid.ids)
    for number in numbers:
        is_open[number] = True
    for place, number in enumerate(numbers):
        remoteness = found = 0
        for other in grid.nearest(number):
            if is_open[other]:
                remoteness, found = remoteness + grid.routes[number][other], found + 1
                if found == 6:
                    break
        if costs[place] == lowest and remoteness < least:
            best, least = place, remoteness
    return best


def _shortfall(held: Tokens, plants: list[Plant], options: BuyOptions) -> Tokens:
    """The cheapest tokens that, with `held`, run each of `plants` once."""
    short = [-held[kind] for kind in range(KINDS)]
    for choices in range(1, 3):  # hybrids come last, and make do with what the others leave
        for plant in plants:
            fuels: tuple[int, ...] = plant.fuels
            for _ in range(plant.burns if len(fuels) == choices else 0):
                first, last = fuels[0], fuels[-1]
                cheaper = _price(last, short[last], options) < _price(first, short[first], options)
                short[last if cheaper else first] += 1
    return counted([max(0, count) for count in short])


def _price(fuel: int, bought: int, options: BuyOptions) -> int:
    """Of one more token. While `bought` is negative, the player holds some to spare."""
    if bought < 0:
        return 0
    prices = options.prices[fuel]
    return prices[bought] if bought < min(len(prices), options.room[fuel]) else _NEVER
