"""The position just after a turn, before any card is drawn or the phase moves on."""

from collections.abc import Sequence

from expansion import houses
from fuelling import stored
from powergrid import Phase, Plant, Player, Scrap, Tokens, View


def after_turn(view: View, seat: int, player: Player) -> View:
    """This seat has finished the phase as `player`."""
    return view._replace(
        players=(*view.players[:seat], player, *view.players[seat + 1 :]),
        waiting=tuple([other for other in view.waiting if other != seat]),
    )


def after_sale(view: View, seat: int, plant: Plant, price: int) -> View:
    """This seat has bought a plant, and scrapped its weakest if it had to."""
    buyer = view.players[seat]
    plants = list(buyer.plants)
    if len(plants) >= view.rules.plant_limit:
        plants.remove(min(plants, key=lambda old: (old.powers, -old.burns)))
    plants = sorted([*plants, plant])
    buyer = Player(buyer.money - price, tuple(plants), stored(plants, buyer.fuel), buyer.cities)
    market = tuple([other for other in view.market if other != plant])
    return after_turn(view, seat, buyer)._replace(market=market)


def after_scrap(view: View, scrap: Scrap) -> View:
    plants = tuple([plant for plant in view.me.plants if plant.number != scrap.plant])
    fuel = stored(plants, view.me.fuel) if scrap.keep is None else scrap.keep
    return after_turn(view, view.seat, view.me._replace(plants=plants, fuel=fuel))


def after_transformer(view: View, price: int | None = None) -> View:
    """The player's highest plant has the transformer station, if a price is given."""
    me = view.me
    if price is not None:
        stronger = me.plants[-1]._replace(powers=me.plants[-1].powers + 1)
        me = me._replace(money=me.money - price, plants=(*me.plants[:-1], stronger))
    phase = Phase.BUILDING if view.phase is Phase.BUILDING else Phase.AUCTION
    return after_turn(view._replace(phase=phase), view.seat, me)


def after_buying(view: View, basket: Tokens, cost: int) -> View:
    me = view.me._replace(money=view.me.money - cost, fuel=view.me.fuel + basket)
    return after_turn(view, view.seat, me)._replace(fuel_market=view.fuel_market - basket)


def after_building(view: View, cities: Sequence[str], cost: int) -> View:
    me = view.me._replace(money=view.me.money - cost, cities=(*view.me.cities, *cities))
    if trust := view.trust:
        taken = houses(view)
        followed = [city for city in cities if city not in taken][: trust.reserve]
        view = view._replace(trust=trust._replace(cities=(*trust.cities, *followed)))
    return after_turn(view, view.seat, me)
