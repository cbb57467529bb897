"""The priors and the Elo scale: from games to ratings."""

import math
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import compress

import numpy as np
from scipy.special import ndtr

from arena.ratings.finishes import Finishes, Flags, Floats
from arena.ratings.groups import explain_unbounded, find_groups
from arena.ratings.intervals import NORMAL_MARGIN, Uncertainty
from arena.ratings.newton import maximise
from arena.ratings.records import NoEstimateError, Opening, Outcome, Rating
from arena.ratings.seats import Seats, tabulate

ELO = 400 / math.log(10)
"""Elo points in one unit of log-odds."""
BOT_PRIOR = 400 / ELO
"""The prior's standard deviation for a bot's strength."""
START_PRIOR = 200 / ELO
"""The prior for an opening place. It always applies: few games cannot tell places from bots."""
_DRAWS = 10_000
_UNKNOWN_START_PRIOR = 1e-7  # holds that term at 0, which is an average place


def rate(games: Iterable[Outcome], *, prior: bool = True) -> list[Rating]:
    """Fit the model to the games, and return only the ratings.

    >>> from arena.ratings import Placing
    >>> win = (Placing("ada", 1), Placing("bob", 2))
    >>> loss = (Placing("ada", 2), Placing("bob", 1))
    >>> games = [Outcome(str(n), win if n < 30 else loss) for n in range(40)]
    >>> [(rating.bot, round(rating.elo)) for rating in rate(games, prior=False)]
    [('ada', 95), ('bob', -95)]
    """
    finishes = Finishes.of(games)
    return RatingFit(finishes, prior=prior).ratings if finishes.names else []


