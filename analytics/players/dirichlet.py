"""The head to head of "Ask a Bayesian: Who Is Better at Wordle?".

Each player's shares of the scores have a Dirichlet prior and a multinomial likelihood, and skill is the mean number
of guesses. The post sampled the posterior; here it is computed, so the same counts always give the same answer.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from analytics.errors import InputError

_CELLS_PER_SD = 12
_REACH = 7
_LOG_STEP = 0.15


@dataclass(frozen=True)
class Posterior:
    """A distribution on an even grid, with its exact moments and 95% highest-density interval."""

    values: np.ndarray
    density: np.ndarray
    mean: float
    sd: float
    low: float
    high: float


@dataclass(frozen=True)
class DirichletComparison:
    one: Posterior
    other: Posterior
    difference: Posterior
    """One minus the other."""
    p_better: float
    """The probability that the first needs fewer guesses."""


def dirichlet_compare(one: ArrayLike, other: ArrayLike, prior: ArrayLike = 1) -> DirichletComparison:
    """Two players' counts of 1..6, or of 1..6 and X (as 7). `prior` is one concentration, or one for each outcome."""
    one, other, prior = (np.asarray(numbers, float) for numbers in (one, other, prior))
    if one.shape not in ((6,), (7,)) or other.shape != one.shape or prior.shape not in ((), one.shape):
        raise InputError("Both players and the prior need the same six or seven outcomes.")
    if not (np.isfinite(one + other + prior).all() and min(one.min(), other.min()) >= 0 and prior.min() > 0):
        raise InputError("Counts cannot be negative, and the prior must be above zero.")
    alphas = one + prior, other + prior
    (mean, sd), (other_mean, other_sd) = map(_moments, alphas)
    step = max(sd, other_sd) / _CELLS_PER_SD
    first, second = (_skill(alpha, step) for alpha in alphas)
    density = np.convolve(first.density, second.density[::-1]) * step
    values = first.values[0] - second.values[-1] + step * np.arange(len(density))
    p_better = float(density @ np.clip(0.5 - values / step, 0, 1) / density.sum())
    difference = _posterior(values, density, mean - other_mean, float(np.hypot(sd, other_sd)))
    return DirichletComparison(first, second, difference, p_better)


def _moments(alpha: np.ndarray) -> tuple[float, float]:
    scores, shares = np.arange(1, len(alpha) + 1), alpha / alpha.sum()
    mean = float(shares @ scores)
    return mean, float(np.sqrt(shares @ (scores - mean) ** 2 / (alpha.sum() + 1)))


def _skill(alpha: np.ndarray, step: float) -> Posterior:
    mean, sd = _moments(alpha)
    cells = int(_REACH * sd / step) + 1
    values = mean + step * np.arange(-cells, cells + 1)
    below = np.clip(_below(alpha, values[1:] - step / 2), 0, 1)
    return _posterior(values, np.diff(np.maximum.accumulate(below), prepend=0, append=1) / step, mean, sd)


def _below(alpha: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The distribution function. The mean is below x when a sum of independent gammas weighted by (score − x) is below
    zero, which Imhof (1961) gives as one integral. It is taken by the trapezium rule in the logarithm."""
    weights = np.arange(1, len(alpha) + 1) - values[:, None]
    weights /= np.sqrt(weights**2 @ alpha)[:, None]
    turns = np.exp(np.arange(-5, 2.5 + min(14 / alpha.sum(), 100), _LOG_STEP))[:, None, None] * weights
    integrand = np.sin(np.arctan(turns) @ alpha) * np.exp(-0.5 * np.log1p(turns**2) @ alpha)
    # Below the first node the integrand shrinks geometrically.
    return 0.5 - (integrand.sum(axis=0) + integrand[0] / np.expm1(_LOG_STEP)) * _LOG_STEP / np.pi


def _posterior(values: np.ndarray, density: np.ndarray, mean: float, sd: float) -> Posterior:
    fine = np.linspace(values[0], values[-1], 16 * len(values) + 1)
    heights = np.interp(fine, values, density)
    tallest = np.sort(heights)[::-1]
    inside = fine[heights >= tallest[np.searchsorted(np.cumsum(tallest), 0.95 * tallest.sum())] * (1 - 1e-9)]
    return Posterior(values, density, mean, sd, float(inside[0]), float(inside[-1]))
