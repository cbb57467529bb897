"""The policies that choose the moves of a playout. What is legal, they learn from the options."""

from collections.abc import Callable
from random import Random
from typing import Any, Final, final

from powergrid._demand import Tally, output
from powergrid._fuel import KINDS, NO_FUEL, Plant, capacity
from powergrid._moves import PASS, Attach, Bid, Build, Buy, Move, Offer, Place, Scrap
from powergrid._options import (
    AttachOptions,
    BidOptions,
    BuildOptions,
    BuyOptions,
    OfferOptions,
    Options,
    PlaceOptions,
    PowerOptions,
    ScrapOptions,
    TransformerOptions,
)
from powergrid._record import whole
from powergrid._rules import plant_of
from powergrid._state import State
from powergrid._tactics import cheapest_cities, cheapest_fuel

POLICIES: Final = ("random", "sensible")


@final
class Policy:
    """One of `POLICIES`, with its random generator."""

    def __init__(self, name: object, seed: Any) -> None:
        if name not in POLICIES:
            raise ValueError(f"The policies are {' and '.join(POLICIES)}, not {name!r}")
        if not isinstance(seed, Random):
            seed = Random(None if seed is None else whole(seed))
        self._is_sensible = name == "sensible"
        # Of a generator's methods, Python promises only for this one that a seed fixes its results.
        self._random: Callable[[], float] = seed.random

    def move(self, state: State, seat: int, options: Options) -> Move:
        if self._is_sensible:
            return self._sensible_move(state, seat, options)
        return self._random_move(options)

    def _below(self, count: int) -> int:
        """A number from 0 to `count` - 1, each as likely as any other."""
        return int(self._random() * count)

    def _low(self, most: int, more: float) -> int:
        """A number from 0 to `most`, in which each step up has the chance `more`."""
        drawn = 0
        while drawn < most and self._random() < more:
            drawn += 1
        return drawn

    def _random_move(self, options: Options) -> Move:
        """Any legal move. Low bids, near cities and high income are likelier, so that games end."""
        if isinstance(options, BuyOptions):
            return self._random_fuel(options)
        if isinstance(options, BuildOptions):
            return self._random_cities(options)
        if isinstance(options, PowerOptions):
            return options.runs[self._low(len(options.runs) - 1, 0.2)].move
        if isinstance(options, OfferOptions):
            if options.may_pass and (not options.lots or self._random() < 0.4):
                return PASS
            lot = options.lots[self._below(len(options.lots))]
            return Offer(lot.plant.number, lot.min_bid + self._low(lot.max_bid - lot.min_bid, 0.5))
        if isinstance(options, BidOptions):
            return self._random_bid(options.min_bid, options.max_bid)
        if isinstance(options, TransformerOptions):
            return self._random_bid(options.min_bid, options.max_bid)
        if isinstance(options, ScrapOptions):
            return options.choices[self._low(len(options.choices) - 1, 0.3)]
        if isinstance(options, AttachOptions):
            return Attach(options.plants[self._below(len(options.plants))].number)
        return Place(options.cities[self._below(len(options.cities))])

    def _random_bid(self, least: int, most: int) -> Move:
        if least > most or self._random() < 0.75:
            return PASS
        return Bid(least + self._low(most - least, 0.5))

    def _random_fuel(self, options: BuyOptions) -> Buy:
        """Take one token after another, of any fuel that the options still allow."""
        fuels = [kind for kind in range(KINDS) if options.room[kind] and options.prices[kind]]
        basket, allowed = Tally(), NO_FUEL
        while fuels and self._random() < 0.9:
            place = self._below(len(fuels))
            basket.add(fuels[place], 1)
            larger = basket.beyond(NO_FUEL)
            if options.allows(larger):
                allowed = larger
            else:
                basket.add(fuels.pop(place), -1)
        return Buy(allowed)

    def _random_cities(self, options: BuildOptions) -> Build:
        """Add one site after another, until the options refuse one."""
        if options.forced:
            return options.default
        sites, cities = list(options.sites), list[str]()
        while sites and self._random() < 0.95:
            anywhere = options.empty_first and not cities
            place = self._below(len(sites)) if anywhere else self._low(len(sites) - 1, 0.25)
            cities.append(sites.pop(place).city)
            if not options.allows(cities):
                cities.pop()
                break
        return Build(cities)

    def _sensible_move(self, state: State, seat: int, options: Options) -> Move:
        """Buy a plant as the output runs out, fuel one round, and build what can be powered."""
        if isinstance(options, BuyOptions):
            return cheapest_fuel(state.view(seat), options)
        if isinstance(options, BuildOptions):
            return _sensible_cities(state, seat, options)
        if isinstance(options, PowerOptions):
            return options.runs[0].move
        if isinstance(options, OfferOptions):
            return self._sensible_offer(state, seat, options)
        if isinstance(options, BidOptions):
            gain = _gain(state, seat, options.plant)
            limit = min(options.plant.number + self._below(3 * gain + 1), options.max_bid)
            return Bid(limit) if gain and options.min_bid <= limit else PASS
        if isinstance(options, TransformerOptions):
            limit = min(8 + self._below(12), options.max_bid // 3)
            return Bid(limit) if options.min_bid <= limit else PASS
        if isinstance(options, ScrapOptions):
            return _weakest(state, options)
        if isinstance(options, PlaceOptions):
            return self._random_move(options)
        return options.default

    def _sensible_offer(self, state: State, seat: int, options: OfferOptions) -> Move:
        move: Move = options.default
        highest = -1000
        for lot in options.lots:
            if _gain(state, seat, lot.plant):
                merit = 4 * lot.plant.powers - 2 * lot.plant.burns + self._below(3)
                if merit > highest:
                    move, highest = Offer(lot.plant.number, lot.min_bid), merit
        return move


def _gain(state: State, seat: int, plant: Plant) -> int:
    """How many more cities the player could power with a plant, or 0 if it is not wanted now."""
    player = state.players[seat]
    owned, size = capacity(player.plants), len(player.cities)
    if owned > size + player.money // 60 or owned > state.rules.end_cities:
        return 0
    if len(player.plants) < state.rules.plant_limit:
        return plant.powers
    lost = plant.powers
    for own in player.plants:
        lost = min(lost, own.powers)
    closing = state.largest_network() + 3 >= state.rules.end_cities
    return plant.powers - lost if closing or plant.powers - lost > 1 else 0


def _weakest(state: State, options: ScrapOptions) -> Scrap:
    weakest = options.choices[0]
    for choice in options.choices:
        if plant_of(state.rules, choice.plant).powers < plant_of(state.rules, weakest.plant).powers:
            weakest = choice
    return weakest


def _sensible_cities(state: State, seat: int, options: BuildOptions) -> Build:
    """The cities that the plants can power, and enough more to end the game if that should win."""
    if options.forced:
        return options.default
    player, view = state.players[seat], state.view(seat)
    size, end = len(player.cities), state.rules.end_cities
    if state.step == 3 and not state.known.size:  # No more plants are coming.
        return cheapest_cities(view, options)
    if (end - size) * options.sites[0].cost <= options.money and _leads(state, seat):
        ending = cheapest_cities(view, options, max(end, capacity(player.plants)) - size)
        if size + len(ending.cities) >= end:
            return ending
    return cheapest_cities(view, options, capacity(player.plants) - size)


def _leads(state: State, seat: int) -> bool:
    """Whether the player's fuel would power more cities than any rival's."""
    own = output(state.players[seat].plants, state.players[seat].fuel)
    for other, rival in enumerate(state.players):
        if other != seat and output(rival.plants, rival.fuel) >= own:
            return False
    return True
