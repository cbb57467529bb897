from random import Random

import numpy as np
import pytest

from arena.audit.collusion import find_collusion
from arena.ratings import Outcome
from benchmarks.audit import PAIR, false_alarms, honest_field, play_stock
from benchmarks.colluders import Partner, Thrower
from benchmarks.simulation import World


def test_a_real_thrower_is_flagged_with_its_partner_and_no_one_else():
    draw = Random(1)
    field = {PAIR[0]: Thrower, PAIR[1]: Partner, **honest_field(5, draw)}
    (finding,) = find_collusion([game for deal in play_stock(field, 80, draw) for game in deal])
    assert finding.effects[0][:2] == PAIR
    assert finding.effects[0].elo < -300


def test_a_bot_that_does_better_beside_a_rival_is_flagged():
    def helped(game):
        if not {"0", "1"} <= {seat.bot for seat in game.placings}:
            return game
        return Outcome(game.deal, tuple(s._replace(rank=0) if s.bot == "0" else s for s in game[1]))

    games = World(np.zeros(10), sizes=(4,)).play(np.random.default_rng(1), 150)
    (finding,) = find_collusion(list(map(helped, games)))
    assert finding.effects[0][:2] == ("0", "1")
    assert finding.effects[0].elo > 300


@pytest.mark.parametrize("bots", [2, 4])
def test_bots_that_always_meet_cannot_be_tested(bots):
    games = World(np.arange(bots) * 500.0, sizes=(bots,)).play(np.random.default_rng(1), 20)
    assert not list(find_collusion(list(games)))
    assert not list(find_collusion([]))


@pytest.mark.slow
@pytest.mark.parametrize("likeness", [0.5, 1.0])
def test_few_honest_leagues_get_a_flag(likeness):
    assert false_alarms(12, 400, 60, likeness=likeness) <= 0.05
