"""The rules of thumb that play every seat in a playout, at a few microseconds a move."""

from arena.sdk import Bot, cheapest_cities, cheapest_fuel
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

# Tuned by play. Of a pair, the second is added as the game goes on.
LEAD, LATE_LEAD = 1.32, -3.6  # the capacity that is wanted beyond the network
WEALTH_LEAD = 0.035  # and more of it for each Elektro in hand
NEEDED, LATE_NEEDED = 31.9, 32.5  # Elektro for each city of that capacity
SPARE, LATE_SPARE = 8.1, 23.6  # and for each city beyond it
SIZE, LATE_SIZE = -0.27, 0.67  # for the square of its output, as a large plant lasts
FUEL, LATE_FUEL = 5.2, -0.5  # against each Elektro of fuel that it adds to a round
PATIENCE, LATE_PATIENCE = 26.7, 11.7  # against buying at all
CITY = 32.2  # the money that it takes to build and power one more city near the end
RAISE, LATE_RAISE = 0.136, -0.106  # the share of a plant's surplus that may be bid away
REACH, WEALTH_REACH = 0.26, 0.04  # the cities beyond the network that are worth fuelling
SAVINGS, LATE_SAVINGS = 116.6, 75.7  # what is kept back when building cities without power


class Policy(Bot):
    def __init__(self, boldness: float = 1.0) -> None:
        self.boldness = boldness
        """Scales how far above a plant's number it will bid."""

    def offer(self, view: View, options: OfferOptions) -> Offer | Pass:
        if not options.lots:
            return options.default
        progress = largest_network(view) / view.rules.end_cities
        worths = appraise(view, [lot.plant for lot in options.lots], progress)
        gains = [worth - lot.min_bid for worth, lot in zip(worths, options.lots, strict=True)]
        best = max(gains)
        if best <= 0 and options.may_pass:
            return Pass()
        lot = options.lots[gains.index(best)]
        return Offer(lot.plant, lot.min_bid)

    def bid(self, view: View, options: BidOptions) -> Bid | Pass:
        number, progress = options.plant.number, largest_network(view) / view.rules.end_cities
        (worth,) = appraise(view, [options.plant], progress)
        share = self.boldness * (RAISE + LATE_RAISE * progress)
        limit = min(number + share * (worth - number), worth, options.max_bid)
        if limit < options.min_bid:
            return Pass()
        return Bid(options.min_bid + int(limit - options.min_bid) // 2)  # Leaps save time.

    def scrap(self, view: View, options: ScrapOptions) -> Scrap:
        return min(options.choices, key=lambda choice: view.rules.plant(choice.plant).powers)

    def buy(self, view: View, options: BuyOptions) -> Buy:
        me = view.me
        surplus = me.capacity - len(me.cities) - REACH - WEALTH_REACH * me.money
        plants = []
        for plant in me.plants:
            if plant.fuels and plant.powers <= surplus:
                surplus -= plant.powers
            else:
                plants.append(plant)
        return cheapest_fuel(view, options, plants)

    def build(self, view: View, options: BuildOptions) -> Build:
        me, end = view.me, view.rules.end_cities
        size, output, largest = len(me.cities), me.output, largest_network(view)
        if largest >= end:
            return cheapest_cities(view, options, output - size)
        if size + me.money // 15 >= end:
            dash = cheapest_cities(view, options, max(end, output) - size)
            if size + len(dash.cities) >= end and leads(view, output):
                return dash
        if view.step == 3 and not view.market:  # No more plants are coming.
            return cheapest_cities(view, options)
        most = end - 1 - size
        powered = cheapest_cities(view, options, min(most, output - size))
        budget = me.money - SAVINGS - LATE_SAVINGS * largest / end
        if size + len(powered.cities) < output or budget < 10:
            return powered
        ahead = cheapest_cities(view, options, most, budget=budget)
        return ahead if len(ahead.cities) > len(powered.cities) else powered


def appraise(view: View, plants: list[Plant], progress: float) -> list[float]:
    """What each of these plants is worth to the player, in Elektro."""
    me, end = view.me, view.rules.end_cities
    size, capacity = len(me.cities), me.capacity
    wanted = max(0, size + LEAD + LATE_LEAD * progress + WEALTH_LEAD * me.money - capacity)
    needed, spare = NEEDED + LATE_NEEDED * progress, SPARE + LATE_SPARE * progress
    fuel, bulk = FUEL + LATE_FUEL * progress, SIZE + LATE_SIZE * progress
    base, lost = -PATIENCE - LATE_PATIENCE * progress, 0
    if len(me.plants) >= view.rules.plant_limit:
        weakest = min(me.plants[:2], key=lambda plant: plant.powers)
        base, lost = base + fuel * running_cost(view, weakest), weakest.powers
    closing = end * (1 - progress) < 2.5
    worths = []
    for plant in plants:
        usable = size + (me.money - plant.number) / CITY if closing else end + 1
        gain = min(plant.powers - lost, usable - capacity)
        if gain <= 0:
            worths.append(0.0)
            continue
        output = needed * gain if gain < wanted else needed * wanted + spare * (gain - wanted)
        worths.append(base + output + bulk * plant.powers**2 - fuel * running_cost(view, plant))
    return worths


def running_cost(view: View, plant: Plant) -> int:
    """About what one run costs, if rivals buy a few tokens first."""
    cheapest = 20
    for fuel in plant.fuels:
        left = view.fuel_market[fuel] - plant.burns
        if left > 0 and (price := view.rules.fuel_prices[fuel][-left]) < cheapest:
            cheapest = price
    return plant.burns * cheapest


def leads(view: View, output: int) -> bool:
    """Whether no rival looks able to power more than this by the end of the building."""
    for seat, rival in enumerate(view.players):
        reach = len(rival.cities) + (rival.money // 25 if seat in view.waiting else 0)
        if seat != view.seat and min(rival.output, reach) > output:
            return False
    return True


def largest_network(view: View) -> int:
    return max([len(player.cities) for player in view.players])
