"""The actions can make every move that the engine accepts, and no other."""

from collections import Counter
from itertools import permutations, product
from random import Random

import numpy as np
import pytest

import arena.rl
from arena.rl import layout, steps_of
from arena.rl._draft import Draft
from powergrid import (
    Bid,
    Build,
    Buy,
    Game,
    IllegalMoveError,
    Offer,
    Pass,
    Phase,
    Power,
    Scrap,
    Tokens,
)
from tests.engine.legality import candidates
from tests.engine.positions import cities, player, position
from tests.engine.random_play import DECISIONS, TABLES, decision, recorded, table_id
from tests.rl.playing import finish, legal, plain, play_at_random, started

QUICK_TABLES = TABLES[::23]
EVERY_TABLE = [
    pytest.param(table, id=table_id(table), marks=() if table in QUICK_TABLES else pytest.mark.slow)
    for table in TABLES
]


def reachable(game, longest_build=2):
    """Every move that a series of legal actions makes. No series may come to a dead end."""
    view, options = game.view(game.seat), game.options()
    moves, seen, paths = set(), set(), [()]
    while paths:
        draft = Draft(view, options, path := paths.pop())
        state = draft.lot, draft.bid, draft.plants, draft.fuel, draft.cities
        if draft.move is not None:
            moves.add(draft.move)
        elif (key := (draft.decision, *state)) not in seen:
            seen.add(key)
            assert len(draft.legal) > 1
            going_on = len(draft.cities) < longest_build
            paths += [(*path, action) for action in (draft.legal if going_on else [0])]
    return moves


def accepted(game, moves):
    """Those of the moves that the engine plays, with their `keep` or `burn` filled in."""
    played = set()
    for move in moves:
        try:
            played.add(game.copy().apply(move)[0].move)
        except IllegalMoveError:
            continue
    return played


def every_move(view):
    """More than all the legal moves, found without the options. Builds have up to two cities."""
    me, kind = view.me, decision(view)
    moves = [move for move in candidates(view, Random(0)) if len(getattr(move, "cities", ())) < 3]
    loads = [Tokens(*load) for load in product(*(range(count + 1) for count in me.fuel))]
    if kind == "offer":
        moves += [Offer(plant, bid) for plant in view.market for bid in range(me.money + 2)]
    elif kind in ("bid", "transformer"):
        moves += map(Bid, range(me.money + 2))
    elif kind == "scrap":
        moves += [Scrap(plant, keep) for plant in me.plants for keep in loads]
    elif kind == "fuel":
        most = [2 * sum(p.burns for p in me.plants if fuel in p.fuels) for fuel in range(5)]
        moves += [Buy(Tokens(*load)) for load in product(*(range(n + 2) for n in most))]
    elif kind == "building":
        moves += [Build(some) for n in (1, 2) for some in permutations(view.board.cities, n)]
    elif kind == "bureaucracy":
        for running in product((0, 1), repeat=len(me.plants)):
            plants = [plant for plant, runs in zip(me.plants, running, strict=True) if runs]
            burnt = sum(plant.burns for plant in plants)
            moves += [Power(plants, burn) for burn in loads if sum(burn) == burnt]
    return moves


@pytest.mark.parametrize("each", [1, pytest.param(12, marks=pytest.mark.slow)])
def test_the_actions_make_exactly_the_moves_that_the_engine_accepts(each):
    tried, random = Counter(), Random(each)
    for table in random.sample(TABLES, len(TABLES)):
        for game, turn in recorded(table).replay():
            kind = decision(turn.view)
            chance = 0.5 if kind in ("attach", "transformer", "place") else 0.02
            if tried[kind] < each and not game.options().forced and random.random() < chance:
                tried[kind] += 1
                assert reachable(game) == accepted(game, every_move(turn.view)), turn.view
        if tried.total() == each * len(DECISIONS):
            break
    assert set(tried) == set(DECISIONS)


def test_every_mix_of_fuel_for_hybrids_can_be_burnt_or_kept():
    hybrids = player(5, 12, 21, 46, fuel=Tokens(coal=9, oil=9), cities=cities(3))
    game = position(Phase.BUREAUCRACY, hybrids, player(4))
    runs = reachable(game)
    assert runs == accepted(game, every_move(game.view(0)))
    assert len({run.burn for run in runs if len(run.plants) == 4}) == 10

    game = position(Phase.AUCTION, hybrids, player(4), waiting=(0,))
    game.apply(Offer(23, 23))
    scraps = reachable(game)
    assert scraps == accepted(game, every_move(game.view(0)))
    assert len({scrap.keep for scrap in scraps if scrap.plant == 46}) == 7


def test_a_long_build_can_be_made_in_every_order():
    game = position(Phase.BUILDING, player(4, money=56, cities=cities(1)), player(5))
    view, four = game.view(0), [site.city for site in game.options().sites[:4]]
    orders = [Build(some) for some in permutations(four)]
    affordable = accepted(game, orders)
    assert 0 < len(affordable) < len(orders)
    for move in affordable:
        actions = [action for _, action in steps_of(view, move)]
        assert Draft(view, game.options(), actions).move == move


def test_a_large_bid_takes_few_steps():
    game = position(Phase.AUCTION, player(4), player(5, money=400))
    game.apply(Offer(23, 23))
    steps = [len(steps_of(game.view(1), Bid(amount))) for amount in (24, 25, 49, 400)]
    assert steps == [1, 2, 10, 24]


@pytest.mark.parametrize("table", EVERY_TABLE)
def test_a_recorded_game_can_be_played_again_as_actions(table):
    record = recorded(table)
    env = started(record.setup)
    for turn in record.turns:
        for observation, action in steps_of(turn.view, turn.move):
            assert env.agent_selection == f"player_{turn.view.seat}"
            assert plain(env.last()[0]) == plain(observation)
            env.step(action)
    assert env.record().play().view(0) == env.view("player_0") == record.end


def test_only_a_legal_move_of_the_seat_to_move_has_steps():
    game = Game.new("germany", 3, seed=1)
    with pytest.raises(IllegalMoveError, match="must buy a plant"):
        steps_of(game.view(game.seat), Pass())
    with pytest.raises(ValueError, match=f"seat {game.seat} is to move"):
        steps_of(game.view((game.seat + 1) % 3), Offer(3, 3))


def test_the_shortcuts_take_the_cheapest_city_and_the_best_run():
    env, used = arena.rl.env("usa", 3), Counter()
    env.reset(seed=1)
    cheapest, best = layout.ACTIONS["cheapest_city"][0], layout.ACTIONS["run_best"][0]
    for _, observation in play_at_random(env, seed=1):
        view = env.view()
        options, figures = Game.from_view(view).options(), layout.decode(observation["observation"])
        if cheapest in legal(observation) and not figures["move.cities"]:
            draft = Draft(view, options, [cheapest])
            ties = [site.city for site in options.sites if site.cost == options.sites[0].cost]
            assert draft.cities == (min(ties, key=layout.cities(view.board).index),)
            used[cheapest] += 1
        if best in legal(observation):
            assert Draft(view, options, [best]).move == options.runs[0].move
            used[best] += 1
    assert min(used[cheapest], used[best]) > 5


def test_random_actions_bid_modestly_and_build_to_the_end():
    env, excess, ended = arena.rl.env(), [], 0
    for seed in range(5):
        env.reset(seed=seed)
        finish(env, seed)
        ended += not env.record().result.at_round_limit
        for each in env.record().positions():
            if isinstance(each.move, Bid):
                excess.append(each.move.amount - each.options.min_bid)
    assert np.mean(excess) < 2
    assert ended >= 4
