"""Where a network can grow, and at what cost."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from powergrid import Board, BuildOptions, View

FARTHEST = 10  # the most cities that anyone is expected to build in one turn
FIRST_COSTS = tuple(10 + 17 * more for more in range(FARTHEST))  # for a player with no city yet
FIRST_CITIES, NEXT_CITIES = 8, 4  # how many places are tried, for a new network and for any other
NO_SITE = 45  # the cost that is counted for a city when none is open


def houses(view: View) -> tuple[str, ...]:
    """The city of each house on the board."""
    networks = [player.cities for player in view.players]
    return sum(networks, view.trust.cities if view.trust else ())


def ways_to_grow(view: View, options: BuildOptions) -> list[tuple[str, ...]]:
    """A few orders in which to build. Each has its own first city, and then the cheapest ones."""
    board, network, slot_costs = view.board, view.me.cities, view.rules.slot_costs[: view.step]

    def growth(first: str, length: int) -> dict[str, int]:
        return dict(islice(_growth(board, slot_costs, houses(view), network, first), length))

    if network:
        firsts = [site.city for site in options.sites[:NEXT_CITIES]]
    else:
        homes = [site.city for site in options.sites if options.allows([site.city])]
        homes.sort(key=lambda home: cost_of(5, list(growth(home, 5).values())))
        firsts = homes[:FIRST_CITIES]
    return [tuple(growth(first, FARTHEST)) for first in firsts]


def growth_costs(view: View, network: tuple[str, ...], step: int) -> tuple[int, ...]:
    """What it would cost in this Step to add one city to a network, two cities, and so on."""
    if not network:
        return FIRST_COSTS
    return _growth_costs(view.board, view.rules.slot_costs[:step], houses(view), network)


def cost_of(count: int, costs: Sequence[int]) -> int:
    """The cost of this many cities, even if fewer are open."""
    known = min(count, len(costs))
    return (costs[known - 1] if known else 0) + NO_SITE * (count - known)


@lru_cache(maxsize=256)
def _growth_costs(
    board: Board, slot_costs: tuple[int, ...], built: tuple[str, ...], network: tuple[str, ...]
) -> tuple[int, ...]:
    return tuple([cost for _, cost in islice(_growth(board, slot_costs, built, network), FARTHEST)])


def _growth(
    board: Board,
    slot_costs: tuple[int, ...],
    built: tuple[str, ...],
    network: tuple[str, ...],
    first: str | None = None,
) -> Iterator[tuple[str, int]]:
    """Yield the cheapest open city again and again, or `first` at first, with the running cost."""
    taken, spent = Counter(built), 0
    cities = [c for c in sorted(board.cities) if taken[c] < len(slot_costs) and c not in network]
    slots = [slot_costs[taken[city]] for city in cities]
    routes = [board.route_cost(network, city) for city in cities]
    while cities:
        prices = [slot + route for slot, route in zip(slots, routes, strict=True)]
        place = cities.index(first) if first else prices.index(min(prices))
        city, spent = cities.pop(place), spent + prices[place]
        yield city, spent
        del slots[place], routes[place]
        onward = [board.routes[city][other] for other in cities]
        routes = list(map(min, routes, onward)) if network else onward
        first, network = None, (*network, city)
