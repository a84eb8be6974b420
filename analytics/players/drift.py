"""How skill moves over time: a random walk, perhaps with a trend, followed by a Kalman smoother.

Most people hardly change, some wander, a few change fast, and a few keep on improving. Each player is a mixture of the
four, weighed by how well each explains their results and by how common it is in the group. So a course stays flat
unless the results say otherwise.
"""

from dataclasses import dataclass

import numpy as np

_PACES, _TRENDS, _SHARES = np.array([[0.05, 0.5, 1.8, 1], [0, 0, 0, 2.5], [0.55, 0.32, 0.09, 0.04]])[:, :, None]
"""For each sort: the standard deviations of walk and trend, as multiples of `Priors.drift`, and its share."""
_SHARES_WEIGHT = 6
_IDLE_PACE = 0.5
"""Once someone stops playing their trend stops, and their walk slows to this share."""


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
    played, clock = precision > 0, middles[:, None] / 100
    time = clock.clip(clock[played.argmax(axis=0), 0], clock[-1 - played[::-1].argmax(axis=0), 0])
    steps = np.diff(time + _IDLE_PACE**2 * (clock - time), axis=0)[:, None] * (pace * _PACES) ** 2
    time -= (time * precision).sum(axis=0) / total

    # Time is smoothed alongside the results, which is all that the trend's regression needs.
    # Axes: stretch; precision, pull or time's pull; forward or backward; sort; player.
    seen = np.stack([precision, pull, precision * time], axis=1)
    seen = np.stack([seen, seen[::-1]], axis=2)[:, :, :, None]
    known = np.zeros((len(middles), 3, 2, len(_PACES), len(total)))
    for stretch, step in enumerate(np.stack([steps, steps[::-1]], axis=1)):
        ahead = np.add(known[stretch], seen[stretch], out=known[stretch + 1])
        ahead /= 1 + ahead[0] * step
    whole = known[:, :, 0] + known[::-1, :, 1]
    whole += seen[:, :, 0]
    variances = 1 / (whole[:, 0] + 1e-9)
    means, lag = whole[:, 1] * variances, time[:, None] - whole[:, 2] * variances
    kept = (1 - known[1:, 0, 0] * steps).prod(axis=0)

    belief = 1 / ((pace * _TRENDS) ** 2 + 1e-12)
    trend_variance = 1 / (np.einsum("spm,sm->pm", lag, precision * time) + belief)
    leverage = lag * trend_variance
    means += leverage * np.einsum("spm,sm->pm", lag, pull)
    evidence = np.einsum("spm,sm->pm", means, pull) + np.log(kept * variances[-1] * trend_variance * belief)
    variances += leverage * lag
    likelihood, shares = np.exp((evidence - evidence.max(axis=0)) / 2), _SHARES
    for _ in range(3):
        weights = likelihood * shares
        weights /= weights.sum(axis=0)
        shares = weights.sum(axis=1, keepdims=True) + _SHARES_WEIGHT * _SHARES

    mean = np.einsum("spm,pm->sm", means, weights)
    variances += means * means
    variance = np.einsum("spm,pm->sm", variances, weights) - mean**2 - 1 / total
    return Drift(mean, np.where(total > 1e-6, np.maximum(variance, 0), 0))
