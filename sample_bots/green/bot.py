"""Pays well over the odds for plants that need no fuel, and makes do with thrifty ones."""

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
    View,
)

FUEL_FREE_BONUS = 1.5  # in cities powered
TOKEN_PENALTY = 0.3  # likewise, for each token that a run burns
PREMIUM = 18  # the most to pay above a fuel-free plant's number; a third of it for a burner


class Green(Bot):
    def offer(self, view: View, options: OfferOptions) -> Offer | Pass:
        lots = [lot for lot in options.lots if wanted(view, lot.plant)]
        if not lots:
            return options.default
        best = max(lots, key=lambda lot: merit(lot.plant))
        return Offer(best.plant, best.min_bid)

    def bid(self, view: View, options: BidOptions) -> Bid | Pass:
        plant = options.plant
        limit = min(plant.number + (PREMIUM // 3 if plant.fuels else PREMIUM), options.max_bid)
        if options.min_bid > limit or not wanted(view, plant):
            return Pass()
        return Bid((options.min_bid + limit + 1) // 2)  # Halfway there keeps an auction short.

    def scrap(self, view: View, options: ScrapOptions) -> Scrap:
        return min(options.choices, key=lambda choice: merit(view.rules.plant(choice.plant)))

    def buy(self, view: View, options: BuyOptions) -> Buy:
        return cheapest_fuel(view, options)

    def build(self, view: View, options: BuildOptions) -> Build:
        last_plants = view.step == 3 and not view.deck.size
        goal = view.rules.end_cities if last_plants else view.me.capacity
        return cheapest_cities(view, options, goal - len(view.me.cities))


def merit(plant: Plant) -> float:
    """A plant's output, as a green bot sees it."""
    return plant.powers + (-TOKEN_PENALTY * plant.burns if plant.fuels else FUEL_FREE_BONUS)


def wanted(view: View, plant: Plant) -> bool:
    """A clear improvement: ahead of need if it is fuel-free, else only once output runs short."""
    me = view.me
    if len(me.plants) >= view.rules.plant_limit:
        weakest = min(me.plants, key=merit)
        if plant.powers <= weakest.powers or merit(plant) < merit(weakest) + 1.5:
            return False
    return me.capacity <= len(me.cities) + (0 if plant.fuels else 3)


if __name__ == "__main__":
    serve(Green)
