"""The words of a comparison agree with the interval that is printed below them."""

from itertools import combinations_with_replacement, product

from arena.presentation.verdict import leader, verdict_sentence
from arena.ratings.sequential import Difference, SequentialTest, Verdict

GAIN = 20
CLAIMS = {
    "is stronger than": lambda low, high: low > 0,
    "is ahead of": lambda low, high: low > 0,
    "by less than 20": lambda low, high: high < GAIN,
    "is weaker than": lambda low, high: high < 0,
    "is behind": lambda low, high: high < 0,
    "is not 20 Elo ahead": lambda low, high: high < GAIN,
    "ot stronger:": lambda low, high: low <= 0,
    "may be level": lambda low, high: low <= 0 <= high,
    "may be 20 Elo ahead": lambda low, high: high >= GAIN,
    "more games are needed": lambda low, high: low <= 0 and high >= GAIN,
}


def test_every_claim_holds_for_every_verdict_and_interval():
    ends, made = (-205, -16, -0.6, -0.4, 0.4, 0.6, 10, 19.4, 19.6, 90), set()
    for verdict, (low, high) in product(Verdict, combinations_with_replacement(ends, 2)):
        difference = Difference((low + high) / 2, low, high)
        sentence = verdict_sentence(verdict, difference, GAIN, "A", "B")
        claims = [claim for claim in CLAIMS if claim in sentence]
        assert claims, sentence
        assert all(CLAIMS[claim](round(low), round(high)) for claim in claims), difference
        made.update(claims)
    assert made == CLAIMS.keys()


def test_the_leader_is_ahead_over_the_whole_interval():
    intervals = (-110, -205, -16), (110, 16, 205), (50, 0.4, 100)
    assert [leader(Difference(*interval)) for interval in intervals] == ["old", "new", None]


def test_the_latest_verdict_follows_the_deals_after_the_first():
    test = SequentialTest()
    for score in [1.0] * 20 + [0.0] * 200:
        test.add(score)
    assert (test.verdict, test.latest_verdict) == (Verdict.STRONGER, Verdict.NOT_STRONGER)
