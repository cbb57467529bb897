"""Who may sit where: owners, gauntlets and fillers."""

from itertools import combinations

import pytest

from arena.schedule import Schedule, empty_seats, filler_names
from tests.schedule.schedules import (
    FILLERS,
    assert_sound,
    field,
    formats,
    games_of,
    meetings_of,
    places_of,
    random_league,
    rotation,
    spread,
)


@pytest.mark.parametrize("gauntlet", [False, True])
@pytest.mark.parametrize("seed", range(15))
def test_a_budget_is_met_with_owners_kept_apart(seed, gauntlet):
    league = random_league(seed, owners=2, gauntlet=gauntlet, budget=200) | {"rotate": "auto"}
    schedule = Schedule(**league)
    assert_sound(schedule, league)
    assert schedule.total == league["budget"]


def test_a_class_with_two_bots_each_plays_equal_games():
    owners = field(30, {bot: f"student {bot // 2}" for bot in range(30)})
    league = {"owners": owners, "formats": formats([4]), "budget": 300, "rotate": "never"}
    tables = assert_sound(Schedule(**league), league)
    assert set(games_of(owners, tables).values()) == {40}


def test_an_owner_of_most_bots_has_one_at_every_table():
    owners = field(10, dict.fromkeys(range(6), "ann"))
    games = games_of(owners, Schedule(owners, formats([3]), 24, "never"))
    assert list(games.values()) == [4] * 6 + [12] * 4


@pytest.mark.parametrize("owned", [2, 3, 6])
@pytest.mark.parametrize("challengers", [(), ("b00", "b08")])
def test_a_round_robin_is_every_table_that_is_allowed(owned, challengers):
    owners = field(9, dict.fromkeys(range(owned), "ann"))
    schedule = Schedule(owners, formats([3]), None, "auto", challengers=challengers)
    allowed = [
        bots
        for bots in combinations(owners, 3)
        if [owners[bot] for bot in bots].count("ann") <= 1
        and len(set(bots) & set(challengers)) == bool(challengers)
    ]
    assert sorted(tuple(sorted(table.bots)) for table in schedule) == allowed
    assert schedule.total == 3 * len(allowed)


@pytest.mark.parametrize("seed", range(15))
def test_a_gauntlet_is_level_on_both_sides(seed):
    league = random_league(seed, gauntlet=True, budget=200)
    schedule = Schedule(**league)
    tables = assert_sound(schedule, league)
    for side in (league["challengers"], league["owners"].keys() - league["challengers"]):
        assert spread(games_of(side, tables)) <= rotation(schedule)


def test_each_challenger_meets_the_whole_field():
    challengers = ["b00", "b01"]
    schedule = Schedule(field(32), formats([4]), 200, "never", challengers=challengers)
    met = meetings_of(field(32), schedule)
    assert {met[one, other] for one in challengers for other in list(field(32))[2:]} <= {9, 10, 11}


def test_fillers_take_just_the_empty_seats_and_their_share_of_places():
    fillers = filler_names("greedy", empty_seats(field(2), 4))
    assert fillers == ("greedy (fill 1)", "greedy (fill 2)")
    tables = list(Schedule(field(2), formats([2, 3, 4]), 36, "never", fillers=fillers))
    everyone = [*field(2), *fillers]
    assert {frozenset(t.bots) for t in tables} == {frozenset(everyone[:n]) for n in (2, 3, 4)}
    assert places_of(everyone, tables, 4) == {bot: [3] * 4 for bot in everyone}


def test_one_bot_can_play_fillers_alone():
    league = {"owners": field(1), "formats": formats([4]), "budget": 9, "rotate": "auto"}
    league["fillers"] = FILLERS
    assert games_of(field(1), assert_sound(Schedule(**league), league)) == {"b00": 9}


def test_teammates_and_challengers_count_as_one_seat():
    assert empty_seats(field(4), 4) == 0
    assert empty_seats(field(4, {0: "ann", 1: "ann"}), 4) == 1
    assert empty_seats(field(4), 4, ["b00", "b01", "b02"]) == 2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"owners": {}}, "needs a bot"),
        ({"owners": field(3)}, "too few bots and fillers for a table of 4"),
        ({"budget": 0}, "at least one game"),
        ({"rotate": "often"}, "unknown rotation 'often'"),
        ({"challengers": ["nobody"]}, "'nobody' is not one of the bots"),
        ({"fillers": ["b00"]}, "a name of its own"),
    ],
)
def test_impossible_terms_are_refused(change, message):
    league = {"owners": field(4), "formats": formats([4]), "budget": 8, "rotate": "auto"}
    with pytest.raises(ValueError, match=message):
        Schedule(**league | change)
