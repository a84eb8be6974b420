"""How skill moves over time: a random walk, followed by a Kalman smoother.

Most people hardly change and a few change fast. So each player's pace is one of several, weighed by how well it
explains their results and by how common it is in the group. The course stays flat unless the results say otherwise.
"""

from dataclasses import dataclass

import numpy as np

_PACES = np.array([0.03, 0.3, 1, 3])[:, None]
"""As multiples of `Priors.drift`."""
_SHARES = np.array([0.68, 0.19, 0.1, 0.03])[:, None]
_SHARES_WEIGHT = 6


@dataclass(frozen=True)
class Drift:
    """Tables of stretches by players. Each player's drift averages zero over their results, so it is independent of
    their level over all of them, and the two can be estimated apart."""

    mean: np.ndarray
    variance: np.ndarray


def follow(precision: np.ndarray, pull: np.ndarray, middles: np.ndarray, pace: float) -> Drift:
    """`precision` and `pull` (precision × value) are each stretch's reading of each player."""
    total = precision.sum(axis=0) + 1e-9
    pull = pull - precision * (pull.sum(axis=0) / total)
    steps = np.diff(middles)[:, None, None] / 100 * (pace * _PACES) ** 2

    # Axes: stretch; precision or pull; forward or backward in time; pace; player.
    seen = np.stack([precision, pull], axis=1)
    seen = np.stack([seen, seen[::-1]], axis=2)[:, :, :, None]
    both_steps = np.stack([steps, steps[::-1]], axis=1)
    known = np.zeros((len(middles), 2, 2, len(_PACES), len(total)))
    for stretch, step in enumerate(both_steps):
        ahead = np.add(known[stretch], seen[stretch], out=known[stretch + 1])
        ahead /= 1 + ahead[0] * step
    before, after = known[:, :, 0], known[::-1, :, 1]
    whole = before + after
    whole += seen[:, :, 0]
    variances = 1 / (whole[:, 0] + 1e-9)
    means = whole[:, 1] * variances

    kept = 1 - before[1:, 0] * steps
    evidence = np.log(kept.prod(axis=0) * variances[-1]) + (before[1:, 1] ** 2 * steps / kept).sum(axis=0)
    evidence += means[-1] * whole[-1, 1]
    likelihood, shares = np.exp((evidence - evidence.max(axis=0)) / 2), _SHARES
    for _ in range(3):
        weights = likelihood * shares
        weights /= weights.sum(axis=0)
        shares = weights.sum(axis=1, keepdims=True) + _SHARES_WEIGHT * _SHARES

    mean = np.einsum("spm,pm->sm", means, weights)
    variances += means * means
    variance = np.einsum("spm,pm->sm", variances, weights) - mean**2 - 1 / total
    return Drift(mean, np.where(total > 1e-6, np.maximum(variance, 0), 0))
