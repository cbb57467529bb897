"""Leagues that are tiny, lopsided or split."""

import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.ratings import NoEstimateError, Outcome, Placing, rate

pytestmark = pytest.mark.filterwarnings("error")
either_prior = pytest.mark.parametrize("prior", [True, False])


def games(*orders, deal=None):
    """Games from orders such as "a b=c d", best first; each is its own deal unless one is named."""
    return [
        Outcome(
            deal or f"{number} {order}",
            tuple(
                Placing(bot, rank)
                for rank, tie in enumerate(order.split())
                for bot in tie.split("=")
            ),
        )
        for number, order in enumerate(orders)
    ]


def width(rating):
    return rating.high - rating.low


def marked(ratings):
    return {rating.bot for rating in ratings if rating.prior_only}


def test_no_games():
    assert rate([]) == rate([], prior=False) == []


@pytest.mark.parametrize("order", ["", "a", "a b a"])
def test_a_game_needs_distinct_bots(order):
    with pytest.raises(ValueError, match="distinct bots, but one of deal 'odd'"):
        rate(games(order, deal="odd"))


def test_one_game_orders_the_bots_and_claims_nothing():
    ratings = rate([Outcome("d", (Placing("a", 70, 1), Placing("b", -3, 2), Placing("c", 9, 3)))])
    assert [rating.bot for rating in ratings] == ["b", "c", "a"]
    assert marked(ratings) == {"a", "b", "c"}
    assert all(rating.low < 0 < rating.high for rating in ratings)


def test_two_bots_differ_by_their_odds_and_a_tie_is_half_a_win():
    a, b = rate(games(*["a b"] * 9, *["a=b"] * 2), prior=False)
    assert (a.elo, b.elo) == pytest.approx((200, -200))
    assert (a.low, a.high) == pytest.approx((-b.high, -b.low))


@either_prior
@pytest.mark.parametrize("bots", ["ba", "cbda", "ihgfedcba"])
def test_bots_that_always_tie_are_level_and_in_order_of_name(bots, prior):
    ratings = rate(games(*["=".join(bots)] * 10), prior=prior)
    assert [rating[:2] for rating in ratings] == [(bot, 0) for bot in sorted(bots)]
    assert all(width(rating) > 150 for rating in ratings)
    assert not marked(ratings)


@either_prior
def test_one_deal_is_worth_one_game_however_often_it_is_played(prior):
    often = rate(games(*["a=b"] * 100, deal="only"), prior=prior)
    once = rate(games("a=b"), prior=prior)
    assert width(often[0]) > width(once[0]) - 1e-3


@either_prior
def test_a_few_deals_that_agree_do_not_give_a_tight_interval(prior):
    # Every deal is split evenly, so the jackknife sees no variance at all.
    league = [game for deal in "wxyz" for game in games("a b", "b a", deal=deal)]
    independent = 2 * 1.96 * 400 / math.log(10) / math.sqrt(len(league))
    assert all(width(rating) > independent for rating in rate(league, prior=prior))


@either_prior
def test_copies_of_games_within_their_deals_do_not_narrow_the_interval(prior):
    league = games(*["a b c", "b a c", "a c b", "c b a"] * 10)
    for once, copied in zip(rate(league, prior=prior), rate(league * 5, prior=prior), strict=True):
        assert width(copied) == pytest.approx(width(once), rel=0.15)


@either_prior
def test_a_link_that_rests_on_one_deal_is_uncertain(prior):
    league = games(*["a b", "b a", "c d", "d c"] * 100) + games(*["b c", "c b"] * 100, deal="link")
    assert all(width(rating) > 500 for rating in rate(league, prior=prior))


def test_a_bot_that_always_opens_cannot_be_told_from_the_opening_advantage():
    orders = [(1, 2)] * 300 + [(2, 1)] * 100
    league = [
        Outcome(str(deal), (Placing("a", a, 1), Placing("b", b, 2)))
        for deal, (a, b) in enumerate(orders)
    ]
    for prior in True, False:
        assert all(rating.low < 0 < rating.high for rating in rate(league, prior=prior))


