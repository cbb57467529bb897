"""A copy has the same future as its original, and neither disturbs the other."""

import copy
import pickle
from random import Random

import pytest

from powergrid import Game
from tests.engine.random_play import DECISIONS, TABLES, decision, play_out, recorded


def table_with(kind):
    """The first table that reaches this kind of decision while the deck is still unshuffled."""
    for table in TABLES:
        for place, turn in enumerate(recorded(table).turns):
            if decision(turn.view) == kind and not turn.view.deck.step3_drawn:
                return table, place
    raise LookupError(kind)


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


@pytest.mark.parametrize("duplicate", [Game.copy, copy.copy, copy.deepcopy, pickled])
@pytest.mark.parametrize("kind", DECISIONS)
def test_a_copy_is_independent_and_holds_the_same_cards(duplicate, kind):
    table, start = table_with(kind)
    record = recorded(table)
    for place, (game, turn) in enumerate(record.replay()):
        if place == start:
            faithful, strayed = duplicate(game), duplicate(game)
            assert list(play_out(strayed, Random(1))) != record.turns[start:]
            assert game.view(game.seat) == turn.view
    for turn in record.turns[start:]:
        assert faithful.view(faithful.seat) == turn.view
        assert faithful.apply(turn.move) == turn.events
    assert duplicate(faithful).result == game.result is not None


@pytest.mark.parametrize("kind", ["place", "attach"])
def test_views_and_events_do_not_change_as_the_game_goes_on(kind):
    game = Game(recorded(table_with(kind)[0]).setup)
    kept = [(turn, repr(turn)) for turn in play_out(game, Random(1))]
    assert [repr(turn) for turn, _ in kept] == [text for _, text in kept]


@pytest.mark.parametrize("kind", ["place", "attach"])
def test_setups_views_moves_and_events_can_be_pickled(kind):
    record = recorded(table_with(kind)[0])
    assert pickled(record) == record
