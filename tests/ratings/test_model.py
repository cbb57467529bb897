"""The fit and its intervals, against slow and literal versions of their definitions."""

import math
import random
from collections import Counter
from itertools import groupby, permutations, product

import numpy as np
import pytest
from scipy.special import ndtri, stdtrit

from arena.ratings import Outcome, Placing, rate

ELO = 400 / math.log(10)


def league(seed, bots, deals, sizes, *, grain=1e-9, starts=True):
    """Deals of two games with much the same luck. A coarser grain makes more ties."""
    rng = np.random.default_rng(seed)
    games = []
    for deal in range(deals):
        table = rng.choice(bots, sizes[deal % len(sizes)], replace=False)
        form = table / bots + rng.gumbel(size=len(table))
        for _ in range(2):
            ranks = -(form + rng.normal(0, 0.5, len(table))) // grain
            places = rng.permutation(len(table)) + 1
            placings = tuple(
                Placing(f"b{bot}", int(rank), int(place) if starts else None)
                for bot, rank, place in zip(table, ranks, places, strict=True)
            )
            games.append(Outcome(f"d{deal}", placings))
    return games


def parameters_of(games):
    bots = sorted({placing.bot for game in games for placing in game.placings})
    terms = {(len(g.placings), p.start) for g in games for p in g.placings if p.start}
    return bots, bots + sorted(terms)


def derivatives(game, keys, values):
    """One game's score and information, averaged over every order that its ties allow."""
    size = len(game.placings)
    rows = {p: [float(key in (p.bot, (size, p.start))) for key in keys] for p in game.placings}
    ranked = sorted(game.placings, key=lambda placing: placing.rank)
    ties = [permutations(tie) for _, tie in groupby(ranked, key=lambda placing: placing.rank)]
    orders = np.array([[rows[p] for tie in order for p in tie] for order in product(*ties)])
    score, information = np.zeros(len(keys)), np.zeros((len(keys), len(keys)))
    for place in range(size):
        left = orders[:, place:]
        chance = np.exp(left @ values)
        chance /= chance.sum(axis=1, keepdims=True)
        spread = left - np.einsum("os,osk->ok", chance, left)[:, None]
        score += spread[:, 0].sum(axis=0)
        information += np.einsum("os,osk,osl->kl", chance, spread, spread)
    return score / len(orders), information / len(orders)


def brute_force(games):
    """Each bot's rating, jackknife margin, least margin and shrinkage, all in Elo."""
    bots, keys = parameters_of(games)
    precision = np.diag([(ELO / (400 if key in bots else 200)) ** 2 for key in keys])
    values = np.zeros(len(keys))
    for _ in range(8):
        scores, informations = map(
            np.array, zip(*(derivatives(game, keys, values) for game in games), strict=True)
        )
        hessian = informations.sum(axis=0) + precision
        values += np.linalg.solve(hessian, scores.sum(axis=0) - precision @ values)

    centre = ELO * (np.eye(len(bots)) - 1 / len(bots)) @ np.eye(len(bots), len(keys))
    response = centre @ np.linalg.inv(hessian)
    jackknife, worst, deals = np.zeros((3, len(bots)))
    for deal in {game.deal for game in games}:
        own = [number for number, game in enumerate(games) if game.deal == deal]
        information = informations[own].sum(axis=0)
        jackknife += (centre @ np.linalg.solve(hessian - information, scores[own].sum(axis=0))) ** 2
        played = Counter(placing.bot for number in own for placing in games[number].placings)
        copies = max(played.values()) - 1
        worst = np.maximum(worst, copies * np.diag(response @ information @ response.T))
        deals += [bot in played for bot in bots]
    columns = (
        centre @ values,
        stdtrit(deals - 1, 0.975) * np.sqrt(jackknife),
        ndtri(0.975) * np.sqrt(np.diag(response @ centre.T) + worst),
        response @ precision @ values,
    )
    return dict(zip(bots, zip(*columns, strict=True), strict=True))


def figures(ratings):
    return np.array([(rating.elo, rating.low, rating.high) for rating in ratings])


