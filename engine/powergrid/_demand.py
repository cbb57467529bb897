"""What plants burn and store, and the ways to run them."""

from itertools import combinations
from typing import Final, final

from mypy_extensions import mypyc_attr

from powergrid._fuel import Plant, Tokens, tokens


@mypyc_attr(acyclic=True)
class Tally:
    """A count of each fuel that changes in place, and costs less to work with than a list."""

    def __init__(
        self, coal: int = 0, oil: int = 0, gas: int = 0, garbage: int = 0, uranium: int = 0
    ) -> None:
        self.coal, self.oil, self.gas, self.garbage, self.uranium = coal, oil, gas, garbage, uranium

    def of(self, fuel: int) -> int:
        if fuel < 2:
            return self.oil if fuel else self.coal
        return self.gas if fuel == 2 else self.garbage if fuel == 3 else self.uranium

    def add(self, fuel: int, count: int) -> None:
        if fuel == 0:
            self.coal += count
        elif fuel == 1:
            self.oil += count
        elif fuel == 2:
            self.gas += count
        elif fuel == 3:
            self.garbage += count
        else:
            self.uranium += count

    def beyond(self, held: Tokens) -> Tokens:
        """The tokens that this count has in excess of `held`."""
        return tokens(
            max(0, self.coal - held.coal),
            max(0, self.oil - held.oil),
            max(0, self.gas - held.gas),
            max(0, self.garbage - held.garbage),
            max(0, self.uranium - held.uranium),
        )


@final
@mypyc_attr(acyclic=True)
class Demand(Tally):
    """What some plants burn in a number of runs. `chosen` has a bit set for each plant to count.

    Fuel moves freely between a player's plants, so only these totals matter.
    """

    def __init__(self, plants: tuple[Plant, ...], runs: int, chosen: int = -1) -> None:
        super().__init__(0, 0, 0, 0, 0)  # tokens for plants of a single fuel
        self.mixed = 0  # tokens for hybrids, of the fuel `first` or `second`
        self.first = self.second = 0
        self.tokens = self.output = 0
        bit = 1
        for plant in plants:
            if chosen & bit:
                fuels: tuple[int, ...] = plant.fuels
                burns = runs * plant.burns
                self.tokens += burns
                self.output += plant.powers
                if len(fuels) == 1:
                    self.add(fuels[0], burns)
                elif len(fuels) == 2:
                    self.mixed += burns
                    self.first, self.second = fuels[0], fuels[1]
            bit += bit

    def shares(self, held: Tokens) -> tuple[int, int]:
        """The least and most of `second` that hybrids can burn. If none fits, least > most."""
        if (
            held.coal < self.coal
            or held.oil < self.oil
            or held.gas < self.gas
            or held.garbage < self.garbage
            or held.uranium < self.uranium
        ):
            return 0, -1
        if not self.mixed:
            return 0, 0
        least = self.mixed - held[self.first] + self.of(self.first)
        return max(0, least), min(self.mixed, held[self.second] - self.of(self.second))

    def mix(self, share: int) -> Tokens:
        """The tokens that meet the demand exactly, if hybrids take `share` of `second`."""
        fixed: Tally = self
        if self.mixed:
            fixed = Tally(fixed.coal, fixed.oil, fixed.gas, fixed.garbage, fixed.uranium)
            fixed.add(self.first, self.mixed - share)
            fixed.add(self.second, share)
        return tokens(fixed.coal, fixed.oil, fixed.gas, fixed.garbage, fixed.uranium)


def storage(plants: tuple[Plant, ...]) -> Demand:
    """The fuel that these plants can store: two runs' worth each."""
    return Demand(plants, runs=2)


def output(plants: tuple[Plant, ...], held: Tokens) -> int:
    """The most cities that these plants can power on this fuel."""
    most = 0
    for chosen in range((1 << len(plants)) - 1, 0, -1):
        demand = Demand(plants, 1, chosen)
        least, greatest = demand.shares(held)
        if least <= greatest:
            most = max(most, demand.output)
    return most


_CHOICES: Final[dict[int, list[int]]] = {}


def choices(plants: int) -> list[int]:
    """Every `chosen` bit mask for this many plants: fewest plants first, then the lowest."""
    if plants not in _CHOICES:
        bits = [1 << place for place in range(plants)]
        _CHOICES[plants] = [
            sum(c) for count in range(plants + 1) for c in combinations(bits, count)
        ]
    return _CHOICES[plants]
