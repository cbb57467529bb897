"""Leagues that are stopped, carried on and changed."""

import hashlib
import json
from random import Random

import pytest

from arena.schedule import BalancedPairing, Schedule
from tests.schedule.schedules import (
    FILLERS,
    Store,
    field,
    formats,
    games_of,
    meetings_of,
    random_league,
    spread,
)

LEAGUE = {
    "owners": field(20),
    "formats": formats([4]),
    "budget": 200,
    "rotate": "auto",
    "versions": dict.fromkeys(field(21), "first"),
}


def resubmitted(league, bot, version="second"):
    return league | {"versions": league.get("versions", {}) | {bot: version}}


def without(league, bot):
    return league | {"owners": {b: o for b, o in league["owners"].items() if b != bot}}


def changes(seed):
    """A league, and what it becomes through four changes."""
    random = Random(seed)
    league = random_league(seed, owners=seed % 2, gauntlet=seed % 3 == 0, largest=14, budget=60)
    league["fillers"] = FILLERS
    yield league
    for step in range(4):
        bot = random.choice(sorted(league["owners"].keys() - league.get("challengers", ())))
        league = random.choice(
            [
                resubmitted(league, bot, str(step)),
                without(league, bot),
                league | {"owners": league["owners"] | {f"new {step}": None}},
                league | {"budget": league["budget"] + 25},
                league | {"rotate": random.choice(["always", "never"])},
            ]
        )
        yield league


@pytest.fixture
def store():
    store = Store()
    store.run(LEAGUE)
    return store


def test_an_unchanged_league_plays_nothing_more(store):
    history = store.history
    store.run(LEAGUE)
    assert store.played == 0
    assert len(store.history) == len(history) == 1


def test_a_newcomer_is_brought_up_to_the_field(store):
    before = store.counted()
    schedule = store.run(LEAGUE | {"owners": field(21)})
    assert before < store.counted()
    assert (schedule.kept, schedule.excess, store.played) == (200, 46, 46)
    assert all("b20" in table.bots for table in store.tables[200:])
    assert set(games_of(field(21), store.tables).values()) == {46, 47}


@pytest.mark.parametrize("league", [resubmitted(LEAGUE, "b03"), without(LEAGUE, "b03")])
def test_only_the_games_of_a_changed_bot_are_replaced(store, league):
    before = store.counted()
    schedule = store.run(league)
    assert before & store.counted() == {game for game in before if "b03" not in game[0].bots}
    assert (schedule.kept, schedule.excess, store.played) == (160, 0, 40)
    assert spread(games_of(league["owners"], store.tables)) <= 1


@pytest.mark.parametrize("league", [resubmitted(LEAGUE, "b03"), LEAGUE | {"owners": field(21)}])
def test_undoing_a_change_brings_back_exactly_the_old_games(store, league):
    before = store.counted()
    store.run(league)
    store.run(LEAGUE)
    assert (store.counted(), store.played) == (before, 0)


def test_a_larger_budget_adds_games_and_a_smaller_one_discards_none(store):
    assert (store.run(LEAGUE | {"budget": 250}).kept, store.played) == (200, 50)
    assert (store.run(LEAGUE | {"budget": 100}).excess, store.played) == (150, 0)


def test_games_between_bots_that_get_one_owner_stop_counting(store):
    met = meetings_of(field(20), store.tables)["b00", "b01"]
    schedule = store.run(LEAGUE | {"owners": field(20, {0: "ann", 1: "ann"})})
    assert schedule.kept == 200 - met < 200


def test_a_round_robin_gains_just_the_tables_of_a_newcomer():
    store, league = Store(), LEAGUE | {"owners": field(5), "budget": None}
    store.run(league)
    schedule = store.run(league | {"owners": field(6)})
    assert (schedule.total, schedule.excess, store.played) == (60, 0, 40)


def test_bots_with_a_game_in_hand_are_not_always_seated_together():
    store, league = Store(), LEAGUE | {"owners": field(19), "budget": 48, "rotate": "never"}
    store.run(league)
    store.run(league | {"formats": formats([4], maps=2), "budget": 400})
    assert spread(meetings_of(field(19), store.tables)) <= 4


def test_no_games_are_spent_on_a_teammate_of_the_only_challenger():
    league = LEAGUE | {"owners": field(20, {0: "ann", 1: "ann"}), "challengers": ["b00"]}
    store = Store()
    store.run(league)
    assert store.run(resubmitted(league, "b05")).excess == 0


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_interruptions_change_nothing(seed):
    steady, interrupted, random = Store(), Store(), Random(seed)
    for league in changes(seed):
        steady.run(league)
        for stop_after in (random.randrange(20), random.randrange(20), None):
            interrupted.run(league, stop_after)
        assert interrupted.tables == steady.tables
        assert interrupted.numbers == steady.numbers


@pytest.mark.parametrize("seed", range(12))
def test_a_change_to_an_unfinished_league_keeps_what_was_played(seed):
    store, league = Store(), next(changes(seed))
    store.run(league, stop_after=league["budget"] // 2)
    before = store.counted()
    store.run(league | {"budget": league["budget"] + 30})
    assert before <= store.counted()


def test_a_change_under_which_nothing_was_played_leaves_no_trace():
    steady, hesitant = Store(), Store()
    steady.run(LEAGUE)
    hesitant.run(LEAGUE, stop_after=70)
    hesitant.run(without(LEAGUE, "b07"), stop_after=0)
    hesitant.run(LEAGUE)
    assert hesitant.numbers == steady.numbers


def test_a_changed_league_draws_no_table_of_its_past_again(store, monkeypatch):
    monkeypatch.delattr(BalancedPairing, "_unordered")
    assert Schedule(**LEAGUE | {"owners": field(21)}, history=store.history).kept == 200
    assert len(list(Schedule(**LEAGUE, history=store.history))) == len(store.tables)


def test_a_league_that_another_pairing_began_is_carried_on():
    store = Store()
    store.run(LEAGUE, stop_after=70)
    before = store.counted()
    store.history = [revision._replace(pairing="balanced 0") for revision in store.history]
    store.run(LEAGUE)
    assert (before < store.counted(), store.played, len(store.history)) == (True, 130, 2)


def test_the_order_of_bots_and_formats_changes_nothing():
    owners, forms = field(9, {0: "ann", 5: "ann"}), formats([2, 4], maps=2)
    backwards = Schedule(dict(reversed(owners.items())), forms[::-1], 90, "auto")
    assert list(backwards) == list(backwards) == list(Schedule(owners, forms, 90, "auto"))


def test_fingerprint():
    """Results of format 1 are migrated by drawing these tables, so other ones need a new name."""
    digest = hashlib.sha256()
    round_robins = [LEAGUE | {"owners": field(bots), "budget": None} for bots in (6, 7)]
    for leagues in [*map(changes, range(8)), [LEAGUE], round_robins]:
        store = Store()
        for league in leagues:
            store.run(league)
            digest.update(json.dumps(store.tables).encode())
    assert (BalancedPairing.name, digest.hexdigest()[:16]) == ("balanced 1", "a6b7727b4c8ac069")