def test_ties_of_up_to_six_average_over_every_order():
    games = league(1, 7, 12, (3, 4, 5), grain=1.5)
    games.append(Outcome("six", tuple(Placing(f"b{bot}", 1 + (bot == 6)) for bot in range(7))))
    expected = brute_force(games)
    for rating in rate(games):
        assert rating.elo == pytest.approx(expected[rating.bot][0], abs=1e-5)


def test_a_larger_tie_is_close_to_the_average_over_every_order():
    games = league(2, 8, 20, (4,), starts=False)
    tie = Outcome("seven", tuple(Placing(f"b{bot}", 1 + (bot != 0)) for bot in range(8)))
    exact, without = brute_force([*games, tie]), brute_force(games)
    error = max(abs(rating.elo - exact[rating.bot][0]) for rating in rate([*games, tie]))
    effect = max(abs(exact[bot][0] - without[bot][0]) for bot in exact)
    assert error < effect / 10


def test_an_interval_is_the_jackknife_or_its_floor_plus_the_shrinkage():
    floored = set()
    correlated, tied = league(3, 6, 40, (2, 3, 4)), league(4, 5, 30, (2, 3), grain=2)
    independent = league(5, 6, 60, (2, 4), grain=1)[::2]
    for games in correlated, tied, independent:
        expected = brute_force(games)
        for rating in rate(games):
            elo, jackknife, floor, shrinkage = expected[rating.bot]
            margin = max(jackknife, floor)
            assert rating.low == pytest.approx(elo - margin + min(shrinkage, 0), abs=1e-3)
            assert rating.high == pytest.approx(elo + margin + max(shrinkage, 0), abs=1e-3)
            floored.add(bool(floor > jackknife))
    assert floored == {False, True}


@pytest.mark.parametrize("prior", [True, False])
@pytest.mark.parametrize("deals", [1, 3, 60])
def test_names_and_the_order_of_games_and_placings_do_not_matter(prior, deals):
    games = league(5, 9, deals, (9, 2, 4), grain=2)
    games.append(Outcome("d0", tuple(Placing(f"b{bot}", 1) for bot in range(9))))
    rng = random.Random(5)
    alias = {f"b{bot}": f"c{8 - bot}" for bot in range(9)}
    shuffled = [
        Outcome(deal, tuple(p._replace(bot=alias[p.bot]) for p in rng.sample(table, len(table))))
        for deal, table in rng.sample(games, len(games))
    ]
    before = sorted(rating._replace(bot=alias[rating.bot]) for rating in rate(games, prior=prior))
    after = sorted(rate(iter(shuffled), prior=prior))
    assert figures(after) == pytest.approx(figures(before), abs=1e-6)


def test_cutting_the_work_into_small_pieces_changes_nothing(monkeypatch):
    games = league(6, 8, 50, (2, 3, 6), grain=0.5)
    whole = rate(games)
    monkeypatch.setattr("arena.ratings.seats._BATCH_CELLS", 20)
    monkeypatch.setattr("arena.ratings.deals._CHUNK_FLOATS", 100)
    monkeypatch.setattr("arena.ratings.intervals._CHUNK_FLOATS", 300)
    assert figures(rate(games)) == pytest.approx(figures(whole), abs=1e-6)


@pytest.mark.parametrize("prior", [True, False])
def test_identical_bots_rate_level_despite_unbalanced_starts(prior):
    rng = np.random.default_rng(7)
    advantage = {2: [300, 0], 3: [0, 100, 300]}  # differs by table size, so terms cannot be shared
    known, unknown = [], []
    for deal in range(6000):
        size = 2 + deal % 2
        table = (np.arange(size) if rng.random() < 0.7 else rng.permutation(3)[:size]).tolist()
        order = np.argsort(-(advantage[size] + ELO * rng.gumbel(size=size))).tolist()
        placings = [Placing("abc"[table[seat]], rank, seat + 1) for rank, seat in enumerate(order)]
        known.append(Outcome(str(deal), tuple(placings)))
        unknown.append(Outcome(str(deal), tuple(p._replace(start=None) for p in placings)))
    assert max(abs(rating.elo) for rating in rate(known, prior=prior)) < 12
    assert max(abs(rating.elo) for rating in rate(unknown, prior=prior)) > 50
