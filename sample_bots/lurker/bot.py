"""Stays behind in the turn order, where fuel and cities come first, then dashes for the end."""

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

STRIKING_DISTANCE = 4  # how many cities a player with savings can build in one turn


class Lurker(Bot):
    def offer(self, view: View, options: OfferOptions) -> Offer | Pass:
        for lot in sorted(options.lots, key=lambda lot: -lot.plant.powers):
            if fits_plan(view, lot.plant):
                return Offer(lot.plant, lot.min_bid)
        return options.default

    def bid(self, view: View, options: BidOptions) -> Bid | Pass:
        plant = options.plant
        big_enough_to_keep = plant.powers >= view.rules.end_cities // view.rules.plant_limit
        limit = min(plant.number + 2 * plant.powers, options.max_bid)
        if big_enough_to_keep and fits_plan(view, plant) and options.min_bid <= limit:
            return Bid(min(options.min_bid + 3, limit))
        return Pass()

    def buy(self, view: View, options: BuyOptions) -> Buy:
        return cheapest_fuel(view, options)

    def build(self, view: View, options: BuildOptions) -> Build:
        dash = cheapest_cities(view, options)
        if time_to_dash(view, len(view.me.cities) + len(dash.cities)):
            return dash
        goal = view.me.capacity
        networks = [len(rival.cities) for rival in view.rivals]
        if max(networks) <= view.rules.end_cities - STRIKING_DISTANCE:
            pace = max(1, view.round - 1)  # Without it, a table of lurkers would never move.
            goal = min(goal, max(min(networks) - 1, pace))
        return cheapest_cities(view, options, goal - len(view.me.cities))


def time_to_dash(view: View, reach: int) -> bool:
    """Whether to spend everything, which would make a network of `reach` cities."""
    end = view.rules.end_cities
    if any(len(rival.cities) >= end for rival in view.rivals):
        return True  # This is the last round.
    if not view.market:
        return True  # There are no plants left to wait for.
    return reach >= end and all(view.me.output > rival.output for rival in view.rivals)


def fits_plan(view: View, plant: Plant) -> bool:
    """Whether this plant helps to have the output ready for the dash."""
    me = view.me
    spare = min(len(me.cities), STRIKING_DISTANCE)  # A small network cannot pay for idle plants.
    if me.capacity >= view.rules.end_cities or me.capacity > len(me.cities) + spare:
        return False
    return len(me.plants) < view.rules.plant_limit or plant.powers >= me.plants[0].powers + 2


if __name__ == "__main__":
    serve(Lurker)
