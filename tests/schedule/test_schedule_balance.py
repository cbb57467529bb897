"""How even schedules are, at the end and on the way, and what `balance` says of them."""

import tracemalloc
from collections import Counter, deque
from itertools import combinations, islice

import pytest

from arena.schedule import Schedule, balance
from tests.schedule.schedules import (
    assert_sound,
    field,
    formats,
    games_of,
    meetings_of,
    places_of,
    random_league,
    rotation,
    spread,
    widest_spread,
)


@pytest.mark.parametrize("seed", range(30))
def test_games_and_places_are_level(seed):
    league = random_league(seed)
    schedule, bots = Schedule(**league), league["owners"]
    tables = assert_sound(schedule, league)
    assert spread(games_of(bots, tables)) <= rotation(schedule)
    assert widest_spread(bots, tables) <= 2 * rotation(schedule)
    for form in league["formats"]:
        assert max(map(spread, places_of(bots, tables, form.players).values())) <= 1


def test_sixty_bots_are_level_wherever_they_are_stopped():
    bots = field(60)
    tables = list(Schedule(bots, formats([4]), 1200, "auto"))
    assert widest_spread(bots, tables) == 1
    assert {n for places in places_of(bots, tables[:600], 4).values() for n in places} == {10}
    assert spread(meetings_of(bots, tables[:600])) <= 2


def test_maps_and_table_sizes_advance_side_by_side():
    schedule = Schedule(field(60), formats([2, 3, 4], maps=2), 1440, "never")
    assert set(schedule.games.values()) == {240}
    half = Counter(table.format for table in islice(schedule, 720))
    assert half == dict.fromkeys(schedule.games, 120)


@pytest.mark.parametrize(("bots", "players"), [(12, 4), (13, 3), (10, 2), (12, 6), (6, 6)])
def test_a_round_robin_has_each_table_once_and_is_level_throughout(bots, players):
    names = field(bots)
    tables = list(Schedule(names, formats([players]), None, "never"))
    assert sorted(tuple(sorted(t.bots)) for t in tables) == list(combinations(names, players))
    assert widest_spread(names, tables) <= 3
    assert max(map(spread, places_of(names, tables, players).values())) <= 1


def test_the_start_of_a_vast_round_robin_is_balanced():
    tables = list(islice(Schedule(field(60), formats([4]), None, "auto"), 1200))
    assert widest_spread(field(60), tables) <= 3 * 4
    assert set(meetings_of(field(60), tables).values()) <= {3, 4, 5, 6}


@pytest.mark.parametrize("bots", [8, 13, 24])
def test_auto_rotates_a_sample_only_if_every_pair_shares_three_deals(bots):
    rotated = []
    for games_a_pair in (1, 2, 2.7, 3):
        budget = round(games_a_pair * bots * (bots - 1) / 2)
        schedule = Schedule(field(bots), formats([4]), budget, "auto")
        rotated.append(schedule.rotated)
        if schedule.rotated:
            assert min(meetings_of(field(bots), schedule).values()) >= 3
    assert rotated == sorted(rotated)
    assert (rotated[0], rotated[-1]) == (False, True)


@pytest.mark.slow
def test_ten_million_games_are_walked_in_flat_memory():
    schedule = Schedule(field(200), formats([4]), 10_000_000, "never")
    assert schedule.total == 10_000_000
    tables, peaks = iter(schedule), []
    tracemalloc.start()
    try:
        for deals in (400, 2000):
            deque(islice(tables, deals), maxlen=0)
            peaks.append(tracemalloc.get_traced_memory()[1])
    finally:
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0] < 5_000_000


def test_the_figures_for_sixty_bots():
    figures = balance(Schedule(field(60), formats([4]), 1200, "auto"))
    assert figures == (1200, True, (80, 80), None, {4: (20, 20)}, (3, 5))


def test_the_figures_of_a_long_schedule_are_of_its_start():
    figures = balance(Schedule(field(8), formats([4]), 10**7, "auto"), deals=70)
    assert figures == (280, False, (140, 140), None, {4: (35, 35)}, (15, 15))


def test_the_figures_leave_out_fillers_and_pairs_that_may_not_meet():
    owners = field(3, {0: "ann", 1: "ann"})
    figures = balance(Schedule(owners, formats([3]), None, "auto", fillers=["filler"]))
    assert figures == (6, True, (3, 6), None, {3: (1, 2)}, (1, 1))


def test_the_figures_of_a_gauntlet_tell_challengers_from_the_field():
    figures = balance(Schedule(field(5), formats([3]), None, "auto", challengers=["b00"]))
    assert figures == (18, True, (9, 9), (18, 18), {3: (6, 6)}, (3, 3))
