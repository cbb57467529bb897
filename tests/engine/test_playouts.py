"""`Game.random_move` and `Game.playout`."""

from hashlib import sha256
from random import Random

import pytest

from powergrid import PLAYER_COUNTS, Game, IllegalMoveError
from tests.engine.random_play import SETTINGS, game_map

POLICIES = ["random", "sensible"]


def new(row, seed=0):
    name, variants = SETTINGS[row]
    players = PLAYER_COUNTS[(row + seed) % len(PLAYER_COUNTS)]
    return Game.new(game_map(name, 1), players, seed, variants=variants)


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize("row", range(len(SETTINGS)))
def test_a_playout_is_the_game_of_the_random_moves_and_changes_nothing(row, policy):
    game, random = new(row), Random(5)
    before = game.view(0)
    result = game.playout(5, policy=policy)
    assert game.view(0) == before
    while game.result is None:
        game.apply(game.random_move(random, policy=policy))
    assert game.result == result == game.playout()
    assert not result.at_round_limit
    with pytest.raises(IllegalMoveError, match="nobody is to move"):
        game.random_move()


def test_both_builds_give_these_playouts():
    results = [
        new(row, seed).playout(seed, policy=policy)
        for row in range(len(SETTINGS))
        for seed in (1, 2)
        for policy in POLICIES
    ]
    assert sha256(repr(results).encode()).hexdigest()[:16] == "34ce7e3570699304"


def test_random_moves_vary_with_the_seed_and_without_one():
    game = Game.new("germany", 4, seed=1)
    for moves in [game.random_move(s) for s in range(99)], [game.random_move() for _ in range(99)]:
        assert {move.plant for move in moves} == {3, 4, 5, 6}
        assert any(move.bid > move.plant for move in moves)


def test_the_sensible_policy_beats_the_random_one():
    wins = 0
    for seed in range(20):
        game, random = Game.new("usa", 3, seed), Random(seed)
        while game.result is None:
            game.apply(game.random_move(random, policy="random" if game.seat else "sensible"))
        wins += game.result.ranks[0] == 1
    assert wins >= 17


def test_an_unknown_policy_or_a_bad_seed_is_refused():
    game = Game.new("germany", 4, seed=1)
    with pytest.raises(ValueError, match="The policies are random and sensible, not 'best'"):
        game.playout(policy="best")
    with pytest.raises(TypeError):
        game.random_move("seven")
