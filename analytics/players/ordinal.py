"""The ordered probit scale: a game is a point on a line plus standard normal noise, and cuts make it a step.

In Wordle a unit on the line is worth about one guess. After McCullagh (1980),
"Regression Models for Ordinal Data".
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_ndtr, ndtr, ndtri


def density(z: np.ndarray) -> np.ndarray:
    return np.exp(-0.5 * z * z) / np.sqrt(2 * np.pi)


def cuts_of(shares: ArrayLike, variance: float = 0) -> np.ndarray:
    """The cuts that give `shares` when positions are centred on zero with this `variance`."""
    floored = np.maximum(shares, 1e-6)
    return ndtri(np.cumsum(floored)[:-1] / floored.sum()) * np.sqrt(1 + variance)


def _standardised(cuts: np.ndarray, position: ArrayLike, variance: ArrayLike) -> np.ndarray:
    return (cuts - np.asarray(position)[..., None]) / np.sqrt(1 + np.asarray(variance))[..., None]


def shares(cuts: np.ndarray, position: ArrayLike, variance: ArrayLike) -> np.ndarray:
    """The chances of each step, on a new last axis, when the position itself is normal with this `variance`."""
    floored = np.maximum(np.diff(ndtr(_standardised(cuts, position, variance)), prepend=0, append=1), 1e-9)
    return floored / floored.sum(axis=-1, keepdims=True)


def expected(cuts: np.ndarray, values: np.ndarray, position: ArrayLike, variance: ArrayLike) -> np.ndarray:
    """The mean of `shares`, where the steps are worth `values`."""
    return values[-1] - ndtr(_standardised(cuts, position, variance)) @ np.diff(values)


def linearise(cuts: np.ndarray, step: np.ndarray, position: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The normal reading that matches a step's log-likelihood around `position`: (precision, precision × value)."""
    edges = np.concatenate([[-1e3], cuts, [1e3]])
    below, above = edges[step] - position, edges[step + 1] - position
    # The interval is mirrored into the left tail, where log_ndtr keeps its digits.
    side = np.where(below + above > 0, -1, 1)
    far, near = np.minimum(side * below, side * above), np.maximum(side * below, side * above)
    log_near = log_ndtr(near)
    log_chance = log_near + np.log1p(-np.exp(log_ndtr(far) - log_near))
    at_far, at_near = (np.exp(-0.5 * edge**2 - log_chance) / np.sqrt(2 * np.pi) for edge in (far, near))
    gradient = side * (at_far - at_near)
    precision = np.clip(gradient**2 + near * at_near - far * at_far, 1e-3, 1)
    return precision, precision * position + gradient


def matching_cuts(
    start: np.ndarray, counts: np.ndarray, positions: np.ndarray, variances: np.ndarray, games: np.ndarray
) -> np.ndarray:
    """The cuts at which `games` at each of the `positions` would be expected to end in `counts`."""
    target, weights = cuts_of(counts), games / games.sum()
    cuts, density_weights = start, weights / np.sqrt(1 + variances)
    for _ in range(20):
        z = _standardised(cuts, positions, variances)
        reached = ndtri(np.clip(weights @ ndtr(z), 1e-12, 1 - 1e-12))
        step = (target - reached) * density(reached) / np.maximum(density_weights @ density(z), 1e-12)
        cuts = cuts + np.clip(step, -1, 1)
        if np.abs(step).max() < 1e-2:
            break
    return np.maximum.accumulate(cuts) + 1e-6 * np.arange(len(cuts))
