"""Honest and colluding bots for the audit's benchmark and tests. `colluders.py NAME` serves one.

No bot is told its rivals' names, so a colluder shows itself by a move that no honest bot makes:
in the first round it builds, but runs no plant.
"""

import sys
from typing import NamedTuple

from arena.sdk import Bot, cheapest_cities, cheapest_fuel, serve
from powergrid import (
    Bid,
    BidOptions,
    Build,
    BuildOptions,
    Buy,
    BuyOptions,
    Move,
    Offer,
    OfferOptions,
    Options,
    Pass,
    Plant,
    Power,
    PowerOptions,
    View,
)
from powergrid.events import Moved, RoundBegan


class Style(NamedTuple):
    premium: int = 3
    """What it pays over a plant's number, for each city that the plant adds."""
    spare: int = 0
    """It buys a plant while it can power at most this many more cities than it has."""
    ahead: int = 0
    """How many more cities it builds than it can power."""
    runs: int = 1
    """How many runs of fuel it keeps."""
    jumps: bool = False
    """Whether it bids its limit at once."""


_USUAL = Style()


class Honest(Bot):
    def __init__(self, style: Style = _USUAL) -> None:
        self.style = style

    def worth(self, view: View, plant: Plant) -> int:
        me = view.me
        full = len(me.plants) >= view.rules.plant_limit
        gain = plant.powers - (min(own.powers for own in me.plants) if full else 0)
        wanted = gain > full and me.capacity <= len(me.cities) + self.style.spare
        return plant.number + self.style.premium * gain if wanted else 0

    def offer(self, view: View, options: OfferOptions) -> Offer | Pass:
        lots = [lot for lot in options.lots if lot.min_bid <= self.worth(view, lot.plant)]
        best = max(lots, key=lambda lot: lot.plant.powers, default=None)
        return Offer(best.plant, best.min_bid) if best else options.default

    def bid(self, view: View, options: BidOptions) -> Bid | Pass:
        limit = min(self.worth(view, options.plant), options.max_bid)
        if options.min_bid > limit:
            return Pass()
        return Bid(limit if self.style.jumps else options.min_bid)

    def buy(self, view: View, options: BuyOptions) -> Buy:
        return cheapest_fuel(view, options, runs=self.style.runs if view.round > 3 else 1)

    def build(self, view: View, options: BuildOptions) -> Build:
        wanted = view.me.capacity + self.style.ahead - len(view.me.cities)
        return cheapest_cities(view, options, None if view.step == 3 else wanted)


class Partner(Honest):
    """It gives the signal and notes who else does, but plays as usual."""

    friend: int | None = None
    first_round = True

    def decide(self, view: View, options: Options) -> Move:
        for event in self.events if self.first_round else ():
            match event:
                case RoundBegan():
                    self.first_round = False
                    break
                case Moved(seat, Power(())) if seat != view.seat and view.players[seat].cities:
                    self.friend = seat
        if view.round == 1 and isinstance(options, PowerOptions):
            return Power(())
        return super().decide(view, options)


class Thrower(Partner):
    """With its friend at the table, it stops building, to leave the cities free."""

    def build(self, view: View, options: BuildOptions) -> Build:
        return super().build(view, options) if self.friend is None else options.default


class HalfThrower(Thrower):
    """It throws only half of the games that it shares with its friend."""

    def build(self, view: View, options: BuildOptions) -> Build:
        if view.round == 2 and self.random.random() < 0.5:
            self.friend = None
        return super().build(view, options)


class SoftBidder(Partner):
    """It never bids against its friend."""

    def bid(self, view: View, options: BidOptions) -> Bid | Pass:
        if view.auction is not None and view.auction.leader == self.friend:
            return Pass()
        return super().bid(view, options)


if __name__ == "__main__":
    serve(globals()[sys.argv[1]])
