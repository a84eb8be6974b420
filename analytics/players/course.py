"""A player's skill over time: a Gaussian process through their results against expectation.

The drift is Matérn 3/2 with a length of 90 days. Its size has a half-normal prior and is integrated out, so the course
stays flat unless the games say otherwise.
"""

from dataclasses import dataclass

import numpy as np

_STRETCHES = 30
_LENGTH = 90
_DRIFT_SCALE = 0.2
_DRIFTS = np.linspace(0.01, 1, 34)[:, None]


@dataclass(frozen=True)
class Course:
    days: np.ndarray
    """The middle of each stretch of days."""
    played: np.ndarray
    """The stretch's average, as if on average days. NaN where there were no games."""
    skill: np.ndarray
    low: np.ndarray
    high: np.ndarray
    """95%."""


def skill_course(days: np.ndarray, surprises: np.ndarray, skill: float, skill_sd: float) -> Course:
    """`surprises` are one player's scores less what was expected of them, in the order of `days`; at least one."""
    span = int(days[-1] - days[0]) + 1
    stretches = min(span, _STRETCHES)
    stretch = (days - days[0]) * stretches // span
    middles = days[0] + (np.arange(stretches) + 0.5) * span / stretches - 0.5
    games = np.bincount(stretch)
    means = np.bincount(stretch, surprises) / np.maximum(games, 1)
    noise = (np.sum((surprises - means[stretch]) ** 2) + 10) / (len(days) - np.count_nonzero(games) + 10)

    distance = np.sqrt(3) * np.abs(middles[:, None] - middles) / _LENGTH
    # The drift averages to zero over the player's games, since `skill` is their level over all of them.
    centring = np.eye(stretches) - games / len(days)
    kernel = centring @ ((1 + distance) * np.exp(-distance)) @ centring.T
    root = np.sqrt(games / noise)
    strengths, axes = np.linalg.eigh(root[:, None] * kernel * root)
    seen, reach = (root * means) @ axes, (kernel * root) @ axes
    damping = 1 / (1 + _DRIFTS**2 * strengths)
    log_weights = (np.log(damping).sum(axis=1) - damping @ seen**2 - (_DRIFTS[:, 0] / _DRIFT_SCALE) ** 2) / 2
    weights = np.exp(log_weights - log_weights.max())
    weights /= weights.sum()
    drifts = _DRIFTS**2 * (damping * seen) @ reach.T
    variances = _DRIFTS**2 * np.diag(kernel) - _DRIFTS**4 * damping @ (reach**2).T
    drift = weights @ drifts
    margin = 1.96 * np.sqrt(np.maximum(weights @ (variances + (drifts - drift) ** 2), 0) + skill_sd**2)
    line, low, high = np.clip(skill + drift + np.outer([0, -1, 1], margin), 1, 7)
    return Course(middles, np.where(games > 0, np.clip(skill + means, 1, 7), np.nan), line, low, high)
