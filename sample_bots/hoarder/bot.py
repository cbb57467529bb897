"""Burns what its rivals burn, and fills its stores with it, so that they pay more or go short."""

from arena.sdk import Bot, cheapest_cities, cheapest_fuel, serve
from powergrid import (
    Bid,
    BidOptions,
    Build,
    BuildOptions,
    Buy,
    BuyOptions,
    Fuel,
    Offer,
    OfferOptions,
    Pass,
    Plant,
    Tokens,
    View,
)

SHARE = 0.25  # how much of its spare money may go on spare tokens
PRICE_CAP = 4  # the most to pay for a spare token, unless the rivals would then run out


class Hoarder(Bot):
    def offer(self, view: View, options: OfferOptions) -> Offer | Pass:
        best = max(options.lots, key=lambda lot: appeal(view, lot.plant), default=None)
        if best is None or appeal(view, best.plant) == 0:
            return options.default
        return Offer(best.plant, best.min_bid)

    def bid(self, view: View, options: BidOptions) -> Bid | Pass:
        amount = options.plant.number + int(2 * appeal(view, options.plant))
        return Bid(amount) if options.min_bid <= amount <= options.max_bid else Pass()

    def buy(self, view: View, options: BuyOptions) -> Buy:
        """This round's fuel, then spare tokens, starting with the fuel that rivals need most."""
        basket = cheapest_fuel(view, options).fuel
        own_needs = options.cost(basket)
        budget = own_needs + SHARE * (options.money - own_needs)
        for fuel in sorted(Fuel, key=lambda fuel: -rival_demand(view, fuel)):
            demand = rival_demand(view, fuel)
            while demand and options.allows(more := basket + Tokens.of(fuel, 1)):
                cheap = options.prices[fuel][basket[fuel]] <= PRICE_CAP
                corners = view.fuel_market[fuel] - more[fuel] < demand
                if options.cost(more) > budget or not (cheap or corners):
                    break
                basket = more
        return Buy(basket)

    def build(self, view: View, options: BuildOptions) -> Build:
        more_plants = view.step < 3 or view.deck.size > 0
        count = view.me.capacity - len(view.me.cities) if more_plants else None
        return cheapest_cities(view, options, count)


def rival_demand(view: View, fuel: Fuel) -> int:
    """How much of this fuel the rivals can burn in a round."""
    plants = (plant for rival in view.rivals for plant in rival.plants)
    return sum(plant.burns for plant in plants if fuel in plant.fuels)


def appeal(view: View, plant: Plant) -> float:
    """The output that a plant adds, and a bonus if it stores a fuel that rivals need; or 0."""
    me = view.me
    scrapped = me.plants[0].powers if len(me.plants) >= view.rules.plant_limit else 0
    if plant.powers <= scrapped or me.capacity > len(me.cities):
        return 0
    contested = any(rival_demand(view, fuel) for fuel in plant.fuels)
    return plant.powers - scrapped + 0.5 * contested


if __name__ == "__main__":
    serve(Hoarder)
