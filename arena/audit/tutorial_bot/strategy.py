"""How the bot plays. Where there is no method here, `Bot` plays the default move."""

from arena.sdk import Bot, cheapest_cities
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
    Power,
    PowerOptions,
    Tokens,
    View,
)


class Strategy(Bot):
    def offer(self, view: View, options: OfferOptions) -> Offer | Pass:
        """Offer the highest plant that is worth its opening bid."""
        for lot in reversed(options.lots):
            if lot.min_bid <= worth(view, lot.plant):
                return Offer(lot.plant, lot.min_bid)
        return options.default

    def bid(self, view: View, options: BidOptions) -> Bid | Pass:
        """Raise by the least allowed, while the plant is worth it."""
        if options.min_bid <= min(worth(view, options.plant), options.max_bid):
            return Bid(options.min_bid)
        return Pass()

    def buy(self, view: View, options: BuyOptions) -> Buy:
        """Top up the fuel to one run of each plant, the highest first, a token at a time."""
        spare, basket = list(view.me.fuel), Tokens()
        for plant in reversed(view.me.plants):
            for _ in range(plant.burns):
                if held := [fuel for fuel in plant.fuels if spare[fuel]]:
                    spare[held[0]] -= 1
                else:
                    bigger = (basket + Tokens.of(fuel, 1) for fuel in plant.fuels)
                    basket = min(filter(options.allows, bigger), key=options.cost, default=basket)
        return Buy(basket)

    def build(self, view: View, options: BuildOptions) -> Build:
        """End the game if that wins it. Otherwise, build the cheapest cities that it can power."""
        everything = cheapest_cities(view, options)
        size = len(view.me.cities) + len(everything.cities)
        best_rival = max(rival.output for rival in view.rivals)
        if size >= view.rules.end_cities and min(size, view.me.output) > best_rival:
            return everything
        wanted = min(options.max_cities, view.me.output - len(view.me.cities))
        money, network = options.money, list(view.me.cities)
        for _ in range(wanted):
            costs = {
                site.city: site.slot_cost + view.board.route_cost(network, site.city)
                for site in options.sites
                if site.city not in network
            }
            # With no network yet, the cheapest city is an empty one, as `empty_first` asks.
            city = min(costs, key=lambda city: costs[city])
            if costs[city] > money:
                break
            money -= costs[city]
            network.append(city)
        return Build(network[len(view.me.cities) :])

    def power(self, view: View, options: PowerOptions) -> Power:
        """Earn the most: the runs come best first."""
        return options.runs[0].move


def worth(view: View, plant: Plant) -> int:
    """The most to pay for a plant: nothing if its fuel is scarce, or with capacity to spare."""
    if sum(view.fuel_market[fuel] for fuel in plant.fuels) < 4 * plant.burns:
        return 0
    return 0 if spare_capacity(view) > 0 else plant.number + plant.powers


def spare_capacity(view: View) -> int:
    """How many more cities the bot's plants could power than it has."""
    return view.me.capacity - len(view.me.cities)
