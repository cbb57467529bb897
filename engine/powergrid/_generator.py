"""Random maps, with links and costs like those of the printed ones.

A seed gives the same map on any Python. That is why every draw comes from `Random.random`, the one
method whose sequence Python promises to keep, and why there is no trigonometry or `sum` of floats,
whose last digits vary.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import isqrt
from random import Random
from typing import TypeVar

from powergrid._geometry import Drawing, Point, distance
from powergrid._map import City, Link, Map

_Item = TypeVar("_Item")

_REGION_SIZE = 7
_SIDE = 1000
_DENSEST, _SPARSEST = 55, 90  # the room that a region leaves around each of its cities
_CLEARANCE = 30  # between a link and any third city
_LONGEST_LINK = 290
_DEAREST_LINK = 29

_HEADS = "Al Bel Bran Cal Dor El Fen Gal Hal Ist Jor Kel Lin Mar Nor Os Pel Quen Ros Sel Tor Val"
_MIDDLES = ("", "a", "e", "i", "o", "en")
_TAILS = "bek by dal ford gard holm lund mere mont na ra rin stad ton vik wen"


def generate(rules: str, regions: int, seed: int | None) -> Map:
    """A map of 6 or 7 regions, each of 7 cities. With no seed, every call gives a new one."""
    if regions not in (6, 7):
        raise ValueError(f"A generated map has 6 or 7 regions, not {regions!r}")
    # Use a separate stream, so that the map does not reveal the deck that this seed shuffles.
    random = Random(None if seed is None else f"map {seed}")
    while True:
        if drawing := _settle(random, regions):
            _add_links(random, drawing)
            costs = _costs(random, [drawing.length(a, b) for a, b in drawing.lines])
            priced = sorted(zip(drawing.lines, costs, strict=True))
            if _is_balanced(priced, regions):
                break

    region_ids = [f"{head.lower()}ia" for head in _shuffled(random, _HEADS.split())[:regions]]
    names = _names(random, len(drawing.points))
    cities = tuple(
        City(name.lower(), name, region_ids[index // _REGION_SIZE], x, y)
        for index, (name, (x, y)) in enumerate(zip(names, drawing.fitted(_SIDE), strict=True))
    )
    links = tuple(Link(cities[a].id, cities[b].id, cost) for (a, b), cost in priced)
    return Map("Generated", rules, cities, links)


def _settle(random: Random, regions: int) -> Drawing | None:
    """Place all the cities, joined as a tree in which each region is connected.

    Returns `None` if a region is hemmed in before it is full, or if the map outgrows its square.
    """
    drawing = Drawing(_CLEARANCE)
    drawing.points.append((0, 0))
    steps = _shuffled(random, range(regions))
    for region, step in enumerate(steps):
        room = _DENSEST + (_SPARSEST - _DENSEST) * step // (regions - 1)
        first = region * _REGION_SIZE
        while (count := len(drawing.points)) < first + _REGION_SIZE:
            # A region starts beside any city, and then spreads from its own.
            if not _add_city(random, drawing, range(first, count) or range(count), room):
                return None
        if drawing.span() > _SIDE:
            return None
    return drawing


def _add_city(random: Random, drawing: Drawing, parents: range, room: int) -> bool:
    """Link a new city to one of `parents`, if there is a site. Central sites are tried first."""
    points = drawing.points
    middle = (
        sum(points[parent][0] for parent in parents) // len(parents),
        sum(points[parent][1] for parent in parents) // len(parents),
    )
    for _ in range(5):
        sites = []
        for _ in range(max(10, len(parents))):
            parent = _pick(random, parents)
            sites.append((_near(random, points[parent], room), parent))
        for site, parent in sorted(sites, key=lambda pair: distance(pair[0], middle)):
            if drawing.branch(parent, site, room):
                return True
    return False


def _near(random: Random, point: Point, room: int) -> Point:
    """A point in any direction, more than `room` away and well under twice that."""
    reach = room * 7 // 4
    while True:
        x, y = (_pick(random, range(-reach, reach + 1)) for _ in range(2))
        if room < isqrt(x * x + y * y) <= reach:
            return point[0] + x, point[1] + y


def _add_links(random: Random, drawing: Drawing) -> None:
    """Fill the tree out to about two links a city, mostly with the shortest that fit."""
    cities = range(len(drawing.points))
    wanted = round(len(cities) * _between(random, 1.97, 2.13))
    degrees = Counter(city for line in drawing.lines for city in line)
    leaves = _shuffled(random, (city for city in cities if degrees[city] == 1))
    dead_ends = leaves[: _pick(random, (1, 1, 2))]
    remoteness = [_between(random, 1, 2.5) for _ in cities]  # the least remote become hubs
    candidates = sorted(
        (length * (remoteness[a] + remoteness[b]), a, b)
        for a, b in combinations((city for city in cities if city not in dead_ends), 2)
        if (length := drawing.length(a, b)) <= _LONGEST_LINK
    )
    for _, a, b in candidates:
        if len(drawing.lines) < wanted:
            drawing.join(a, b)


def _costs(random: Random, lengths: Sequence[int]) -> list[int]:
    """Costs that follow length, with some noise. A few of the cheapest become 0."""
    efforts = [round((length - 40) * _between(random, 0.6, 1.4)) for length in lengths]
    rate = _between(random, 10.5, 12.5) * len(efforts) / sum(efforts)
    costs = [round(effort * rate) for effort in efforts]
    # The part above 20 is halved, since the printed boards have few links that dear.
    costs = [min(cost, (cost + 20) // 2, _DEAREST_LINK) for cost in costs]
    for link in sorted(range(len(costs)), key=costs.__getitem__)[: _pick(random, range(4))]:
        costs[link] = 0
    return costs


def _is_balanced(priced: Iterable[tuple[tuple[int, int], int]], regions: int) -> bool:
    """Whether every region has three ways out, and regions differ in cost with none too costly."""
    inside: list[list[int]] = [[] for _ in range(regions)]
    exits = [0] * regions
    for (a, b), cost in priced:
        here, there = a // _REGION_SIZE, b // _REGION_SIZE
        if here == there:
            inside[here].append(cost)
        else:
            exits[here] += 1
            exits[there] += 1
    means = [sum(costs) / len(costs) for costs in inside]
    return min(exits) >= 3 and 1.6 * min(means) < max(means) <= 18


def _names(random: Random, count: int) -> list[str]:
    parts = (_HEADS.split(), _MIDDLES, _TAILS.split())
    names: dict[tuple[str, str], str] = {}  # no two share both ends, so none look alike
    while len(names) < count:
        head, middle, tail = (_pick(random, part) for part in parts)
        if (name := head + middle + tail) not in names.values():
            names[head, tail] = name
    return list(names.values())


def _between(random: Random, low: float, high: float) -> float:
    return low + (high - low) * random.random()


def _pick(random: Random, items: Sequence[_Item]) -> _Item:
    return items[int(len(items) * random.random())]


def _shuffled(random: Random, items: Iterable[_Item]) -> list[_Item]:
    return sorted(items, key=lambda _: random.random())
