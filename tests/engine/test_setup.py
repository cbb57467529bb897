"""Dealing a game, and refusing a setup that the rules could not deal."""

from itertools import combinations

import pytest

from powergrid import MAPS, PLAYER_COUNTS, Game, Map, Setup, Tokens
from tests.engine.positions import numbers

GOOD = Setup.deal("germany", 3, seed=1)


def connected(game_map, regions):
    in_play = {city.id for city in game_map.cities if city.region in regions}
    reached = {min(in_play)}
    for _ in in_play:
        for link in game_map.links:
            if {link.a, link.b} <= in_play and {link.a, link.b} & reached:
                reached |= {link.a, link.b}
    return reached == in_play


@pytest.mark.parametrize(
    ("players", "regions", "removed", "limit", "step2", "end"),
    [
        (2, 3, 8, 4, 10, 21),
        (3, 3, 8, 3, 7, 17),
        (4, 4, 4, 3, 7, 17),
        (5, 5, 0, 3, 7, 15),
        (6, 5, 0, 3, 6, 14),
    ],
)
def test_the_opening_position(players, regions, removed, limit, step2, end):
    view = Game.new("usa", players, seed=1).view(0)
    rules = view.rules
    assert (rules.plant_limit, rules.step2_cities, rules.end_cities) == (limit, step2, end)
    assert (len(view.board.regions), len(view.board.cities)) == (regions, 7 * regions)
    assert numbers(view.market) == list(range(3, 11))
    assert (view.deck.top, view.deck.size, len(view.deck.unseen)) == (13, 34 - removed, 34)
    holdings = [(one.money, one.plants, one.fuel, one.cities) for one in view.players]
    assert holdings == [(50, (), Tokens(), ())] * players


@pytest.mark.parametrize("map_id", MAPS)
@pytest.mark.parametrize(("players", "count"), [(2, 3), (3, 3), (4, 4), (5, 5), (6, 5)])
def test_the_regions_drawn_or_accepted_are_exactly_the_connected_ones(map_id, players, count):
    game_map = Map.load(map_id)
    choices = set(combinations(game_map.regions, count))
    good = {regions for regions in choices if connected(game_map, regions)}
    assert {Setup.deal(map_id, players, seed).regions for seed in range(150)} == good
    for regions in choices:
        setup = Setup.deal(map_id, players, seed=1, regions=reversed(regions))
        if regions in good:
            assert Game(setup).view(0).board.regions == regions
        else:
            with pytest.raises(ValueError, match="are not connected by links"):
                Game(setup)


@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_a_seed_fixes_the_deal_and_other_seeds_change_it(players):
    deals = [Setup.deal("usa", players, seed) for seed in range(60)]
    assert deals[7] == Setup.deal(Map.load("USA"), players, seed=7)
    assert len({deal.deck for deal in deals}) == len({deal.shuffle for deal in deals}) == 60
    assert {deal.order[0] for deal in deals} == set(range(players))


def test_giving_the_regions_leaves_the_rest_of_the_deal_alone():
    regions = ("north-east", "north-west", "west")
    assert regions != GOOD.regions
    assert Setup.deal("germany", 3, seed=1, regions=regions) == GOOD._replace(regions=regions)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"order": (0,)}, "for 2 to 6 players, not 1"),
        ({"order": tuple(range(7))}, "for 2 to 6 players, not 7"),
        ({"order": (0, 1, 1)}, "must hold seats 0 to 2 once each"),
        ({"order": (1, 2, 3)}, "must hold seats 0 to 2 once each"),
        ({"regions": ("west", "east")}, "3 players use 3 regions, not 2"),
        ({"regions": ("west", "east", "west")}, "'west' is in the regions twice"),
        ({"regions": ("west", "east", "ruhr")}, "The regions cannot hold 'ruhr'"),
        ({"regions": ("west", "north-west", "south")}, "west, north-west, south are not connected"),
        ({"deck": ()}, "has 26 plants, not 0"),
        ({"deck": GOOD.deck[:-1]}, "has 26 plants, not 25"),
        ({"deck": (*GOOD.deck[:-1], 13)}, "13 is in the deck twice"),
        ({"deck": (*GOOD.deck[:-1], 10)}, "The deck cannot hold 10"),
        ({"deck": (*GOOD.deck[:-1], 41)}, "The deck cannot hold 41"),
        ({"deck": GOOD.deck[::-1]}, f"starts with plant 13, not {GOOD.deck[-1]}"),
        ({"shuffle": (41,)}, "The shuffle cannot hold 41"),
        ({"shuffle": (50, 50)}, "50 is in the shuffle twice"),
        ({"round_limit": 0}, "at least 1, not 0"),
        ({"map": GOOD.map._replace(rules="house")}, "There are no rules 'house'"),
    ],
)
def test_a_setup_that_the_rules_could_not_deal_is_refused(change, message):
    with pytest.raises(ValueError, match=message):
        Game(GOOD._replace(**change))


@pytest.mark.parametrize(
    ("game_map", "players", "message"),
    [
        ("atlantis", 3, "There is no map 'atlantis'; the maps are germany, usa"),
        ("usa", 1, "for 2 to 6 players, not 1"),
        ("usa", 7, "for 2 to 6 players, not 7"),
        (GOOD.map._replace(links=()), 3, "Germany has no 3 connected regions"),
    ],
)
def test_a_game_that_cannot_be_dealt_is_refused(game_map, players, message):
    with pytest.raises(ValueError, match=message):
        Game.new(game_map, players, seed=1)


@pytest.mark.parametrize("map_id", MAPS)
def test_a_map_survives_as_plain_data_of_a_known_format(map_id):
    data = Map.load(map_id).to_dict()
    assert Map.from_dict(data) == Map.load(map_id)
    with pytest.raises(ValueError, match="has format 2; this release reads 1"):
        Map.from_dict(data | {"format": 2})
