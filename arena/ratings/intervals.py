"""95% margins of error that allow for the correlation between the games of one deal.

A margin is the one-step jackknife's, unless that is below a floor. Deals that happen to agree give
a jackknife variance near zero, so the floor is the posterior variance, plus what the deal that
matters most would add if its games were copies of one another. That addition fades as deals
accumulate; with a single deal, it counts the whole league as one game for each bot.
"""

from collections.abc import Iterator

import numpy as np
from scipy.special import ndtri, stdtrit

from arena.ratings.deals import Deals, by_deal
from arena.ratings.finishes import Floats, Ints
from arena.ratings.newton import Fit
from arena.ratings.seats import Seats

_QUANTILE = 0.975
NORMAL_MARGIN = float(ndtri(_QUANTILE))

_CHUNK_FLOATS = 500_000
# Without a prior, leaving a deal out can cut some bots off from the rest. The score is zero in that
# direction, and leaving a trace of the deal in turns the 0/0 into no move.
_TRACE = 1e-5
# A deal that could add no more than this share to any variance is left out of the floor.
_NEGLIGIBLE = 0.1


class Uncertainty:
    """How far the parameters of a fit can be trusted."""

    def __init__(self, seats: Seats, fit: Fit) -> None:
        total = seats.parameters
        self._bots = len(seats.names)
        self._posterior = fit.covariance
        self._influential: list[Deals] = []
        pushes, deal_count = np.zeros(total * total), np.zeros(total, dtype=np.intp)
        for deals in by_deal(seats, fit.parameters):
            own = deals.parameters
            cells = own[:, :, None] * total + own[:, None, :]
            # The move is (H - H_deal)^-1 score. By Woodbury's identity that is H^-1 push, where
            # push solves a system no larger than the deal's own parameters.
            leverage = deals.information @ fit.covariance.take(cells)
            influential = np.einsum("dpp->d", leverage) * (deals.games - 1) > _NEGLIGIBLE
            self._influential.append(Deals._make(column[influential] for column in deals))
            leverage *= _TRACE - 1
            leverage += np.eye(own.shape[1])
            push = np.linalg.solve(leverage, deals.score[:, :, None])
            np.add.at(pushes, cells.ravel(), (push * push.mT).ravel())
            deal_count += np.bincount(own.ravel(), minlength=total)
        self._pushes = pushes.reshape(total, total)
        self.student: Floats = np.where(
            deal_count > 1, stdtrit(np.maximum(deal_count - 1, 1), _QUANTILE), 0
        )
        """For each parameter, Student's t for its number of deals, or 0 if it has only one."""

    def margins(self, contrasts: Floats, student: Floats) -> Floats:
        """Half the width of the interval of each figure in `contrasts @ parameters`."""
        response = self._posterior @ contrasts.T  # each figure's response to each parameter's score
        worst_deal = np.zeros(len(contrasts))
        for _, own_response, copies in self._responses(response):
            share = np.einsum("dpc,dpc->dc", own_response, copies)
            worst_deal = np.maximum(worst_deal, share.max(axis=0))
        floor = (contrasts * response.T).sum(axis=1) + worst_deal
        return _margin(student, (self._pushes @ response * response).sum(axis=0), floor)

    def gap_margins(self, chosen: Ints) -> Floats:
        """The margin of the gap between every two of these bots, with a floor from their deals."""
        bots = self._bots
        worst_deal = np.zeros(bots * bots)
        for own, own_response, copies in self._responses(self._posterior[:, :bots]):
            share = np.einsum("dpb,dpb->db", own_response, copies)
            bot = own.clip(max=bots - 1)  # an opening's term stands in as one more bot
            between = np.take_along_axis(own_response, bot[:, None, :], axis=2).mT @ copies
            gaps = np.take_along_axis(share, bot, axis=1)[:, :, None] + share[:, None] - 2 * between
            seated = own < bots
            cells = own[seated][:, None] * bots + np.arange(bots)
            np.maximum.at(worst_deal, cells.ravel(), gaps[seated].ravel())
        worst = worst_deal.reshape(bots, bots)[np.ix_(chosen, chosen)]
        response = self._posterior[:, chosen]
        floor = _of_gaps(response[chosen]) + np.maximum(worst, worst.T)
        student = np.maximum.outer(self.student[chosen], self.student[chosen])
        return _margin(student, _of_gaps(response.T @ self._pushes @ response), floor)

    def _responses(self, response: Floats) -> Iterator[tuple[Ints, Floats, Floats]]:
        """Influential deals' parameters, their `response` rows, and copies' information @ rows."""
        for deals in self._influential:
            step = max(1, _CHUNK_FLOATS // (deals.parameters.shape[1] * response.shape[1] or 1))
            for first in range(0, len(deals.games), step):
                own, _, information, games = Deals._make(c[first : first + step] for c in deals)
                rows = response[own]
                yield own, rows, (information * (games - 1)[:, None, None]) @ rows


def _of_gaps(covariance: Floats) -> Floats:
    variance: Floats = np.add.outer(covariance.diagonal(), covariance.diagonal())
    return variance - covariance - covariance.T


def _margin(student: Floats, jackknife: Floats, floor: Floats) -> Floats:
    margin: Floats = np.maximum(
        student * np.sqrt(jackknife.clip(min=0)), NORMAL_MARGIN * np.sqrt(floor.clip(min=0))
    )
    return margin
