"""The priors and the Elo scale: from games to ratings."""

import math
from collections.abc import Iterable

import numpy as np

from arena.ratings.groups import explain_unbounded, find_groups
from arena.ratings.intervals import NORMAL_MARGIN, margins
from arena.ratings.newton import maximise
from arena.ratings.records import NoEstimateError, Outcome, Rating
from arena.ratings.seats import Floats, tabulate

ELO = 400 / math.log(10)
"""Elo points in one unit of log-odds."""
BOT_PRIOR = 400 / ELO
"""The prior's standard deviation for a bot's strength."""
START_PRIOR = 200 / ELO
"""The same for an opening place. It always applies, as few games cannot tell places from bots."""


def rate(games: Iterable[Outcome], *, prior: bool = True) -> list[Rating]:
    """Rate every bot from all the games at once: by group, then best first, then by name.

    With `prior=False` the strengths are maximum-likelihood estimates, and `NoEstimateError` is
    raised if they are not all finite. A game without two distinct bots, or with the same bot
    twice, is a `ValueError`.

    >>> from arena.ratings import Placing
    >>> win = (Placing("ada", 1), Placing("bob", 2))
    >>> loss = (Placing("ada", 2), Placing("bob", 1))
    >>> games = [Outcome(str(n), win if n < 30 else loss) for n in range(40)]
    >>> [(rating.bot, round(rating.elo)) for rating in rate(games, prior=False)]
    [('ada', 95), ('bob', -95)]
    """
    seats = tabulate(games)
    if not seats.names:
        return []
    groups = find_groups(seats)
    if not prior and groups.prior_only.any():
        causes = explain_unbounded(groups, seats.names)
        raise NoEstimateError(f"the ratings are infinite without a prior: {causes}")

    bots = len(seats.names)
    together = groups.group[:, None] == groups.group
    averaging = together / together.sum(axis=0)
    centring = np.eye(bots) - averaging
    precision = np.eye(seats.design.shape[1]) / START_PRIOR**2
    # Games say nothing about a group's mean. A prior on the mean alone holds it at 0.
    precision[:bots, :bots] = np.eye(bots) / BOT_PRIOR**2 if prior else averaging
    fit = maximise(seats, precision)

    strength = centring @ fit.parameters[:bots]
    margin = margins(seats, fit, centring)
    # The priors draw a rating in by about this much, so its interval reaches that much further out.
    shrinkage = centring @ (fit.covariance @ (precision @ fit.parameters))[:bots]
    below, above = margin + np.maximum(-shrinkage, 0), margin + np.maximum(shrinkage, 0)
    if prior:
        # The prior's own margin is the widest that makes sense, and it is all there is to go by
        # on a side where the games set no limit.
        widest = NORMAL_MARGIN * BOT_PRIOR * np.sqrt(centring.diagonal())
        below = np.where(groups.unbounded_below, widest, np.minimum(below, widest))
        above = np.where(groups.unbounded_above, widest, np.minimum(above, widest))

    ratings = map(
        Rating,
        seats.names,
        _to_elo(strength),
        _to_elo(strength - below),
        _to_elo(strength + above),
        groups.group.tolist(),
        groups.prior_only.tolist(),
    )
    return sorted(ratings, key=lambda rating: (rating.group, -rating.elo, rating.bot))


def _to_elo(strengths: Floats) -> list[float]:
    """Rounded so that level bots are exactly level, and never -0.0."""
    return [round(strength * ELO, 7) + 0.0 for strength in strengths.tolist()]
