"""Plays the move that leads to the best position, by values that were learnt in self-play."""

import time
from collections.abc import Callable, Iterable
from functools import cache
from operator import mul
from typing import TypeVar

from arena.sdk import Bot, cheapest_fuel
from bidding import Market
from expansion import ways_to_grow
from fuelling import FUELS, next_prices, supplies
from positions import after_building, after_buying, after_scrap, after_transformer
from powergrid import (
    Bid,
    BidOptions,
    Build,
    BuildOptions,
    Buy,
    BuyOptions,
    Game,
    Move,
    Offer,
    OfferOptions,
    Options,
    Pass,
    Power,
    PowerOptions,
    Run,
    Scrap,
    ScrapOptions,
    Tokens,
    TransformerOptions,
    View,
)
from valuation import value

BANK_SHARE = 0.05  # of what is left in the bank, for one move
SHORTEST = 0.03  # seconds; with less than this for a move, it values no positions
KEEN = 0.2  # the gain in value above which it raises by 3, to keep an auction short
MOST_EXTRA = 6  # tokens of one fuel, beyond this round's needs

Choice = TypeVar("Choice")


class Expert(Bot):
    def __init__(self, timer: Callable[[], float] = time.perf_counter) -> None:
        self._timer, self._deadline = timer, float("inf")

    def decide(self, view: View, options: Options) -> Move:
        if options.forced:
            return options.default
        seconds = self.clock.move + BANK_SHARE * self.clock.bank
        if seconds < SHORTEST:
            return Game.from_view(view, 0).random_move(self.random, policy="sensible")
        self._deadline = self._timer() + seconds / 2
        return super().decide(view, options)

    def offer(self, view: View, options: OfferOptions) -> Offer | Pass:
        market = Market(view)
        values: dict[Offer | Pass, float] = {Pass(): market.passing} if options.may_pass else {}
        for lot in options.lots:
            values[Offer(lot.plant, lot.min_bid)] = market.offering(lot.plant).value
        return max(values, key=lambda move: values[move] + self.noise())

    def bid(self, view: View, options: BidOptions) -> Bid | Pass:
        assert view.auction is not None
        market = Market(view)
        winning = market.buying(options.plant, options.min_bid) + self.noise()
        dropping_out = market.dropping_out(view.auction).value + self.noise()
        return _raise_for(winning - dropping_out, options)

    def bid_transformer(self, view: View, options: TransformerOptions) -> Bid | Pass:
        gain = value(after_transformer(view, options.min_bid)) - value(after_transformer(view))
        return _raise_for(gain, options)

    def scrap(self, view: View, options: ScrapOptions) -> Scrap:
        return self._best(options.choices, lambda choice: value(after_scrap(view, choice)))

    def buy(self, view: View, options: BuyOptions) -> Buy:
        """Choose the plants to run, and then how much more to store of each fuel in turn."""

        @cache
        def worth(basket: Tokens) -> float:
            return value(after_buying(view, basket, options.cost(basket)))

        runs = supplies(view.me.plants, view.me.fuel, options.prices)
        baskets = [cheapest_fuel(view, options).fuel, *(Tokens(*run.bought) for run in runs)]
        best = self._best(filter(options.allows, baskets), worth)
        for fuel in FUELS:
            baskets = [best + Tokens.of(fuel, extra) for extra in range(MOST_EXTRA + 1)]
            best = self._best(filter(options.allows, baskets), worth)
        return Buy(best)

    def build(self, view: View, options: BuildOptions) -> Build:
        """Choose how many of the cheapest cities to build, and then try other places for them."""

        @cache
        def worth(cities: tuple[str, ...]) -> float:
            return value(after_building(view, cities, options.cost(cities)))

        cheapest, *others = ways_to_grow(view, options)
        unused = view.me.output - len(view.me.cities)
        counts = sorted(range(len(cheapest) + 1), key=lambda count: abs(count - unused))
        best = self._best(filter(options.allows, [cheapest[:count] for count in counts]), worth)
        elsewhere = [way[: len(best) + more] for way in others for more in (0, 1)]
        best = self._best(filter(options.allows, [best, *elsewhere]), worth)
        return Build(best)

    def power(self, view: View, options: PowerOptions) -> Power:
        prices = next_prices(view.rules, view.fuel_market)

        def profit(run: Run) -> float:
            """A token that is saved counts for half its price, since it is not money yet."""
            return run.income - sum(map(mul, run.move.burn or (), prices)) / 2

        return max(options.runs, key=profit).move

    def noise(self) -> float:
        """What is added to the value of each choice. Only self-play needs any, to explore."""
        return 0.0

    def _best(self, choices: Iterable[Choice], worth: Callable[[Choice], float]) -> Choice:
        """The best of the choices that there is time to value, or else the first."""
        listed = list(choices)
        values = {choice: worth(choice) for choice in listed if self._timer() < self._deadline}
        return max(values, key=lambda choice: values[choice] + self.noise(), default=listed[0])


def _raise_for(gain: float, options: BidOptions | TransformerOptions) -> Bid | Pass:
    """Bid if the player would gain by winning at the lowest bid."""
    if gain <= 0:
        return Pass()
    return Bid(min(options.max_bid, options.min_bid + (2 if gain > KEEN else 0)))
