"""The rulebook's worked examples, with its figures."""

import pytest

from powergrid import Build, Buy, Fuel, Offer, Pass, Phase, Power, Tokens
from tests.engine.positions import cities, cost, opening, play, player, position, refusal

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
