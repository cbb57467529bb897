"""Real results whose maximum-likelihood strengths have been published."""

import csv
import math
from collections import defaultdict

import pytest

from arena.ratings import Outcome, Placing, rate

ELO = 400 / math.log(10)


def read(shared, name):
    return list(csv.DictReader((shared / "ratings" / f"{name}.csv").read_text().splitlines()))


def games(rows, *, starts=False):
    tables = defaultdict(list)
    for row in rows:
        table = tables[row["game"]]
        table.append(Placing(row["bot"], int(row["rank"]), len(table) + 1 if starts else None))
    return [Outcome(game, tuple(table)) for game, table in tables.items()]


@pytest.mark.parametrize("name", ["baseball-1987", "nascar-2002"])
def test_strengths_match_the_reference(shared, name):
    expected = {row["bot"]: float(row["elo"]) for row in read(shared, f"{name}-expected")}
    ratings = rate(games(read(shared, name)), prior=False)
    assert {rating.bot: rating.elo for rating in ratings} == pytest.approx(expected, abs=0.01)
    assert all(rating.low < rating.elo < rating.high for rating in ratings)
    assert not any(rating.prior_only or rating.group for rating in ratings)


def test_the_opening_place_acts_as_the_published_home_term(shared):
    # From the BradleyTerry2 R package, which puts no prior on the home term; ours has a weak one.
    # Without the term these are 5 to 7 Elo lower.
    published = {"Boston": 1.1438, "Detroit": 1.4754, "Milwaukee": 1.6196, "Toronto": 1.3271}
    ratings = rate(games(read(shared, "baseball-1987"), starts=True), prior=False)
    elo = {rating.bot: rating.elo for rating in ratings}
    for team, strength in published.items():
        assert elo[team] - elo["Baltimore"] == pytest.approx(strength * ELO, abs=0.2)
