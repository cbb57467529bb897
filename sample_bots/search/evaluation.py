"""A seat's prospects, from a final score or from the position as a round begins."""

from collections.abc import Sequence
from math import exp
from operator import mul
from typing import NamedTuple

from policy import largest_network, running_cost
from powergrid import Player, Result, View
from weights import WEIGHTS

STAGES = 7
ELEKTRO_A_CITY = 80  # how a final score weighs money against cities powered
USUAL_CITY = 24  # about what a city costs, with its route
NO_SITE = 40  # the cost counted where there is no city left to build


class Features(NamedTuple):
    """What is weighed of one seat. Money is in tens of Elektro, and plants count by output."""

    money: float
    fuel_held: float
    fuel_bill: float
    tokens_burnt: float
    cities: float
    powered: float
    powered_soon: float
    powered_with_new_plant: float
    capacity: float
    strongest_plant: float
    plant_to_scrap: float
    squared_outputs: float
    place: float
    room_now: float
    room_later: float


def final_value(result: Result, seat: int) -> float:
    """Half for winning and half for the margin, which tells more in a few playouts."""
    scores = [
        1.5 * (powered + min(money, ELEKTRO_A_CITY) / ELEKTRO_A_CITY)
        for powered, money in zip(result.powered, result.money, strict=True)
    ]
    return ((result.ranks[seat] == 1) / result.ranks.count(1) + share(scores, seat)) / 2


def estimate(view: View) -> float:
    """What `final_value` is likely to be for the seat whose view this is."""
    column = stage(view)
    weights = [WEIGHTS[name][column] for name in Features._fields]
    return share([sum(map(mul, weights, row)) for row in features(view)], view.seat)


def share(strengths: Sequence[float], seat: int) -> float:
    best = max(strengths)
    return exp(strengths[seat] - best) / sum([exp(strength - best) for strength in strengths])


def stage(view: View) -> int:
    """Which column of weights applies: 0 when the end is nearest."""
    to_go = view.rules.end_cities - largest_network(view)
    return min(max(0, to_go - 2) // 2, STAGES - 1)


def features(view: View) -> list[Features]:
    """By seat."""
    houses = dict.fromkeys(view.board.cities, 0)
    for network in [view.trust.cities if view.trust else (), *(p.cities for p in view.players)]:
        for city in network:
            houses[city] += 1
    rules, rows = view.rules, []
    for seat, player in enumerate(view.players):
        size, capacity, enough = len(player.cities), player.capacity, rules.end_cities + 1
        outputs = [plant.powers for plant in player.plants]
        weakest = min(outputs) if len(outputs) >= rules.plant_limit else 0
        bill = sum([running_cost(view, plant) for plant in player.plants])
        stock = fuel_value(view, player)
        reach = size + (player.money + stock - bill) / USUAL_CITY
        room_now, room_later = room(view, player, houses)
        row = Features(
            money=player.money / 10,
            fuel_held=stock / 10,
            fuel_bill=bill / 10,
            tokens_burnt=sum([plant.burns for plant in player.plants]),
            cities=size,
            powered=min(size, capacity),
            powered_soon=min(reach, capacity),
            powered_with_new_plant=min(reach - 1.5, capacity - weakest + 6, enough),
            capacity=min(capacity, enough),
            strongest_plant=max(outputs, default=0),
            plant_to_scrap=weakest,
            squared_outputs=sum(map(mul, outputs, outputs)) / 10,
            place=view.order.index(seat) / (rules.players - 1),
            room_now=room_now / 10,
            room_later=room_later / 10,
        )
        rows.append(row)
    return rows


def fuel_value(view: View, player: Player) -> int:
    """What the player's tokens would cost today."""
    prices, for_sale = view.rules.fuel_prices, view.fuel_market
    held = enumerate(player.fuel)
    return sum([count * prices[fuel][-max(1, for_sale[fuel])] for fuel, count in held if count])


def room(view: View, player: Player, houses: dict[str, int]) -> tuple[int, int]:
    """The extra cost of the four nearest cities now, and of the eight nearest in the next step."""
    network, step, route_cost = player.cities, view.step, view.board.route_cost
    now, later = [NO_SITE] * 4, [NO_SITE] * 8
    for city, taken in houses.items():
        if taken <= step and taken < 3 and city not in network:
            cost = route_cost(network, city) + 5 * taken
            later.append(cost)
            if taken < step:
                now.append(cost)
    return sum(sorted(now)[:4]), sum(sorted(later)[:8])