class RatingFit:
    """The model, fitted to one or more games all at once.

    With `prior=False` the strengths are maximum-likelihood estimates, and `NoEstimateError` is
    raised if they are not all finite. `pin` is a bot and the rating that it is to have; it does
    nothing if that bot did not play. Bots in `unranked` are fitted like the rest, but count
    towards no mean and no rank. `near`, a fit to similar games, only saves time.
    """

    def __init__(
        self,
        games: Finishes,
        *,
        prior: bool = True,
        pin: tuple[str, float] | None = None,
        unranked: Collection[str] = (),
        near: "RatingFit | None" = None,
    ) -> None:
        seats = tabulate(games)
        self._seats: Seats = seats
        self._numbers = {name: number for number, name in enumerate(seats.names)}
        self._ranked = np.array([name not in unranked for name in seats.names])
        # A ladder has far more retired versions than ranked bots, and needs no gaps between those.
        self._among_ranked = {name: n for n, name in enumerate(compress(seats.names, self._ranked))}
        self._prior = prior
        self.pin = pin if pin and pin[0] in self._numbers else None
        """The pinned bot and its rating, or None if there is no pin or that bot did not play."""
        self._groups = groups = find_groups(seats, self._ranked)
        if not prior and groups.prior_only.any():
            causes = explain_unbounded(groups, seats.names)
            raise NoEstimateError(f"the ratings are infinite without a prior: {causes}")
        self._together = groups.group[:, None] == groups.group

        bots = len(seats.names)
        spreads = [START_PRIOR if start else _UNKNOWN_START_PRIOR for _, start in seats.openings]
        precision = np.diag(np.array([BOT_PRIOR] * bots + spreads) ** -2)
        if not prior:
            # Games say nothing about a group's mean. A prior on the mean alone holds it at 0.
            precision[:bots, :bots] = self._together / self._together.sum(axis=0)
        guess = dict(zip(near._seats.labels, near._parameters, strict=True)) if near else {}
        fit = maximise(seats, precision, np.array([guess.get(key, 0.0) for key in seats.labels]))
        self._parameters: Floats = fit.parameters
        # The priors pull each parameter towards 0 by about this much.
        self._shrinkage = fit.covariance @ (precision @ fit.parameters)
        self._uncertainty = Uncertainty(seats, fit)

    @property
    def ratings(self) -> list[Rating]:
        """The ranked bots' ratings: by group, then best first, then by name."""
        ranked = self._ranked_ratings.values()
        return sorted(ranked, key=lambda rating: (rating.group, -rating.elo, rating.bot))

    def rating(self, bot: str) -> Rating:
        """The rating of any bot that played, ranked or not."""
        return self._ranked_ratings.get(bot) or self._unranked_ratings[bot]

    def chance_stronger(self, bot: str, other: str) -> float:
        """The chance that `bot` is truly the stronger of two ranked bots of one group."""
        return float(ndtr(self._leads[self._among_ranked[bot], self._among_ranked[other]]))

    def plausible_ranks(self, bot: str) -> tuple[int, int]:
        """A bot's best and worst plausible ranks in its group, given who clearly differs."""
        group = self._together[self._numbers[bot], self._ranked]
        leads = self._leads[self._among_ranked[bot], group]
        return 1 + int((leads < -NORMAL_MARGIN).sum()), int((leads <= NORMAL_MARGIN).sum())

    def chances_of_top(self, bots: Sequence[str], top: int) -> Floats:
        """For each of these ranked bots, the chance that it is one of their `top` strongest."""
        numbers, ranked = [self._numbers[b] for b in bots], [self._among_ranked[b] for b in bots]
        gaps = self._gap_errors[np.ix_(ranked, ranked)] ** 2
        np.fill_diagonal(gaps, 0)
        # The variances of the gaps fix the covariance of the strengths, apart from their mean.
        centre = np.eye(len(bots)) - 1 / len(bots)
        variances, axes = np.linalg.eigh(-centre @ gaps @ centre / 2)
        root = axes * np.sqrt(variances.clip(min=0)) @ axes.T
        noise = np.random.default_rng(0).standard_normal((_DRAWS, len(bots))) @ root
        chances: Floats = ((-self._parameters[numbers] - noise).argsort().argsort() < top).mean(0)
        return chances

    def openings(self) -> list[Opening]:
        """What each opening place is worth, by table size and then by place."""
        bots = len(self._seats.names)
        players = np.array([size for size, _ in self._seats.openings])
        alike = players[:, None] == players
        contrasts = np.pad(np.eye(len(alike)) - alike / alike.sum(axis=0), ((0, 0), (bots, 0)))
        worth, below, above = self._intervals(contrasts, self._uncertainty.student[bots:])
        widest = _prior_margin(contrasts, START_PRIOR)
        figures = worth, worth - np.minimum(below, widest), worth + np.minimum(above, widest)
        return [
            Opening(size, start, *elos)
            for (size, start), *elos in zip(
                self._seats.openings, *map(_to_elo, figures), strict=True
            )
            if start
        ]

    @cached_property
    def _ranked_ratings(self) -> dict[str, Rating]:
        return self._rate(self._ranked)

    @cached_property
    def _unranked_ratings(self) -> dict[str, Rating]:
        return self._rate(~self._ranked)

    def _rate(self, chosen: Flags) -> dict[str, Rating]:
        groups, bots = self._groups, len(self._seats.names)
        # Each rating is measured from the mean of its anchors.
        anchors = self._together & self._ranked
        offset, student = np.zeros(bots), self._uncertainty.student[:bots]
        open_below, open_above = groups.unbounded_below, groups.unbounded_above
        if self.pin:
            pinned = self._numbers[self.pin[0]]
            joined = self._together[pinned]
            anchors[joined] = np.arange(bots) == pinned
            offset[joined] = self.pin[1] / ELO
            student = np.maximum(student, student[pinned] * joined)
            # Within a tier the games bound every gap. Other tiers share the pin's uncertainty.
            beyond, apart = joined & (groups.tier != groups.tier[pinned]), ~joined
            open_below = open_below & (beyond | apart) | beyond & groups.unbounded_above[pinned]
            open_above = open_above & (beyond | apart) | beyond & groups.unbounded_below[pinned]
        contrasts = np.eye(bots, self._seats.parameters)
        contrasts[:, :bots] -= anchors / anchors.sum(axis=1, keepdims=True).clip(min=1)

        contrasts = contrasts[chosen]
        strength, below, above = self._intervals(contrasts, student[chosen])
        strength += offset[chosen]
        if self._prior:
            # The prior's own margin is the widest that makes sense, and it is all there is to go
            # by on a side where the games set no limit.
            widest = _prior_margin(contrasts, BOT_PRIOR)
            below = np.where(open_below[chosen], widest, np.minimum(below, widest))
            above = np.where(open_above[chosen], widest, np.minimum(above, widest))
        elos = map(_to_elo, (strength, strength - below, strength + above))
        marks = groups.group[chosen].tolist(), groups.prior_only[chosen].tolist()
        rows = zip(compress(self._seats.names, chosen), *elos, *marks, strict=True)
        return {row[0]: Rating._make(row) for row in rows}

    def _intervals(self, contrasts: Floats, student: Floats) -> tuple[Floats, Floats, Floats]:
        """Estimates, and their margins below and above, widened on one side by the shrinkage."""
        margin = self._uncertainty.margins(contrasts, student)
        pull = contrasts @ self._shrinkage
        return contrasts @ self._parameters, margin - pull.clip(max=0), margin + pull.clip(min=0)

    @cached_property
    def _leads(self) -> Floats:
        """The lead of each ranked bot over each other, in standard errors."""
        strength = self._parameters[np.flatnonzero(self._ranked)]
        leads: Floats = np.subtract.outer(strength, strength) / self._gap_errors
        return leads

    @cached_property
    def _gap_errors(self) -> Floats:
        """The standard error of each gap between ranked bots, with ones on the diagonal."""
        error: Floats = self._uncertainty.gap_margins(np.flatnonzero(self._ranked)) / NORMAL_MARGIN
        if self._prior:
            error = error.clip(max=BOT_PRIOR * math.sqrt(2))
        np.fill_diagonal(error, 1)
        return error


def _prior_margin(contrasts: Floats, spread: float) -> Floats:
    margin: Floats = NORMAL_MARGIN * spread * np.linalg.norm(contrasts, axis=1)
    return margin


def _to_elo(strengths: Floats) -> list[float]:
    """Strengths as Elo points, rounded so that level bots are exactly level, and never -0.0."""
    return [round(strength * ELO, 7) + 0.0 for strength in strengths.tolist()]
