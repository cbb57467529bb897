"""Elo ratings with intervals, from the finishing orders of games. Pure statistics: no I/O."""

from arena.ratings.elo import rate
from arena.ratings.records import NoEstimateError, Outcome, Placing, Rating

__all__ = ["NoEstimateError", "Outcome", "Placing", "Rating", "rate"]
