"""95% margins of error that allow for the likeness of the games of one deal."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import ndtri, stdtrit

from arena.ratings.newton import Fit
from arena.ratings.seats import Floats, Ints, Seats

_QUANTILE = 0.975
NORMAL_MARGIN = float(ndtri(_QUANTILE))

_CHUNK_FLOATS = 500_000
# Without a prior, leaving a deal out can cut some bots off from the rest. The score is zero in that
# direction, and leaving a trace of the deal in turns the 0/0 into no move.
_TRACE = 1e-5


class _Deals(NamedTuple):
    """Deals that involve equally many parameters. Each array has a row for each deal."""

    parameters: Ints
    score: Floats
    information: Floats
    games: Ints
    """The most games that any one bot played in the deal."""


def margins(seats: Seats, fit: Fit, centring: Floats) -> Floats:
    """Half the width of the interval of each bot's rating, `centring @ strengths`.

    It is the one-step jackknife's, unless that is below a floor. Deals that happen to agree give
    a jackknife variance near zero, so the floor is the posterior variance, plus what the deal
    that matters most would add if its games were copies of one another. That addition fades as
    deals accumulate; with a single deal, it counts the whole league as one game for each bot.
    """
    bots = len(seats.names)
    response = fit.covariance[:, :bots] @ centring  # of each rating, to each parameter's score
    posterior = (centring * response[:bots]).sum(axis=0)
    jackknife, worst_deal, deal_count = np.zeros((3, bots))
    for deals in _deals(seats, fit):
        own = deals.parameters
        own_response = response[own]
        # The move is (H - H_deal)^-1 score. By Woodbury's identity that is H^-1 push, where push
        # solves a system no larger than the deal's own parameters.
        leverage = deals.information @ fit.covariance[own[:, :, None], own[:, None, :]]
        rest = np.eye(own.shape[1]) - (1 - _TRACE) * leverage
        push = np.linalg.solve(rest, deals.score[:, :, None])
        jackknife += np.square(push.mT @ own_response).sum(axis=(0, 1))
        deal_count += np.bincount(own[own < bots], minlength=bots)
        if deals.games.max() > 1:
            share = np.einsum("dpb,dpb->db", own_response, deals.information @ own_response)
            worst_deal = np.maximum(worst_deal, (share * (deals.games[:, None] - 1)).max(axis=0))

    student = np.where(deal_count > 1, stdtrit(np.maximum(deal_count - 1, 1), _QUANTILE), 0)
    floor = NORMAL_MARGIN * np.sqrt(posterior + worst_deal)
    margin: Floats = np.maximum(student * np.sqrt(jackknife), floor)
    return margin


def _deals(seats: Seats, fit: Fit) -> Iterator[_Deals]:
    """Every deal's score and information over its own parameters, in chunks of bounded size."""
    # A slot is one parameter of one deal. A deal's slots are consecutive.
    bots, total = len(seats.names), len(fit.parameters)
    entries = seats.design.tocoo()
    seat, deal = entries.row, seats.deal[entries.row]
    keys, slot, uses = np.unique(
        deal * total + entries.col, return_inverse=True, return_counts=True
    )
    parameter = keys % total
    width = np.bincount(keys // total)
    first = width.cumsum() - width
    games = np.maximum.reduceat(uses * (parameter < bots), first)

    sum_by_slot = csr_array((entries.data, (slot, seat)))
    own_design = csr_array((entries.data, (seat, slot - first[deal])))
    score = np.asarray(sum_by_slot @ fit.likelihood.score)
    seat_information = fit.likelihood.information @ own_design

    for size in np.unique(width):
        alike = np.flatnonzero(width == size)
        step = max(1, _CHUNK_FLOATS // (size * total))
        for row in range(0, len(alike), step):
            chunk = alike[row : row + step]
            slots = first[chunk, None] + np.arange(size)
            rows = (sum_by_slot[slots.ravel()] @ seat_information).toarray()
            information = rows[:, :size].reshape(-1, size, size)
            yield _Deals(parameter[slots], score[slots], information, games[chunk])
