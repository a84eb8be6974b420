"""The paper's rival law, a three-parameter lognormal, as probability mass on whole counts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from scipy.special import log_ndtr, ndtr

from analytics.crosswords.negative_binomial import moments

_BOUNDS = ((-8, 8), (-4, 4), (-6, 9))


@dataclass(frozen=True)
class ShiftedLognormal:
    """log(y + shift) is normal, and the count is y rounded. Everything below a half is a clean solve."""

    mu: float
    sigma: float
    shift: float

    def at_least(self, unsolved: ArrayLike) -> np.ndarray:
        x = np.asarray(unsolved)
        return np.where(x > 0, ndtr((self.mu - np.log(np.maximum(x, 1) - 0.5 + self.shift)) / self.sigma), 1.0)


def fit_lognormal(tally: np.ndarray) -> tuple[ShiftedLognormal, float]:
    """The maximum-likelihood law and its log-likelihood.

    The search runs over the probit's height and slope at the sample's mean, which barely move as the shift does.
    """
    seen = np.flatnonzero(tally)
    weights = tally[seen] / tally.sum()
    mean, variance = moments(tally)
    scale = np.sqrt(variance + 0.1)
    edges = np.stack([np.maximum(seen - 1, 0), seen])

    def cost(point: np.ndarray) -> tuple[float, np.ndarray]:
        height, slope, offset = point[0], np.exp(point[1]) / scale, np.exp(point[2])
        ratio = (edges + offset) / (mean + offset)
        rise = slope * (mean + offset) * np.log(ratio)
        z = height + rise
        z[0, seen == 0] = -1e9
        # Each interval is mirrored into the left tail, where log_ndtr keeps its digits.
        far, near = log_ndtr(np.where(z.sum(axis=0) > 0, -z[::-1], z))
        mass = near + np.log(np.maximum(-np.expm1(far - near), 1e-300))
        pull = np.exp(-0.5 * z**2 - mass) / np.sqrt(2 * np.pi) * weights * [[-1], [1]]
        bend = slope * offset * (np.log(ratio) + 1 / ratio - 1)
        return -weights @ mass, -np.array([pull.sum(), np.vdot(pull, rise), np.vdot(pull, bend)])

    best = minimize(cost, [0.3, 0, 0], jac=True, method="L-BFGS-B", bounds=_BOUNDS, options={"ftol": 1e-11})
    offset = np.exp(best.x[2])
    sigma = scale / np.exp(best.x[1]) / (mean + offset)
    law = ShiftedLognormal(float(np.log(mean + offset) - best.x[0] * sigma), float(sigma), float(offset - 0.5))
    return law, float(-best.fun * tally.sum())
