"""A view gives away no hidden card, and is enough to play on from."""

from itertools import islice
from random import Random

import pytest

from powergrid import Game, Setup
from powergrid.events import PlantDrawn
from tests.engine.ledger import Ledger, check_position
from tests.engine.random_play import TABLES, decision, play_out, recorded, table_id

every_table = pytest.mark.parametrize("table", TABLES, ids=table_id)


def draws(game):
    """The plants that come up if everyone stalls."""
    game = game.copy()
    while game.result is None:
        events = game.apply(game.options().default)
        yield from (event.plant for event in events if isinstance(event, PlantDrawn))


def redealt(setup, turns, random):
    """A setup with the same draws during `turns`, and every other card dealt afresh."""
    drawn = [e.plant for turn in turns for e in turn.events if isinstance(e, PlantDrawn)]
    above, below = drawn[: len(setup.deck)], drawn[len(setup.deck) :]
    unseen = [number for number in turns[0].view.deck.unseen if number not in above]
    rest = [number for number in setup.shuffle if number not in below]
    return setup._replace(
        deck=(*above, *random.sample(unseen, len(setup.deck) - len(above))),
        shuffle=(*below, *random.sample(rest, len(rest))),
    )


@every_table
def test_games_that_differ_only_in_hidden_cards_look_the_same(table):
    setup, turns, _ = recorded(table)
    random = Random(0)
    early = len(turns) // 8
    shuffled = [place + 1 for place, turn in enumerate(turns) if turn.view.deck.step3_drawn]
    for cut in [early, *shuffled[:1]]:
        other = redealt(setup, turns[:cut], random)
        assert other.shuffle != setup.shuffle
        assert other.deck != setup.deck or cut != early
        game, twin = Game(setup), Game(other)
        for turn in turns[:cut]:
            assert twin.view(turn.view.seat) == turn.view
            assert twin.options() == game.options()
            assert twin.apply(turn.move) == game.apply(turn.move)
        for seat in setup.order:
            assert twin.view(seat) == game.view(seat)
        assert repr(twin) == repr(game)


@every_table
def test_a_game_made_from_a_view_shows_that_view_and_the_same_options(table):
    record = recorded(table)
    seen = set()
    for seed, (game, turn) in enumerate(record.replay()):
        kind = turn.view.round, decision(turn.view), turn.view.deck.step3_drawn
        if kind not in seen:
            seen.add(kind)
            view = game.view(seed % len(record.setup.order))
            guess = Game.from_view(view, seed)
            assert guess.view(view.seat) == view
            assert (guess.seat, guess.options()) == (game.seat, game.options())
    assert Game.from_view(record.end, seed=0).view(0) == record.end


@pytest.mark.parametrize("kind", ["offer", "bid", "scrap", "fuel", "building", "bureaucracy"])
@pytest.mark.parametrize("table", [t for t in TABLES if t[2] == "eager"], ids=table_id)
def test_a_game_made_from_a_view_plays_to_the_end(table, kind):
    random = Random(f"{table} {kind}")
    view = random.choice([t.view for t in recorded(table).turns if decision(t.view) == kind])
    game, ledger = Game.from_view(view, seed=1), Ledger(view)
    for turn in play_out(game, random):
        check_position(turn.view, ledger)
        ledger.enter(turn)
    check_position(game.view(0), ledger)


def test_the_seed_deals_the_deck_and_the_removed_cards():
    view = Game.new("germany", 3, seed=1).view(0)

    def deck(seed):
        return tuple(islice(draws(Game.from_view(view, seed)), view.deck.size))

    decks = [deck(seed) for seed in range(20)]
    assert deck(3) == decks[3]
    assert {cards[0] for cards in decks} == {13}
    assert len({frozenset(cards) for cards in decks}) == 20
    assert set().union(*decks) == set(view.deck.unseen)


@pytest.mark.parametrize("card_drawn", [False, True], ids=["before", "after"])
def test_the_seed_deals_the_step_3_shuffle(card_drawn):
    game = Game(Setup.deal("usa", 2, seed=1))
    while not (game.view(0).deck.step3_drawn if card_drawn else game.view(0).deck.size == 0):
        game.apply(game.options().default)
    view = game.view(0)
    orders = [tuple(draws(Game.from_view(view, seed))) for seed in range(10)]
    assert len(set(orders)) == 10
    assert len({frozenset(order) for order in orders}) == 1