@pytest.mark.parametrize("upsets", [0, 1])
def test_a_hopeless_bot_leaves_the_others_comparable(upsets):
    rng = random.Random(1)
    league = games(*["random a"] * upsets)
    for deal in range(35):
        table = rng.sample("abcde", 3 + deal % 2)
        table[-1] = "random" if deal % 3 else table[-1]
        for _ in table:
            order = sorted(table, key=lambda bot: ord(bot[0]) + rng.gauss(0, 1.5))
            league += games(" ".join(order), deal=str(deal))
    *others, last = ratings = rate(league)
    assert [rating.bot for rating in ratings] == [*"abcde", "random"]
    assert marked(ratings) == (set() if upsets else {"random"})
    assert last.high < others[-1].elo
    assert all(width(rating) < min(400, width(last) / 2) for rating in others)


def test_an_interval_is_as_wide_as_the_prior_where_the_games_set_no_limit():
    top, *_, bottom = ratings = rate(games(*["top a b bottom", "top b a bottom"] * 50))
    assert marked(ratings) == {"top", "bottom"}
    prior_margin = 1.96 * 400 * math.sqrt(3 / 4)
    assert top.high - top.elo == pytest.approx(prior_margin, abs=0.1)
    assert bottom.elo - bottom.low == pytest.approx(prior_margin, abs=0.1)
    assert 150 < top.elo - top.low < prior_margin - 100
    assert 150 < bottom.high - bottom.elo < prior_margin - 100


@pytest.mark.parametrize(
    ("orders", "held", "cause"),
    [
        (["x a b", "b a"], "x", "x always finished ahead of the other bots"),
        (["a=b x"], "x", "x always finished behind the other bots"),
        (["x y a b c", "y x c b a"], "xy", "x, y always finished ahead of the other bots"),
        (["x=y a=b"], "abxy", "a, b always finished behind the other bots; x, y always .* bots"),
        (["a=b x y"], "xy", "y always finished behind the other bots"),
    ],
)
def test_bots_whose_results_all_go_one_way_need_the_prior(orders, held, cause):
    assert marked(rate(games(*orders))) == set(held)
    with pytest.raises(NoEstimateError, match=f"without a prior: {cause}$"):
        rate(games(*orders), prior=False)


@either_prior
def test_groups_that_never_met_are_rated_apart(prior):
    small, large = games("b a", "b a", "a b"), games("x y z", "z y x", "y x z")
    ratings = rate(games("m=n") + small + large, prior=prior)
    assert [rating.group for rating in ratings] == [0, 0, 0, 1, 1, 2, 2]
    alone = rate(large, prior=prior) + rate(small, prior=prior)
    for together, apart in zip(ratings[:5], alone, strict=True):
        assert together[:4] == pytest.approx(apart[:4], abs=1e-5)


def test_a_long_ladder_with_one_upset_converges_without_a_prior():
    ladder = [f"b{number:02}" for number in range(60)]
    ratings = rate(games(*[" ".join(ladder)] * 20, "b59 b00"), prior=False)
    assert [rating.bot for rating in ratings] == ladder
    assert all(math.isfinite(width(rating)) for rating in ratings)


placings = st.builds(
    Placing, st.sampled_from("abcdefgh"), st.integers(1, 4), st.none() | st.integers(1, 3)
)
tables = st.lists(placings, min_size=2, max_size=8, unique_by=lambda placing: placing.bot)
outcomes = st.builds(Outcome, st.sampled_from("wxyz"), tables.map(tuple))


@pytest.mark.slow
@settings(max_examples=200)
@given(st.lists(outcomes, min_size=1, max_size=8))
def test_any_small_league_gets_finite_centred_ratings(league):
    fits = [rate(league)]
    if marked(fits[0]):
        with pytest.raises(NoEstimateError, match="always finished"):
            rate(league, prior=False)
    else:
        fits.append(rate(league, prior=False))
    for ratings in fits:
        assert ratings == sorted(ratings, key=lambda r: (r.group, -r.elo, r.bot))
        for rating in ratings:
            assert -math.inf < rating.low < rating.elo - 20
            assert rating.elo + 20 < rating.high < math.inf
            group = [other.elo for other in ratings if other.group == rating.group]
            assert sum(group) == pytest.approx(0, abs=1e-5)
