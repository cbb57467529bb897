"""Natural uses of the public types give the right answer or an error, never a wrong answer."""

import operator
from contextlib import suppress

import pytest

from powergrid import Build, Fuel, Game, Map, Tokens
from powergrid.events import PlantDrawn, Step3Drawn, StepBegan


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except TypeError:
        return TypeError


def test_events_of_different_kinds_are_not_equal():
    assert PlantDrawn(13) not in [Step3Drawn(round=13)]
    assert StepBegan(3) not in [Step3Drawn(round=3)]


def test_a_view_gives_no_way_to_change_another_game():
    private = Map.load("germany")._replace(name="Only for this test")
    board = Game.new(private, 3, seed=1).view(0).board
    city, neighbour = list(board.cities)[:2]
    price = board.routes[city][neighbour]
    with suppress(TypeError):
        board.routes[city][neighbour] = price + 1
    with suppress(TypeError):
        del board.cities[city]
    other = Game.new(private, 3, seed=1).view(0).board
    assert (city in other.cities, other.routes[city][neighbour]) == (True, price)


def test_one_coal_is_not_at_least_three_oil():
    assert outcome(operator.ge, Tokens(coal=1), Tokens(oil=3)) in (False, TypeError)


def test_twice_some_tokens_is_not_a_longer_tuple():
    assert outcome(operator.mul, 2, Tokens(coal=1)) in (Tokens(coal=2), TypeError)
    assert outcome(operator.mul, Tokens(coal=1), 2) in (Tokens(coal=2), TypeError)


def test_no_fuel_is_not_true():
    assert outcome(bool, Tokens()) in (False, TypeError)


def test_a_fuel_keeps_its_name_when_padded():
    assert f"{Fuel.COAL:<6}" == "coal  "


def test_a_build_refuses_a_set_whose_order_and_price_differ_from_run_to_run():
    with pytest.raises(TypeError):
        Build({"duesseldorf", "koeln"})
