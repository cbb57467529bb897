"""What a player can do. A whole turn of buying, building or powering is one move.

A move of the wrong shape, such as `Bid(7.5)`, raises `TypeError` when it is made. A well-formed
move that breaks a rule raises `IllegalMoveError` when it is applied.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import index

from powergrid._fuel import NO_FUEL, Plant, Tokens

_set = object.__setattr__


class IllegalMoveError(ValueError):
    """The move breaks a rule. The message gives the rule and the numbers; the game is unchanged."""


@dataclass(frozen=True, init=False)
class Offer:
    """Put a plant of the current market up for auction, with an opening bid."""

    plant: int
    bid: int

    def __init__(self, plant: Plant | int, bid: int) -> None:
        _set(self, "plant", _number(plant))
        _set(self, "bid", index(bid))


@dataclass(frozen=True, init=False)
class Bid:
    """Raise the highest bid to `amount`."""

    amount: int

    def __init__(self, amount: int) -> None:
        _set(self, "amount", index(amount))


@dataclass(frozen=True)
class Pass:
    """During bidding, drop out. Instead of an offer, leave the auction phase."""


@dataclass(frozen=True, init=False)
class Scrap:
    """Give up an older plant. `keep` is all the fuel held afterwards.

    Only fuel that no longer fits is lost, so `keep` is a choice only where two fuels compete for
    a hybrid's storage. Without it, the first way that the options list is taken.
    """

    plant: int
    keep: Tokens | None

    def __init__(self, plant: Plant | int, keep: Tokens | None = None) -> None:
        _set(self, "plant", _number(plant))
        _set(self, "keep", None if keep is None else _tokens(keep))


@dataclass(frozen=True, init=False)
class Buy:
    """Buy these tokens, the cheapest of each fuel first. `Buy()` buys nothing."""

    fuel: Tokens

    def __init__(self, fuel: Tokens = NO_FUEL) -> None:
        _set(self, "fuel", _tokens(fuel))


@dataclass(frozen=True, init=False)
class Build:
    """Build in these cities, given by id, in this order. `Build()` builds nothing."""

    cities: tuple[str, ...]

    def __init__(self, cities: Iterable[str] = ()) -> None:
        ids = tuple(cities)
        unordered = isinstance(cities, set | frozenset)  # the order decides the price
        if unordered or isinstance(cities, str) or not all(isinstance(city, str) for city in ids):
            raise TypeError(f"Build takes a list of city ids, such as ['essen'], not {cities!r}")
        _set(self, "cities", ids)


@dataclass(frozen=True, init=False)
class Power:
    """Run these plants, burning `burn` in all. `Power()` runs nothing.

    `burn` is a choice only for hybrids. Without it, the first mix that the options list is burnt.
    """

    plants: tuple[int, ...]
    burn: Tokens | None

    def __init__(self, plants: Iterable[Plant | int] = (), burn: Tokens | None = None) -> None:
        if isinstance(plants, Plant):
            raise TypeError(f"Power takes a list of plants, such as [{plants.number}]")
        _set(self, "plants", tuple(sorted(map(_number, plants))))
        _set(self, "burn", None if burn is None else _tokens(burn))


@dataclass(frozen=True, init=False)
class Attach:
    """Attach the transformer station, just won, to one of the player's plants."""

    plant: int

    def __init__(self, plant: Plant | int) -> None:
        _set(self, "plant", _number(plant))


@dataclass(frozen=True, init=False)
class Place:
    """Place one of the Trust's first six houses in this city, given by id."""

    city: str

    def __init__(self, city: str) -> None:
        if not isinstance(city, str):
            raise TypeError(f"Place takes a city's id, such as 'paris', not {city!r}")
        _set(self, "city", city)


Move = Offer | Bid | Pass | Scrap | Buy | Build | Power | Attach | Place


def _number(plant: Plant | int) -> int:
    return plant.number if isinstance(plant, Plant) else index(plant)


def _tokens(tokens: Tokens) -> Tokens:
    if not isinstance(tokens, Tokens):
        raise TypeError(f"Fuel is given as Tokens, such as Tokens(coal=2), not {tokens!r}")
    return Tokens(*map(index, tokens))
