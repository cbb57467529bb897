"""Finds the cheapest fuel and cities, as most strategies need. `arena.sdk` exports both."""

import math
from collections.abc import Iterable
from typing import Final, SupportsFloat, SupportsIndex, final

from mypy_extensions import mypyc_attr

from powergrid._board import Grid, grid_of
from powergrid._demand import Tally
from powergrid._fuel import NO_FUEL, Plant, Tokens
from powergrid._moves import Build, Buy
from powergrid._options import BuildOptions, BuyOptions, Site
from powergrid._record import whole
from powergrid._view import View

_NEVER: Final = 1 << 30  # the price of what cannot be had


@final
@mypyc_attr(acyclic=True)
class _Plot:
    """A site, its number in the grid, and what it costs as the network grows."""

    def __init__(self, site: Site, number: int) -> None:
        self.site, self.number, self.cost = site, number, site.cost


def cheapest_fuel(
    view: View,
    options: BuyOptions,
    plants: Iterable[Plant] | None = None,
    *,
    runs: SupportsIndex = 1,
    budget: SupportsFloat | None = None,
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
    if whole(runs) != 1:
        chosen *= whole(runs)
    everything = _shortfall(me.fuel, chosen, options)
    if options.allows(everything) and (budget is None or options.cost(everything) <= limit):
        return Buy(everything)
    supplied: list[Plant] = []
    basket = NO_FUEL
    for plant in chosen:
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
    count: SupportsFloat | None = None,
    *,
    budget: SupportsFloat | None = None,
) -> Build:
    """Build the cheapest open city again and again, up to `count` cities and `budget` Elektro.

    The move is always legal. A first city is the empty one with the cheapest neighbours.
    """
    money, most = _at_most(options.money, budget), _at_most(options.max_cities, count)
    sites, founding = options.sites, not view.me.cities
    if most <= 0 or sites[0].cost > money:
        return options.default
    if most == 1 and not founding:
        return Build((sites[0].city,))
    grid = grid_of(view.board)
    plots = [_Plot(site, grid.numbers[site.city]) for site in sites]
    best, built = _central(grid, plots) if founding else plots[0], []
    while best.cost <= money:
        money -= best.cost
        built.append(best.site.city)
        if len(built) == most:
            break
        best.cost = _NEVER
        routes, best = grid.routes[best.number], plots[0]
        for plot in plots:
            from_here = plot.site.slot_cost + routes[plot.number]
            if plot.cost != _NEVER and (founding or from_here < plot.cost):
                plot.cost = from_here
            if plot.cost < best.cost:
                best = plot
        founding = False
    return Build(built)


def _at_most(allowed: int, wanted: SupportsFloat | None) -> int:
    if wanted is None or isinstance(wanted, int):
        return allowed if wanted is None else min(allowed, wanted)
    return math.floor(max(-1.0, min(float(wanted), allowed)))


def _central(grid: Grid, plots: list[_Plot]) -> _Plot:
    """Among the cheapest sites, the one with the cheapest routes to its six nearest sites."""
    best, least = plots[0], _NEVER
    is_open = [False] * len(grid.ids)
    for plot in plots:
        is_open[plot.number] = True
    for plot in plots:
        routes, remoteness, found = grid.routes[plot.number], 0, 0
        for other in grid.nearest(plot.number):
            if is_open[other]:
                remoteness, found = remoteness + routes[other], found + 1
                if found == 6 or remoteness >= least:
                    break
        if plot.cost == plots[0].cost and remoteness < least:
            best, least = plot, remoteness
    return best


def _shortfall(held: Tokens, plants: list[Plant], options: BuyOptions) -> Tokens:
    """The cheapest tokens that, with `held`, run each of `plants` once."""
    needed = Tally()
    for choices in range(1, 3):  # hybrids come last, and make do with what the others leave
        for plant in plants:
            fuels: tuple[int, ...] = plant.fuels
            if len(fuels) == choices == 1:
                needed.add(fuels[0], plant.burns)
            elif len(fuels) == choices:
                first, second = fuels[0], fuels[1]
                for _ in range(plant.burns):
                    one = _price(first, needed.of(first) - held[first], options)
                    other = _price(second, needed.of(second) - held[second], options)
                    needed.add(second if other < one else first, 1)
    return needed.beyond(held)


def _price(fuel: int, bought: int, options: BuyOptions) -> int:
    """The price of one more token. While `bought` is negative, the player has some to spare."""
    if bought < 0:
        return 0
    prices = options.prices[fuel]
    return prices[bought] if bought < min(len(prices), options.room[fuel]) else _NEVER
