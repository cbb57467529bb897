"""Fuel tokens, and the plants that store and burn them."""

from enum import IntEnum
from itertools import combinations
from typing import Any, Final, NamedTuple, final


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


FUELS: Final = tuple(Fuel)
KINDS: Final = 5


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
        counts = [0] * KINDS
        counts[fuel] = count
        return counted(counts)

    def __add__(self, other: "Tokens") -> "Tokens":  # type: ignore[override]
        return plus(self, other)

    def __sub__(self, other: "Tokens") -> "Tokens":
        return plus(self, other, -1)

    def __mul__(self, times: int) -> "Tokens":  # type: ignore[override]
        return plus(NO_FUEL, self, times)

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
        return all(self[kind] >= other[kind] for kind in range(KINDS))

    def __str__(self) -> str:
        return ", ".join(f"{self[fuel]} {fuel}" for fuel in FUELS if self[fuel]) or "no fuel"


NO_FUEL: Final = Tokens()

_new_tuple: Final[Any] = tuple.__new__


def counted(counts: list[int]) -> Tokens:
    """`Tokens(*counts)`, without the named tuple's own constructor, which is never compiled."""
    tokens: Tokens = _new_tuple(Tokens, tuple(counts))
    return tokens


def plus(held: Tokens, more: Tokens, times: int = 1) -> Tokens:
    return counted([held[kind] + times * more[kind] for kind in range(KINDS)])


class Plant(NamedTuple):
    """A power plant. One run burns `burns` tokens, in any mix of `fuels`, for `powers` cities."""

    number: int
    fuels: tuple[Fuel, ...]
    """One fuel, two for a hybrid, or none for a green plant."""
    burns: int
    powers: int


@final
class Demand:
    """What some plants burn in a number of runs. A plant stores two runs' worth.

    Fuel moves freely between a player's plants, so only these totals matter.
    """

    def __init__(self, plants: tuple[Plant, ...], runs: int) -> None:
        self.fixed = [0, 0, 0, 0, 0]  # tokens for plants of a single fuel
        self.mixed = 0  # tokens for hybrids, of the fuel `first` or `second`
        self.first = self.second = 0
        for plant in plants:
            self.add(plant, runs)

    def add(self, plant: Plant, runs: int) -> None:
        fuels: tuple[int, ...] = plant.fuels
        if len(fuels) == 1:
            self.fixed[fuels[0]] += runs * plant.burns
        elif len(fuels) == 2:
            self.mixed += runs * plant.burns
            self.first, self.second = fuels[0], fuels[1]

    def shares(self, held: Tokens) -> tuple[int, int]:
        """The least and the most of `second` that hybrids can burn. No share fits if they cross."""
        fixed = self.fixed
        if any(held[kind] < fixed[kind] for kind in range(KINDS)):
            return 0, -1
        least = self.mixed - held[self.first] + fixed[self.first]
        return max(0, least), min(self.mixed, held[self.second] - fixed[self.second])

    def mix(self, share: int) -> Tokens:
        """The tokens that meet the demand exactly, if hybrids take `share` of `second`."""
        counts = self.fixed.copy()
        counts[self.first] += self.mixed - share
        counts[self.second] += share
        return counted(counts)

    def mixes(self) -> list[Tokens]:
        """Every way to meet the demand exactly, from all of the first hybrid fuel to none."""
        return [self.mix(share) for share in range(self.mixed + 1)]


def storage(plants: tuple[Plant, ...]) -> Demand:
    return Demand(plants, 2)


def capacity(plants: tuple[Plant, ...]) -> int:
    cities = 0
    for plant in plants:
        cities += plant.powers
    return cities


def output(owned: tuple[Plant, ...], held: Tokens) -> int:
    """The most cities that these plants can power on this fuel."""
    most = 0
    for plants in selections(owned):
        if capacity(plants) > most:
            least, greatest = Demand(plants, 1).shares(held)
            if least <= greatest:
                most = capacity(plants)
    return most


def selections(owned: tuple[Plant, ...]) -> list[tuple[Plant, ...]]:
    """Each choice from these plants, the smallest first."""
    chosen: list[tuple[Plant, ...]] = []
    for count in range(len(owned) + 1):
        chosen.extend(combinations(owned, count))
    return chosen


def with_plant(plants: tuple[Plant, ...], new: Plant) -> tuple[Plant, ...]:
    """Lowest first."""
    place = 0
    while place < len(plants) and plants[place].number < new.number:
        place += 1
    grown = list(plants)
    grown.insert(place, new)
    return tuple(grown)


def without_plant(plants: tuple[Plant, ...], number: int) -> tuple[Plant, ...]:
    return tuple([plant for plant in plants if plant.number != number])
