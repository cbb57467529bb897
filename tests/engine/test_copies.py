"""A copy has the same future as its original, and neither disturbs the other."""

import copy
import pickle
from itertools import islice
from random import Random

import pytest

from powergrid import Game
from tests.engine.random_play import decision, play_out, recorded

TABLE = ("germany", 4, "eager")


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


@pytest.mark.parametrize("duplicate", [Game.copy, copy.copy, copy.deepcopy, pickled])
@pytest.mark.parametrize("kind", ["offer", "bid", "scrap", "fuel", "building", "bureaucracy"])
def test_a_copy_is_independent_and_holds_the_same_cards(duplicate, kind):
    record = recorded(TABLE)
    start = next(i for i, turn in enumerate(record.turns) if decision(turn.view) == kind)
    for place, (game, turn) in enumerate(record.replay()):
        if place == start:
            faithful, strayed = duplicate(game), duplicate(game)
            assert len(list(islice(play_out(strayed, Random(1)), 100))) == 100
            assert game.view(game.seat) == turn.view
    for turn in record.turns[start:]:
        assert faithful.view(faithful.seat) == turn.view
        assert faithful.apply(turn.move) == turn.events
    assert duplicate(faithful).result == game.result is not None


def test_views_and_events_do_not_change_as_the_game_goes_on():
    game = Game.new("usa", 3, seed=1)
    kept = [(turn, repr(turn)) for turn in islice(play_out(game, Random(1)), 100)]
    assert [repr(turn) for turn, _ in kept] == [text for _, text in kept]


def test_setups_views_moves_and_events_can_be_pickled():
    assert pickled(recorded(TABLE)) == recorded(TABLE)
