"""What each player can still achieve this round, and how the game would stand if it then ended."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from expansion import cost_of, growth_costs
from fuelling import FUELS, NOTHING_FOR_SALE, supplies
from powergrid import Phase, View

WIN, PLACE, MARGIN = 0.3, 0.4, 0.3  # the shares of a score


class Prospect(NamedTuple):
    """A player's round, if it goes on to power all the cities that it can with its plants."""

    powered: int
    money: int
    """What is left before the income."""
    reach: int
    """The largest network that it could pay for, after its fuel."""
    output: int
    """What the fuel that it already holds could power."""
    kept: tuple[int, ...]
    """The fuel that is left for the next round."""
    growth_costs: tuple[int, ...]


def has_yet_to_buy(view: View, seat: int) -> bool:
    return view.phase is Phase.AUCTION or (view.phase is Phase.FUEL and seat in view.waiting)


def prospects(view: View) -> list[Prospect]:
    """By seat. No player is taken to be in another's way."""
    rules, found = view.rules, []
    for_sale = tuple([rules.prices(fuel, view.fuel_market[fuel]) for fuel in FUELS])
    for seat, player in enumerate(view.players):
        size, costs = len(player.cities), growth_costs(view, player.cities, view.step)
        builds = view.phase is not Phase.BUILDING or seat in view.waiting
        prices = for_sale if has_yet_to_buy(view, seat) else NOTHING_FOR_SALE
        plans = []
        for supply in supplies(player.plants, player.fuel, prices):
            if supply.cost <= player.money:
                reach = size + (bisect_right(costs, player.money - supply.cost) if builds else 0)
                plans.append((min(supply.output, reach), reach, supply))
        powered, reach, supply = max(plans, key=lambda p: (p[0], -p[2].cost, -p[2].burnt))
        money = player.money - supply.cost - cost_of(max(0, powered - size), costs)
        found.append(Prospect(powered, money, reach, player.output, supply.kept, costs))
    return found


def wins(own: Prospect, rivals: Sequence[Prospect]) -> bool:
    return all((own.powered, own.money) > (rival.powered, rival.money) for rival in rivals)


def score(own: Prospect, rivals: Sequence[Prospect]) -> float:
    """The worth of a final result, between 0 and 1: for the win, the place and the margins."""
    total = 0.0
    for rival in rivals:
        cities, money = own.powered - rival.powered, own.money - rival.money
        lead, margin = cities or money, cities + max(-80, min(80, money)) / 100
        total += PLACE * ((lead > 0) + (lead >= 0)) + MARGIN * (1 + margin / (2 + abs(margin)))
    return WIN * wins(own, rivals) + total / (2 * len(rivals))
