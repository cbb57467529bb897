"""The most probable parameters, by Newton's method."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import cho_factor, cho_solve, lapack

from arena.ratings.finishes import Floats
from arena.ratings.likelihood import Likelihood, evaluate
from arena.ratings.seats import Seats

_MAX_STEPS = 200
_CONVERGED = 1e-13  # the squared length of a step, in standard errors
_ROUNDING = 1e-11  # the relative error to allow in a log-likelihood
_DAMPING = 1e-9  # keeps the Hessian invertible where the odds are too long for a float


class Fit(NamedTuple):
    """The parameters that maximise the posterior, on the scale of natural logs."""

    parameters: Floats
    covariance: Floats
    """The inverse of minus the Hessian, with the prior included."""


def maximise(seats: Seats, precision: Floats, guess: Floats) -> Fit:
    """Maximise the likelihood times a Normal prior with mean 0 and this precision matrix.

    The objective is concave, and the caller has made sure that it has a finite maximum.
    """
    damped = precision + _DAMPING * np.eye(len(precision))
    parameters = guess
    likelihood = evaluate(seats, parameters)
    for _ in range(_MAX_STEPS):
        root = cho_factor(likelihood.information + damped, check_finite=False)
        gradient = likelihood.score - precision @ parameters
        step = cho_solve(root, gradient, check_finite=False)
        if gradient @ step < _CONVERGED:
            inverse, _ = lapack.dpotri(root[0])  # Only its upper triangle is filled in.
            return Fit(parameters + step, np.triu(inverse) + np.triu(inverse, 1).T)

        # A full step can overshoot. Halve it until it gains a fair part of what the slope promises.
        height = _log_posterior(likelihood, parameters, precision)
        height -= _ROUNDING * (1 + abs(height))
        while True:
            trial = parameters + step
            likelihood = evaluate(seats, trial)
            if _log_posterior(likelihood, trial, precision) >= height + gradient @ step / 4:
                break
            step /= 2
        parameters = trial
    raise ArithmeticError(f"the ratings did not converge in {_MAX_STEPS} steps")


def _log_posterior(likelihood: Likelihood, parameters: Floats, precision: Floats) -> float:
    return likelihood.value - float(parameters @ precision @ parameters) / 2
