"""Buys a plant when its output runs out, fuels one round, and builds what it can power.

It remembers nothing and draws no lots, so it can take over a seat in any position.
"""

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
    Scrap,
    ScrapOptions,
    TransformerOptions,
    View,
)


class Greedy(Bot):
    def offer(self, view: View, options: OfferOptions) -> Offer | Pass:
        lots = [lot for lot in options.lots if lot.min_bid <= worth(view, lot.plant)]
        if not lots:
            return options.default
        best = max(lots, key=lambda lot: 2 * lot.plant.powers - lot.plant.burns)
        return Offer(best.plant, best.min_bid)

    def bid(self, view: View, options: BidOptions) -> Bid | Pass:
        limit = min(worth(view, options.plant), options.max_bid)
        return Bid(limit) if options.min_bid <= limit else Pass()

    def bid_transformer(self, view: View, options: TransformerOptions) -> Bid | Pass:
        return Bid(options.min_bid) if options.min_bid <= min(14, options.max_bid // 3) else Pass()

    def scrap(self, view: View, options: ScrapOptions) -> Scrap:
        return min(options.choices, key=lambda choice: view.rules.plant(choice.plant).powers)

    def buy(self, view: View, options: BuyOptions) -> Buy:
        return cheapest_fuel(view, options)

    def build(self, view: View, options: BuildOptions) -> Build:
        if view.step == 3 and not view.deck.size:  # No more plants are coming: end the game.
            return cheapest_cities(view, options)
        return cheapest_cities(view, options, view.me.capacity - len(view.me.cities))


def worth(view: View, plant: Plant) -> int:
    """The most to pay: nothing while output is to spare, else more for each city it adds."""
    me = view.me
    full = len(me.plants) >= view.rules.plant_limit
    gain = plant.powers - (min(own.powers for own in me.plants) if full else 0)
    if gain < (2 if full else 1) or me.capacity > len(me.cities):
        return 0
    return plant.number + 3 * gain


if __name__ == "__main__":
    serve(Greedy)
