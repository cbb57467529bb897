"""Elo ratings with intervals, from the finishing orders of games. Pure statistics: no I/O."""

from arena.ratings.elo import ELO, RatingFit, rate
from arena.ratings.finishes import Finishes, Flags, Floats, Ints
from arena.ratings.records import NoEstimateError, Opening, Outcome, Placing, Rating
from arena.ratings.sequential import Difference, SequentialTest, Verdict, deal_score

__all__ = [
    "ELO",
    "Difference",
    "Finishes",
    "Flags",
    "Floats",
    "Ints",
    "NoEstimateError",
    "Opening",
    "Outcome",
    "Placing",
    "Rating",
    "RatingFit",
    "SequentialTest",
    "Verdict",
    "deal_score",
    "rate",
]
