"""The rulebooks' worked examples, with their figures."""

import pytest

from powergrid import Build, Buy, Fuel, Offer, Pass, Phase, Power, Tokens
from tests.engine.positions import (
    DELUXE,
    NORTH_AMERICA,
    cities,
    cost,
    opening,
    play,
    player,
    position,
    refusal,
)

A, B = 0, 1


def ruhr(seat, step, money=50):
    a = player(4, money=money, cities=["essen", "muenster"])
    b = player(5, cities=["duesseldorf"])
    c = player(6, cities=["koeln"])
    return position(Phase.BUILDING, a, b, c, step=step, waiting=(seat, 2))


@pytest.mark.parametrize(
    ("step", "seat", "city", "price"),
    [
        (1, A, "duisburg", 10),
        (1, A, "dortmund", 12),
        (1, A, "aachen", 21),
        (1, B, "duisburg", 12),
        (2, A, "duesseldorf", 17),
        (2, A, "koeln", 21),
    ],
)
def test_a_city_costs_its_slot_and_the_cheapest_route(step, seat, city, price):
    game = ruhr(seat, step)
    assert {site.city: site.cost for site in game.options().sites}[city] == price
    assert cost(game, Build([city])) == price


def test_two_cities_are_priced_in_the_order_given():
    assert cost(ruhr(A, step=2), Build(["duesseldorf", "koeln"])) == 36
    assert cost(ruhr(A, step=2), Build(["koeln", "duesseldorf"])) == 38


def test_aachen_is_out_of_reach_with_18():
    assert refusal(ruhr(A, step=1, money=18), Build(["aachen"])) == "Aachen costs 21; you have 18"


@pytest.mark.parametrize(("network", "income"), [(6, 73), (4, 54)])
def test_plants_7_10_and_15_burn_3_oil_and_4_coal(network, income):
    owner = player(7, 10, 15, money=0, fuel=Tokens(coal=5, oil=4), cities=cities(network))
    game = position(Phase.BUREAUCRACY, owner, player(4))
    game.apply(Power([7, 10, 15]))
    assert game.view(0).me.money == income
    assert game.view(0).me.fuel == Tokens(coal=1, oil=1)


def test_the_first_refill_of_five_players_runs_short_of_coal():
    game = opening(5)
    for seat, plant in enumerate([3, 4, 5, 6, 8]):
        play(game, Offer(plant, plant), *[Pass()] * (4 - seat))
    bought = [Tokens(oil=2), Tokens(coal=2), Tokens(coal=2), Tokens(garbage=1), Tokens(coal=6)]
    play(game, *map(Buy, bought), *[Build()] * 5)
    play(game, Power(), Power([6]), Power([5]), Power([4]), Power([3]))  # returns 4 coal

    view = game.view(0)
    assert view.round == 2
    assert view.fuel_market == Tokens(coal=18, oil=20, garbage=8, uranium=4)
    fuels = Fuel.COAL, Fuel.OIL, Fuel.GARBAGE, Fuel.URANIUM
    assert [view.rules.prices(fuel, view.fuel_market[fuel])[0] for fuel in fuels] == [3, 2, 6, 10]


def east_coast(step):
    builder = player(cities=["pittsburgh", "new-york-south"])
    rivals = player(cities=["washington"]), player(cities=["philadelphia"])
    return position(Phase.BUILDING, builder, *rivals, map=NORTH_AMERICA, step=step)


@pytest.mark.parametrize(
    ("step", "built", "price"),
    [
        (1, ["new-york-north"], 10),
        (1, ["toronto"], 21),
        (1, ["charlotte"], 29),
        (2, ["philadelphia"], 18),
        (2, ["washington"], 22),
        (2, ["philadelphia", "washington"], 38),
    ],
)
def test_building_from_pittsburgh_and_new_york(step, built, price):
    assert cost(east_coast(step), Build(built)) == price


def test_washington_must_be_passed_over_in_step_1():
    assert "Washington is full" in refusal(east_coast(step=1), Build(["washington"]))


@pytest.mark.parametrize("map", DELUXE)
class TestDeluxePlants:
    def owning(self, plant, phase, map, **holdings):
        owner = player(plant, money=99, cities=cities(6, map=map), **holdings)
        return position(phase, owner, player(), player(), map=map)

    def runs(self, plant, map, fuel):
        options = self.owning(plant, Phase.BUREAUCRACY, map, fuel=fuel).options()
        return {run.move.burn: run.powered for run in options.runs if run.move.plants}

    def test_plant_20_opens_at_20(self, map):
        game = position(Phase.AUCTION, *[player()] * 3, map=map, market=range(19, 27))
        assert {lot.plant.number: lot.min_bid for lot in game.options().lots}[20] == 20

    def test_plant_20_burns_3_coal_for_4_cities_and_stores_6(self, map):
        assert self.runs(20, map, Tokens(coal=6)) == {Tokens(coal=3): 4}
        assert self.runs(20, map, Tokens(coal=2)) == {}
        assert self.owning(20, Phase.FUEL, map).options().room == Tokens(coal=6)

    def test_plant_22_burns_any_3_gas_and_oil_for_5_cities_and_stores_6(self, map):
        mixes = [Tokens(gas=gas, oil=3 - gas) for gas in range(4)]
        assert self.runs(22, map, Tokens(gas=3, oil=3)) == dict.fromkeys(mixes, 5)
        options = self.owning(22, Phase.FUEL, map).options()
        assert options.room == Tokens(gas=6, oil=6)
        assert options.allows(Tokens(gas=2, oil=4))
        assert not options.allows(Tokens(gas=3, oil=4))

    def test_plant_36_burns_nothing_for_5_cities_and_stores_nothing(self, map):
        assert self.runs(36, map, Tokens()) == {Tokens(): 5}
        assert self.owning(36, Phase.FUEL, map).options().room == Tokens()
