"""Puts a price on plants, fuel and the turn order, and counts the last round out exactly.

It remembers nothing and draws no lots. Its weights were tuned by play: see docs/shipped-bots.md.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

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
    Player,
    Scrap,
    ScrapOptions,
    Tokens,
    TransformerOptions,
    View,
)

# The worth of plants, in Elektro.
INTEREST = 2.6  # the extra worth of an Elektro at the start of the game, when it buys growth
NOW = 1.02  # the weight of this round's income, which a dear plant can spoil
HORIZON = 4.2  # the rounds of profit that a plant is credited with
GROWTH = 2.8  # the cities that a network is expected to gain meanwhile
EARLY_OUTPUT = 0.3  # for each city of capacity, at the start of the game
LATE_OUTPUT = 17.4  # and at its end
LEAD = 4.4  # the capacity beyond the network that will soon be used
IDLE = 4.5  # against each city of capacity beyond that
SIZE = 0.27  # for the square of a plant's output, since a large one need not be replaced
RANK = 0.18  # against its number, which breaks ties in the turn order
PATIENCE = 7.6  # the gain that a purchase must show, to be better than waiting
FALLBACK = 1.38  # the share counted of the gain from the next best plant, when bidding
SCARCITY = 0.62  # the rounds of excess demand that are priced into a fuel
# Fuel and cities.
STOCK_MARGIN = 4.8  # how much dearer a token must be about to get, to buy it a round early
PAYBACK = 4.5  # the rounds of income that a city is credited with
EARLY_CITY = 13.0  # the worth of a city besides, at the start of the game
LATE_CITY = 19.1  # and at its end
PLACE = 1.39  # the cost of each rival that a larger network overtakes in the turn order
SAVINGS = 118.2  # the money to begin the next round with
THRIFT = 0.42  # the cost of each Elektro short of that

DASH_MARGIN = -3.6  # the money to spare that shows that a player can end the game
FINAL_CITY = 63.2  # the worth of a city powered, in what looks like the last round
LONGEST_DASH = 8  # the most cities that anyone is expected to build in one turn


class Planner(Bot):
    def offer(self, view: View, options: OfferOptions) -> Offer | Pass:
        outlook = Outlook(view)
        gains = {lot: outlook.gain(lot.plant, lot.min_bid) for lot in options.lots}
        best = max(gains, key=gains.__getitem__, default=None)
        if best is None or (options.may_pass and gains[best] <= 0):
            return options.default
        return Offer(best.plant, best.min_bid)

    def bid(self, view: View, options: BidOptions) -> Bid | Pass:
        if options.forced:
            return Pass()
        outlook = Outlook(view)
        others = [plant for plant in view.current_market if plant != options.plant]
        fallback = max([0, *(outlook.gain(plant, plant.number) for plant in others)])
        share = 1 if outlook.last_round else FALLBACK
        if outlook.gain(options.plant, options.min_bid) <= share * fallback:
            return Pass()
        leap = options.min_bid + 3  # Far from its limit, it keeps the auction short.
        keen = outlook.gain(options.plant, leap + 10) > share * fallback
        return Bid(leap if keen else options.min_bid)

    def bid_transformer(self, view: View, options: TransformerOptions) -> Bid | Pass:
        limit = min(LATE_OUTPUT, options.max_bid // 3)
        return Bid(options.min_bid) if options.min_bid <= limit else Pass()

    def scrap(self, view: View, options: ScrapOptions) -> Scrap:
        outlook = Outlook(view)

        def rest(choice: Scrap) -> float:
            kept = [plant for plant in view.me.plants if plant.number != choice.plant]
            return outlook.worth(kept, view.me.money)

        return max(options.choices, key=rest)

    def buy(self, view: View, options: BuyOptions) -> Buy:
        outlook, me = Outlook(view), view.me
        plans = []
        for plants in subsets(me.plants):
            basket = cheapest_fuel(view, options, plants).fuel
            cost = options.cost(basket)
            output = me._replace(fuel=me.fuel + basket).output
            powered = min(output, outlook.reach(me, me.money - cost))
            reward = view.rules.income(powered) + FINAL_CITY * powered * outlook.last_round
            plans.append((reward - cost, powered, basket))
        _, powered, basket = max(plans, key=lambda plan: plan[:2])
        if outlook.last_round:
            return Buy(basket)
        building = outlook.ladder(me)[: max(0, powered - len(me.cities))]
        return Buy(outlook.stock_up(options, basket, me.money - max(building, default=0)))

    def build(self, view: View, options: BuildOptions) -> Build:
        outlook, me, end = Outlook(view), view.me, view.rules.end_cities
        cities = cheapest_cities(view, options).cities
        size, output, costs = len(me.cities), me.output, [0, *outlook.ladder(me)]
        costs = costs[: len(cities) + 1]
        if view.round >= view.rules.round_limit or outlook.largest >= end:
            return Build(cities[: max(0, output - size)])  # Money breaks ties, so keep the rest.
        if size + len(cities) >= end:
            count = min(len(cities), max(end, output) - size)
            score = min(output, size + count), me.money - costs[min(count, len(costs) - 1)]
            if score > outlook.score_to_beat() or (view.step == 3 and not view.market):
                return Build(cities[:count])
            costs = costs[: end - size]  # To end the game now would be to lose it.

        def merit(count: int) -> float:
            grown = size + count
            overtaken = sum(len(rival.cities) < grown for rival in view.rivals)
            income = view.rules.income(min(output, grown))
            if outlook.last_round:
                return FINAL_CITY * min(output, grown) - costs[count]
            shortfall = max(0, SAVINGS + costs[count] - me.money - income)
            land = (EARLY_CITY + (LATE_CITY - EARLY_CITY) * outlook.progress) * grown
            return PAYBACK * income + land - costs[count] - THRIFT * shortfall - PLACE * overtaken

        if view.step == 3 and not view.deck.size:  # No more plants are coming.
            return Build(cities[: len(costs) - 1])
        return Build(cities[: max(range(len(costs)), key=merit)])


class Outlook:
    """What one position says about the prices to come, and about when the game will end."""

    def __init__(self, view: View) -> None:
        self.view, rules = view, view.rules
        self.largest = max(len(player.cities) for player in view.players)
        self.progress = min(1, self.largest / rules.end_cities)
        self.demand = [0.0] * len(Fuel)
        for player in view.players:
            for plant in player.plants:
                for fuel in plant.fuels:
                    self.demand[fuel] += plant.burns / len(plant.fuels)
        self.prices = [self.price(fuel, SCARCITY) for fuel in Fuel]
        self._ladders: dict[tuple[str, ...], list[int]] = {}
        self.last_round = view.round >= rules.round_limit or any(map(self.can_end, view.players))

    def price(self, fuel: Fuel, rounds: float) -> int:
        """What a token will cost in the middle of the buying, this many rounds from now."""
        rules, demand = self.view.rules, self.demand[fuel]
        slots, refill = rules.fuel_prices[fuel], rules.refills[self.view.step - 1][fuel]
        left = round(self.view.fuel_market[fuel] + rounds * (refill - demand) - demand / 2)
        return slots[-min(left, len(slots))] if left > 0 and slots else max(slots, default=0) + 3

    def running_cost(self, plant: Plant) -> int:
        return plant.burns * min(map(self.prices.__getitem__, plant.fuels), default=0)

    def ladder(self, player: Player) -> list[int]:
        """What this player would pay in all for one more city, for two more, and so on."""
        if player.cities not in self._ladders:
            self._ladders[player.cities] = list(building_costs(self.view, player.cities))
        return self._ladders[player.cities]

    def reach(self, player: Player, money: int) -> int:
        """The size of network that this money would give the player."""
        return len(player.cities) + bisect_right(self.ladder(player), money)

    def fuel_bill(self, player: Player, plants: Sequence[Plant]) -> int:
        """About what it would cost the player to top up the fuel for one run of these plants."""
        held, bill = list(player.fuel), 0
        for plant in plants:
            wanted = plant.burns
            for fuel in plant.fuels:
                used = min(wanted, held[fuel])
                held[fuel] -= used
                wanted -= used
            bill += wanted * min(map(self.prices.__getitem__, plant.fuels), default=0)
        return bill

    def can_end(self, player: Player) -> bool:
        """Whether this player has the money to end the game now, and the plants to want to."""
        end = self.view.rules.end_cities
        if len(player.cities) + min(LONGEST_DASH, player.money // 15) < end:
            return False
        ready = player.capacity >= min(end, max(p.capacity for p in self.view.players)) - 1
        money = player.money - self.fuel_bill(player, player.plants) - round(DASH_MARGIN)
        return ready and self.reach(player, money) >= end

    def score_to_beat(self) -> tuple[int, int]:
        """The most cities powered, and then money, that a rival can have after this building."""
        scores = []
        for seat, rival in enumerate(self.view.players):
            if seat != self.view.seat:
                size = len(rival.cities)
                reach = self.reach(rival, rival.money) if seat in self.view.waiting else size
                powered = min(rival.output, reach)
                spent = self.ladder(rival)[powered - size - 1] if powered > size else 0
                scores.append((powered, rival.money - spent))
        return max(scores)

    def worth(self, plants: Sequence[Plant], money: int) -> float:
        """The value of owning these plants and this money."""
        me, rules = self.view.me, self.view.rules
        capacity = sum(plant.powers for plant in plants)
        spare = money - self.fuel_bill(me, plants)
        powered_now = min(capacity, self.reach(me, spare))
        if self.last_round:
            return FINAL_CITY * powered_now + spare
        cities, powered, profit = len(me.cities) + GROWTH, 0.0, 0.0
        for plant in sorted(plants, key=lambda plant: self.running_cost(plant) / plant.powers):
            used = min(plant.powers, cities - powered)
            margin = rules.income(int(powered) + 2) - rules.income(int(powered) + 1)
            profit += max(0, used * margin - self.running_cost(plant))
            powered += used
        output = EARLY_OUTPUT + (LATE_OUTPUT - EARLY_OUTPUT) * self.progress
        return (
            money * (1 + INTEREST * (1 - self.progress))
            + NOW * rules.income(powered_now)
            + HORIZON * profit
            + output * min(capacity, rules.end_cities + 1)
            - IDLE * max(0, capacity - len(me.cities) - LEAD)
            + SIZE * sum(plant.powers**2 for plant in plants)
            - RANK * max((plant.number for plant in plants), default=0)
        )

    def gain(self, plant: Plant, price: int) -> float:
        """How much better it is to buy this plant at this price than to buy none."""
        me = self.view.me
        if price > me.money:
            return float("-inf")
        kept = list(me.plants)
        if len(kept) >= self.view.rules.plant_limit:
            kept.remove(min(kept, key=lambda own: (own.powers, -self.running_cost(own))))
        gain = self.worth([*kept, plant], me.money - price) - self.worth(me.plants, me.money)
        return gain if self.last_round else gain - PATIENCE * (self.view.round > 1)

    def stock_up(self, options: BuyOptions, basket: Tokens, budget: int) -> Tokens:
        """Add the tokens for next round that are cheaper now than they will be then."""
        view = self.view
        for fuel in Fuel:
            later = self.price(fuel, 1)
            for price in options.prices[fuel][basket[fuel] :][: options.room[fuel]]:
                more = basket + Tokens.of(fuel, 1)
                if price + STOCK_MARGIN > later or not options.allows(more):
                    break
                if options.cost(more) > budget or view.round == 1:
                    break
                basket = more
        return basket


def building_costs(view: View, network: tuple[str, ...]) -> Iterator[int]:
    """The running total for adding the cheapest open city to a network, again and again."""
    routes, slot_costs = view.board.routes, view.rules.slot_costs
    houses = Counter(view.trust.cities if view.trust else ())
    houses.update(city for player in view.players for city in player.cities)
    slots = {
        city: slot_costs[houses[city]]
        for city in view.board.cities
        if houses[city] < view.step and city not in network
    }
    costs = {city: slot + view.board.route_cost(network, city) for city, slot in slots.items()}
    total = 0
    for count in range(min(LONGEST_DASH, len(slots))):
        city = min(costs, key=costs.__getitem__)
        total += costs.pop(city)
        yield total
        for other, cost in costs.items():
            from_here = slots[other] + routes[city][other]
            if from_here < cost or not (network or count):
                costs[other] = from_here


def subsets(plants: Sequence[Plant]) -> Iterator[tuple[Plant, ...]]:
    """Each choice of plants to run. Those that burn nothing are in all of them."""
    burners = [plant for plant in plants if plant.fuels]
    for count in range(len(burners), -1, -1):
        yield from combinations(burners, count)


if __name__ == "__main__":
    serve(Planner)
