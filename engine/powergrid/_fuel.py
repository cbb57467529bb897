"""Fuel tokens, and the plants that store and burn them."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import combinations
from operator import add, le, sub
from typing import NamedTuple


class Fuel(IntEnum):
    """A kind of fuel, which indexes `Tokens`. The classic edition has no gas."""

    COAL = 0
    OIL = 1
    GAS = 2
    GARBAGE = 3
    URANIUM = 4

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


FUELS = tuple(Fuel)


class Tokens(NamedTuple):
    """A count of each fuel.

    >>> held = Tokens(coal=2) + Tokens.of(Fuel.OIL, 1)
    >>> held[Fuel.COAL], held.oil, sum(held), str(held)
    (2, 1, 3, '2 coal, 1 oil')
    """

    coal: int = 0
    oil: int = 0
    gas: int = 0
    garbage: int = 0
    uranium: int = 0

    @staticmethod
    def of(fuel: Fuel, count: int) -> "Tokens":
        """Tokens of a single fuel."""
        counts = [0] * len(FUELS)
        counts[fuel] = count
        return Tokens(*counts)

    def __add__(self, other: "Tokens") -> "Tokens":  # type: ignore[override]
        return Tokens(*map(add, self, other))

    def __sub__(self, other: "Tokens") -> "Tokens":
        return Tokens(*map(sub, self, other))

    def __mul__(self, times: int) -> "Tokens":  # type: ignore[override]
        return Tokens(*(count * times for count in self))

    def __rmul__(self, times: int) -> "Tokens":  # type: ignore[override]
        return self * times

    def __bool__(self) -> bool:
        return any(self)

    def __lt__(self, other: object) -> bool:
        raise TypeError("Tokens have no order: use `covers`, or compare their sums")

    def __le__(self, other: object) -> bool:
        return self < other

    def __gt__(self, other: object) -> bool:
        return self < other

    def __ge__(self, other: object) -> bool:
        return self < other

    def covers(self, other: "Tokens") -> bool:
        """Whether this has at least as much of every fuel as `other`."""
        return all(map(le, other, self))

    def __str__(self) -> str:
        return ", ".join(f"{self[fuel]} {fuel}" for fuel in FUELS if self[fuel]) or "no fuel"


NO_FUEL = Tokens()


class Plant(NamedTuple):
    """A power plant. One run burns `burns` tokens, in any mix of `fuels`, for `powers` cities."""

    number: int
    fuels: tuple[Fuel, ...]
    """One fuel, two for a hybrid, or none for a green plant."""
    burns: int
    powers: int


class Demand:
    """What some plants burn in a number of runs. A plant stores two runs' worth.

    Fuel moves freely between a player's plants, so only these totals matter.
    """

    __slots__ = ("fixed", "hybrid", "mixed")

    def __init__(self, plants: Iterable[Plant], runs: int) -> None:
        self.fixed = [0] * len(FUELS)  # tokens for plants of a single fuel
        self.mixed = 0  # tokens for hybrids, of either fuel in `hybrid`
        self.hybrid: tuple[Fuel, ...] = ()
        for plant in plants:
            if len(plant.fuels) == 1:
                self.fixed[plant.fuels[0]] += runs * plant.burns
            elif plant.fuels:
                self.mixed += runs * plant.burns
                self.hybrid = plant.fuels

    def mixes(self) -> list[Tokens]:
        """Every way to meet the demand exactly, from all of the first hybrid fuel to none."""
        if not self.mixed:
            return [Tokens(*self.fixed)]
        first, second = self.hybrid
        mixes = []
        for share in range(self.mixed + 1):
            counts = self.fixed.copy()
            counts[first] += self.mixed - share
            counts[second] += share
            mixes.append(Tokens(*counts))
        return mixes


def storage(plants: Iterable[Plant]) -> Demand:
    return Demand(plants, runs=2)


def ways_to_run(
    owned: tuple[Plant, ...], held: Tokens
) -> Iterator[tuple[tuple[Plant, ...], Tokens]]:
    """Each set of plants that `held` can run, with each mix of fuel that it can run on."""
    for count in range(len(owned) + 1):
        for plants in combinations(owned, count):
            for burn in Demand(plants, runs=1).mixes():
                if held.covers(burn):
                    yield plants, burn
