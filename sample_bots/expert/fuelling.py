"""What fuel costs, and the ways in which a player can supply plants with it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from powergrid import Fuel, Plant, Rules, Tokens

SOLD_OUT = 4  # what is added to a fuel's highest price when none is for sale
FUELS = range(len(Fuel))
Prices = tuple[tuple[int, ...], ...]
"""For each fuel, the price of each token for sale, cheapest first."""
NOTHING_FOR_SALE: Prices = ((),) * len(Fuel)


class Supply(NamedTuple):
    """The fuel for one run of some of a player's plants."""

    output: int
    burnt: int
    cost: int
    bought: tuple[int, ...]
    kept: tuple[int, ...]


def next_prices(rules: Rules, for_sale: Iterable[int]) -> list[int]:
    """The price of one token of each fuel, if this many are for sale. Any count will do."""
    return [
        0 if not slots else slots[-min(count, len(slots))] if count > 0 else slots[-1] + SOLD_OUT
        for slots, count in zip(rules.fuel_prices, for_sale, strict=True)
    ]


def token_price(plant: Plant, prices: Sequence[int]) -> int:
    """The price of the cheapest fuel that a plant burns."""
    return min([prices[fuel] for fuel in plant.fuels]) if plant.fuels else 0


@lru_cache(maxsize=256)
def supplies(plants: tuple[Plant, ...], held: Tokens, prices: Prices) -> tuple[Supply, ...]:
    """The cheapest supply for each choice of plants that the fuel held and for sale can run."""
    choices = [[plant for plant in plants if not plant.fuels]]
    for plant in plants:
        if plant.fuels:
            choices += [[*chosen, plant] for chosen in choices]
    return tuple(filter(None, [_supply(chosen, held, prices) for chosen in choices]))


def stored(plants: Sequence[Plant], held: Tokens) -> Tokens:
    """As much of the fuel held as these plants have room for."""
    spare, kept = list(held), [0] * len(Fuel)
    for plant in sorted(plants, key=lambda plant: len(plant.fuels)):
        room = 2 * plant.burns
        for fuel in sorted(plant.fuels):
            moved = min(room, spare[fuel])
            room, spare[fuel], kept[fuel] = room - moved, spare[fuel] - moved, kept[fuel] + moved
    return Tokens(*kept)


def _supply(plants: list[Plant], held: Tokens, prices: Prices) -> Supply | None:
    kept, bought, cost = list(held), [0] * len(Fuel), 0
    for plant in sorted(plants, key=lambda plant: len(plant.fuels)):  # Hybrids take what is left.
        for _ in range(plant.burns):
            if kept[fuel := max(plant.fuels, key=kept.__getitem__)]:
                kept[fuel] -= 1
                continue
            offers = {f: prices[f][bought[f]] for f in plant.fuels if bought[f] < len(prices[f])}
            if not offers:
                return None
            fuel = min(offers, key=offers.__getitem__)
            bought[fuel] += 1
            cost += offers[fuel]
    output, burnt = sum([p.powers for p in plants]), sum([p.burns for p in plants])
    return Supply(output, burnt, cost, tuple(bought), tuple(kept))
