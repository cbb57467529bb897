"""What a player can do. A whole turn of buying, building or powering is one move.

A move of the wrong shape, such as `Bid(7.5)`, raises `TypeError` when it is made. A well-formed
move that breaks a rule raises `IllegalMoveError` when it is applied.
"""

from collections.abc import Iterable
from typing import Any, Final, SupportsIndex, final

from mypy_extensions import mypyc_attr

from powergrid._fuel import NO_FUEL, GivenTokens, Plant, checked
from powergrid._record import Nothing, Record, whole


class IllegalMoveError(ValueError):
    """The move breaks a rule. The message gives the rule and the numbers; the game is unchanged."""


@final
@mypyc_attr(acyclic=True)
class Offer(Record):
    """Put a plant of the current market up for auction, with an opening bid."""

    __match_args__: Final = ("plant", "bid")

    def __init__(self, plant: Plant | SupportsIndex, bid: SupportsIndex) -> None:
        self.plant: Final = _number(plant)
        self.bid: Final = whole(bid)


@final
@mypyc_attr(acyclic=True)
class Bid(Record):
    """Raise the highest bid to `amount`."""

    __match_args__: Final = ("amount",)

    def __init__(self, amount: SupportsIndex) -> None:
        self.amount: Final = whole(amount)


@final
@mypyc_attr(acyclic=True)
class Pass(Record):
    """During bidding, drop out. Instead of an offer, leave the auction phase."""

    __match_args__: Final = ()

    def __init__(self) -> None:
        """It takes no arguments."""


@final
@mypyc_attr(acyclic=True)
class Scrap(Record):
    """Give up an older plant. `keep` is all the fuel held afterwards.

    Only fuel that no longer fits is lost, so `keep` is a choice only where two fuels compete for
    a hybrid's storage. Without it, the first way that the options list is taken.
    """

    __match_args__: Final = ("plant", "keep")

    def __init__(self, plant: Plant | SupportsIndex, keep: GivenTokens | None = None) -> None:
        self.plant: Final = _number(plant)
        self.keep: Final = None if keep is None else checked(keep)


@final
@mypyc_attr(acyclic=True)
class Buy(Record):
    """Buy these tokens, the cheapest of each fuel first. `Buy()` buys nothing."""

    __match_args__: Final = ("fuel",)

    def __init__(self, fuel: GivenTokens = NO_FUEL) -> None:
        self.fuel: Final = checked(fuel)


@final
@mypyc_attr(acyclic=True)
class Build(Record):
    """Build in these cities, given by id, in this order. `Build()` builds nothing."""

    __match_args__: Final = ("cities",)

    def __init__(self, cities: Iterable[str] = ()) -> None:
        self.cities: Final = _city_ids(cities)


@final
@mypyc_attr(acyclic=True)
class Power(Record):
    """Run these plants, burning `burn` in all. `Power()` runs nothing.

    `burn` is a choice only for hybrids. Without it, the first mix that the options list is burnt.
    """

    __match_args__: Final = ("plants", "burn")

    def __init__(
        self, plants: Iterable[Plant | SupportsIndex] = (), burn: GivenTokens | None = None
    ) -> None:
        self.plants: Final = _numbers(plants)
        self.burn: Final = None if burn is None else checked(burn)


@final
@mypyc_attr(acyclic=True)
class Attach(Record):
    """Attach the transformer station, just won, to one of the player's plants."""

    __match_args__: Final = ("plant",)

    def __init__(self, plant: Plant | SupportsIndex) -> None:
        self.plant: Final = _number(plant)


@final
@mypyc_attr(acyclic=True)
class Place(Record):
    """Place one of the Trust's first six houses in this city, given by id."""

    __match_args__: Final = ("city",)

    def __init__(self, city: str | Nothing) -> None:
        if not isinstance(city, str):
            raise TypeError(f"Place takes a city's id, such as 'paris', not {city!r}")
        self.city: Final[str] = city


Move = Offer | Bid | Pass | Scrap | Buy | Build | Power | Attach | Place


def _number(plant: Any) -> int:
    if type(plant) is int:
        return plant
    if type(plant) is not Plant and not hasattr(plant, "__index__"):
        raise TypeError(f"A move takes a plant or its number, such as lot.plant, not {plant!r}")
    return whole(plant.number if type(plant) is Plant else plant)


def _numbers(plants: Any) -> tuple[int, ...]:
    if type(plants) is Plant or type(plants) is int:
        raise TypeError(f"Power takes a list of plants, such as [{_number(plants)}]")
    numbers = [_number(plant) for plant in tuple(plants)]
    if any(numbers[place] < numbers[place - 1] for place in range(1, len(numbers))):
        numbers.sort()
    return tuple(numbers)


def _city_ids(cities: Any) -> tuple[str, ...]:
    ids = tuple(cities)
    unordered = type(cities) is set or type(cities) is frozenset  # the order decides the price
    if unordered or isinstance(cities, str) or not all(isinstance(city, str) for city in ids):
        raise TypeError(f"Build takes a list of city ids, such as ['essen'], not {cities!r}")
    return ids


PASS: Final = Pass()
NO_BUY: Final = Buy()
NO_BUILD: Final = Build()
