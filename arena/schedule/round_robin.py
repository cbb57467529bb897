"""Every table of one size exactly once, in an order of which any prefix is balanced.

The bots stand in a circle. A table is then a *shape*, the gaps between its bots, and a starting
point. Turning one shape all the way round gives every bot the same number of games, and every pair
that stands the same distance apart the same number of meetings. So the tables come shape by shape.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, combinations, count, islice, pairwise
from math import comb, gcd, isqrt

import numpy as np

from arena.schedule.field import Field, Seated, scrambled
from arena.schedule.interleave import interleave

_SHAPES_LOOKED_AHEAD = 64

Shape = tuple[int, ...]


def every_table(field: Field, players: int, salt: object) -> Iterator[list[Seated]]:
    """Every table, in one run for each shape. Another `salt` changes only their order."""
    circle = [field.numbers[name] for name in scrambled(field.names, salt)]
    challengers = set(field.challengers)
    others = [bot for bot in circle if bot not in challengers]
    if not challengers:
        return _combinations(field, others, field.seats(players))
    extras = [bot for bot in circle if bot in challengers]
    return _with_one_of(extras, field, others, field.seats(players) - 1)


def _combinations(field: Field, circle: Sequence[int], seats: int) -> Iterator[list[Seated]]:
    if not seats:
        yield [()]
        return
    members, rest = field.largest_team(circle)
    if len(members) > 1 and len(members) * seats > len(circle):
        # A team this large would bar nearly every table of a shape, so it leaves the circle.
        without = field.combinations(rest, seats), _combinations(field, rest, seats)
        total = len(members) * field.combinations(rest, seats - 1)
        yield from interleave([without, (total, _with_one_of(members, field, rest, seats - 1))])
        return
    for shape in _evenly(_shapes(len(circle), seats), len(circle)):
        yield list(filter(field.apart, _turn(shape, circle)))


def _with_one_of(
    extras: Sequence[int], field: Field, circle: Sequence[int], seats: int
) -> Iterator[list[Seated]]:
    """The circle's tables, each joined by one of `extras` in turn, once for every extra."""
    for first in range(len(extras)):
        turns = count(first)
        for run in _combinations(field, circle, seats):
            tables = [(extras[next(turns) % len(extras)], *table) for table in run]
            yield list(filter(field.apart, tables))


def _shapes(bots: int, seats: int) -> Iterator[Shape]:
    """Every way to cut the circle into `seats` gaps, scattered by a golden-ratio stride."""
    total = comb(bots - 1, seats - 1)
    golden = (isqrt(5 * total**2) - total) // 2
    stride = next(step for step in count(golden) if gcd(step, total) == 1)
    for index in range(total):
        cuts = [
            bots,
            *(cut + 1 for cut in _combination(index * stride % total, bots, seats - 1)),
            0,
        ]
        gaps = tuple(high - low for high, low in pairwise(cuts))
        if gaps == min(gaps[start:] + gaps[:start] for start in range(seats)):
            yield gaps


def _combination(rank: int, limit: int, size: int) -> Iterator[int]:
    """The combination with this rank in the combinatorial number system, largest member first."""
    for left in range(size, 0, -1):
        member = bisect_right(range(limit), rank, key=partial(_choose, left)) - 1
        rank -= comb(member, left)
        yield member


def _choose(size: int, among: int) -> int:
    return comb(among, size)


def _evenly(shapes: Iterator[Shape], bots: int) -> Iterator[Shape]:
    """Reorder shapes: among the next few, always take the one whose pairs have met least."""

    def distances(shape: Shape) -> list[int]:
        return [min(b - a, bots - b + a) for a, b in combinations(accumulate(shape), 2)]

    meetings = [0] * bots  # by the distance between two bots
    waiting = {shape: distances(shape) for shape in islice(shapes, _SHAPES_LOOKED_AHEAD)}
    while waiting:
        shape = min(waiting, key=lambda shape: sum(map(meetings.__getitem__, waiting[shape])))
        for distance in waiting.pop(shape):
            meetings[distance] += 2 if 2 * distance == bots else 1
        waiting.update((shape, distances(shape)) for shape in islice(shapes, 1))
        yield shape


def _turn(shape: Shape, circle: Sequence[int]) -> Iterator[Seated]:
    """The tables of one shape. The next is always the one whose bots have sat at the fewest."""
    period = next(n for n in count(1) if shape[n:] + shape[:n] == shape)
    starts = sum(shape[:period])  # fewer than the bots, if the shape is symmetric
    offsets = list(accumulate(shape))
    shared = np.bincount([(a - b) % starts for a in offsets for b in offsets], minlength=starts)
    shared[0] = len(circle) * len(shape) ** 2  # more than any sum, so no table is taken twice
    shared = np.tile(shared, 2)
    load = np.zeros(starts, np.int64)
    for _ in range(starts):
        start = int(load.argmin())
        load += shared[starts - start : 2 * starts - start]
        yield tuple([circle[(start + offset) % len(circle)] for offset in offsets])
