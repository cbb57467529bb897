"""What goes into a rating, and what comes out."""

from typing import NamedTuple


class Placing(NamedTuple):
    """How one bot finished in one game."""

    bot: str
    rank: int
    """Lower is better and equal ranks tie. Only the order of the ranks matters."""
    start: int | None = None
    """The place in the opening order, from 1, or None if unknown."""


class Outcome(NamedTuple):
    """One finished game."""

    deal: str
    """Games with the same deal are taken to be correlated."""
    placings: tuple[Placing, ...]
    """Two or more distinct bots, in any order."""


class Rating(NamedTuple):
    """One bot's estimated strength."""

    bot: str
    elo: float
    """The rating, measured from the pinned bot if it is in the group, or else the group's mean."""
    low: float
    """The low end of the 95% interval of `elo`. The interval need not be symmetric."""
    high: float
    group: int
    """The bot's group, from 0, largest first. Different groups never met, even indirectly."""
    prior_only: bool
    """Only the prior keeps the rating finite, as for an unbeaten or winless bot."""


class Opening(NamedTuple):
    """What a place in the opening order is worth, against the average place at such a table."""

    players: int
    start: int
    elo: float
    low: float
    high: float


class NoEstimateError(ValueError):
    """Without a prior, the games are best explained by an infinite gap between some bots."""
