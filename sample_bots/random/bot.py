"""Plays legal moves at random: the floor that any strategy should beat."""

from arena.sdk import Bot, serve
from powergrid import (
    Attach,
    AttachOptions,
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
    Place,
    PlaceOptions,
    Power,
    PowerOptions,
    Scrap,
    ScrapOptions,
    Tokens,
    TransformerOptions,
    View,
)


class RandomBot(Bot):
    def offer(self, view: View, options: OfferOptions) -> Offer | Pass:
        if options.may_pass and (not options.lots or self.random.random() < 0.5):
            return Pass()
        lot = self.random.choice(options.lots)
        return Offer(lot.plant, lot.min_bid)

    def bid(self, view: View, options: BidOptions | TransformerOptions) -> Bid | Pass:
        if options.forced or self.random.random() < 0.5:
            return Pass()
        return Bid(min(options.min_bid + self.random.randrange(3), options.max_bid))

    def scrap(self, view: View, options: ScrapOptions) -> Scrap:
        return self.random.choice(options.choices)

    def buy(self, view: View, options: BuyOptions) -> Buy:
        basket = Tokens()
        for fuel in Fuel:
            more = basket + Tokens.of(fuel, self.random.randint(0, options.room[fuel]))
            if options.allows(more):
                basket = more
        return Buy(basket)

    def build(self, view: View, options: BuildOptions) -> Build:
        money, cities = options.money, list[str]()
        for site in self.random.sample(options.sites, len(options.sites)):
            if options.empty_first and not cities and site.cost > options.sites[0].cost:
                continue
            cost = site.slot_cost + view.board.route_cost([*view.me.cities, *cities], site.city)
            if cost <= money:
                if self.random.random() < 0.25:
                    break
                money -= cost
                cities.append(site.city)
        return Build(cities[: options.max_cities])

    def power(self, view: View, options: PowerOptions) -> Power:
        return self.random.choice(options.runs).move

    bid_transformer = bid

    def attach(self, view: View, options: AttachOptions) -> Attach:
        return Attach(self.random.choice(options.plants))

    def place(self, view: View, options: PlaceOptions) -> Place:
        return Place(self.random.choice(options.cities))


if __name__ == "__main__":
    serve(RandomBot)
