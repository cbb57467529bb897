"""Takes the most output it can get, fuels it for one round, and builds what it can power."""

from arena.sdk import Bot, cheapest_cities, cheapest_fuel, serve
from powergrid import Build, BuildOptions, Buy, BuyOptions, Offer, OfferOptions, Pass, View


class Greedy(Bot):
    def offer(self, view: View, options: OfferOptions) -> Offer | Pass:
        if options.may_pass and (not options.lots or view.me.capacity > len(view.me.cities) + 1):
            return Pass()
        lot = max(options.lots, key=lambda lot: lot.plant.powers)
        return Offer(lot.plant, lot.min_bid)

    def buy(self, view: View, options: BuyOptions) -> Buy:
        return cheapest_fuel(view, options)

    def build(self, view: View, options: BuildOptions) -> Build:
        return cheapest_cities(view, options, view.me.capacity - len(view.me.cities))


if __name__ == "__main__":
    serve(Greedy)
