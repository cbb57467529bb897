"""Grabs the cheap cities before anyone else does, and lets its plants catch up later."""

from arena.sdk import Bot, cheapest_cities, cheapest_fuel, serve
from powergrid import (
    Bid,
    BidOptions,
    Build,
    BuildOptions,
    Buy,
    BuyOptions,
    Offer,
    OfferOptions,
    Pass,
    Plant,
    View,
)

LEAD = 3  # how many cities it builds beyond what it can power, in Step 1
CITY_WORTH = 8  # the extra price at which a plant that powers one more city is as good a buy


class Sprawler(Bot):
    def offer(self, view: View, options: OfferOptions) -> Offer | Pass:
        lots = [lot for lot in options.lots if catches_up(view, lot.plant)]
        if not lots:
            return options.default
        best = max(lots, key=lambda lot: CITY_WORTH * lot.plant.powers - lot.min_bid)
        return Offer(best.plant, best.min_bid)

    def bid(self, view: View, options: BidOptions) -> Bid | Pass:
        # In Step 1 the money is better spent on land. Later it raises once, by a little.
        amount = min(options.plant.number + 3, options.max_bid)
        if view.step > 1 and options.min_bid <= amount and catches_up(view, options.plant):
            return Bid(amount)
        return Pass()

    def buy(self, view: View, options: BuyOptions) -> Buy:
        return cheapest_fuel(view, options)

    def build(self, view: View, options: BuildOptions) -> Build:
        if view.step == 3 and not view.deck.size:  # The plants will never catch up now.
            return cheapest_cities(view, options)
        lead = LEAD if view.step == 1 else 0
        return cheapest_cities(view, options, view.me.capacity + lead - len(view.me.cities))


def catches_up(view: View, plant: Plant) -> bool:
    """Whether the network has outgrown the plants, and this one is a real step towards it."""
    me = view.me
    if me.capacity > len(me.cities):
        return False
    return len(me.plants) < view.rules.plant_limit or plant.powers >= me.plants[0].powers + 2


if __name__ == "__main__":
    serve(Sprawler)
