"""What an author tries first: fuel by name, the price of a build, and the map's id."""

import pickle
from random import Random

import pytest

from powergrid import (
    MAPS,
    Build,
    BuildOptions,
    Buy,
    Fuel,
    Game,
    IllegalMoveError,
    Map,
    Place,
    Power,
    Scrap,
    Tokens,
    options_from_dict,
    to_dict,
)
from tests.engine.random_play import recorded


def test_fuel_may_be_given_by_name():
    two = Tokens(coal=2)
    assert Buy({"coal": 2}) == Buy({Fuel.COAL: 2}) == Buy({"Coal": 2, "oil": 0}) == Buy(two)
    assert (Scrap(4, {"coal": 2}), Power([4], {"coal": 2})) == (Scrap(4, two), Power([4], two))
    assert Tokens.of("coal", 2) == Tokens() + {"coal": 2} == Tokens(coal=3) - {"coal": 1} == two
    assert (two["coal"], two["oil"], two[Fuel.COAL], two[:2]) == (2, 0, 2, (2, 0))
    assert two.covers({"coal": 1})
    assert not two.covers({"oil": 1})


def test_prices_may_be_looked_up_by_name():
    game = Game.new("germany", 3, seed=1)
    while game.view(0).phase != "fuel":
        game.apply(game.options().default)
    view, options = game.view(game.seat), game.options()
    for each in options, options_from_dict(to_dict(options), view):
        assert each.prices["oil"] == each.prices[Fuel.OIL] == view.rules.prices("oil", 18)
        assert (each.cost({"oil": 4}), each.allows({"uranium": 1})) == (13, False)
    assert view.rules.fuel_prices["uranium"][-1] == 16


@pytest.mark.parametrize(
    "attempt", [lambda: Buy({"cole": 2}), lambda: Tokens()["cole"], lambda: Tokens.of("cole", 1)]
)
def test_an_unknown_fuel_lists_the_fuels(attempt):
    with pytest.raises(ValueError, match="no fuel 'cole'; the fuels are coal, oil, gas"):
        attempt()


@pytest.mark.parametrize(
    ("attempt", "example"),
    [
        (lambda: Buy(2), r"Tokens\(coal=2\)"),
        (lambda: Power([3], [2]), r"Tokens\(coal=2\)"),
        (lambda: Tokens() + 2, r"Tokens\(coal=2\)"),
        (lambda: Power(3), r"\[3\]"),
        (lambda: Scrap("3"), "lot.plant"),
        (lambda: Place(["paris"]), "'paris'"),
    ],
)
def test_a_wrong_type_gets_an_example_in_both_builds(attempt, example):
    with pytest.raises(TypeError, match=f"such as {example}"):
        attempt()


@pytest.mark.parametrize(
    "table",
    [
        ("germany", 6, "idle"),
        ("usa", 3, "eager", ("first-game",)),
        ("europe", 2, "eager"),
        ("north-america", 4, "frugal"),
    ],
)
def test_build_options_price_and_allow_just_what_the_rules_do(table):
    random, verdicts = Random(1), set()
    for game, turn in recorded(table).replay():
        if not isinstance(options := game.options(), BuildOptions):
            continue
        cheap, anywhere = [site.city for site in options.sites[:5]], [*turn.view.board.cities, "x"]
        copies = pickle.loads(pickle.dumps(options)), options_from_dict(to_dict(options), turn.view)
        for each in (options, options._replace(), *copies) * 2:
            cities = random.choices(
                random.choice([cheap or anywhere, anywhere]), k=random.randrange(4)
            )
            try:
                cost = -game.copy().apply(Build(cities))[0].elektro
            except IllegalMoveError:
                assert not each.allows(cities)
            else:
                assert (each.allows(cities), each.cost(cities)) == (True, cost)
            verdicts.add((len(cities) > 1, each.allows(cities)))
    assert len(verdicts) == 4


def test_build_options_still_equal_ones_made_from_their_fields():
    options = next(
        game.options()
        for game, turn in recorded(("germany", 6, "idle")).replay()
        if turn.view.phase == "building"
    )
    assert options == BuildOptions(**options._asdict())
    with pytest.raises(IllegalMoveError, match="listed twice"):
        options.cost([options.sites[0].city] * 2)


def test_a_board_has_the_id_of_its_map():
    assert [Game.new(name, 3, seed=1).view(0).board.map_id for name in MAPS] == list(MAPS)
    own = Map.load("usa")._replace(name="Tom & Jerry's Isle")
    assert Game.new(own, 3, seed=1).view(0).board.map_id == "tom-jerry-s-isle"
