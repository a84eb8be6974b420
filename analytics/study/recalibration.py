"""The word forecast, carried from NYT's players to another population.

For each score, the other population's log odds of having finished by then is a straight line in the forecast's: a
fractional logit (Papke and Wooldridge, 1996), with recent days counting most and a weak normal prior on no change.
The 90% ranges are quantiles of the misses on those days, in proportion to how unsure the forecast is of each word.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from analytics.study.days import Days
from analytics.words import Forecast, forecast
from analytics.words.scale import SCORES, log_odds, shares_of

HALF_LIFE = 120.0
_PRIOR = 0.002
"""The prior's precision, where one day's shares weigh as one game."""
_NO_CHANGE = np.array([0.0, 1.0])
_TAIL = 0.05


@dataclass(frozen=True)
class Recalibration:
    lines: np.ndarray
    """(6, 2): the intercept and slope for each of the scores 1 to 6."""
    share_misses: np.ndarray
    """(2, 7): the ends of each share's range, on the arcsine scale."""
    mean_misses: np.ndarray

    def apply(self, world: Forecast) -> Forecast:
        """The class stays, since the order of words does."""
        shares, doubt = _carried(self.lines, log_odds(world.distribution)), world.mean_high - world.mean_low
        mean = float(shares @ SCORES)
        low, high = np.sin((_arcsine(shares) + doubt * self.share_misses).clip(0, np.pi / 2)) ** 2
        below, above = (mean + doubt * self.mean_misses).clip(1, 7).tolist()
        return replace(
            world,
            distribution=shares,
            low=np.minimum(low, shares),
            high=np.maximum(high, shares),
            mean=mean,
            mean_low=min(below, mean),
            mean_high=max(above, mean),
        )


def _arcsine(shares: np.ndarray) -> np.ndarray:
    return np.arcsin(np.sqrt(shares.clip(0, 1)))


def _carried(lines: np.ndarray, odds: np.ndarray) -> np.ndarray:
    return shares_of(lines[:, 0] + lines[:, 1] * odds)


def _line(odds: np.ndarray, finished: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Newton's method, with steps kept short while the line is still far off."""
    design, line = np.column_stack([np.ones(len(odds)), odds]), _NO_CHANGE
    for _ in range(100):
        fitted = expit(design @ line)
        slope = design.T @ (weights * (finished - fitted)) - _PRIOR * (line - _NO_CHANGE)
        step = np.linalg.solve(design.T * (weights * fitted * (1 - fitted)) @ design + _PRIOR * np.eye(2), slope)
        reach = np.abs(design @ step).max()
        line = line + step / max(reach, 1)
        if reach < 1e-8:
            return line
    raise ArithmeticError("The recalibration did not converge.")


def recalibrate(days: Days, half_life: float = HALF_LIFE) -> Recalibration:
    """Fit to days that each have a word and its scores."""
    forecasts = [forecast(word) for word in days.words]
    weights = 0.5 ** ((days.puzzle.max() - days.puzzle) / half_life)
    odds, finished = log_odds(np.array([one.distribution for one in forecasts])), days.shares.cumsum(axis=1)
    lines = np.array([_line(odds[:, score], finished[:, score], weights) for score in range(6)])

    fitted = _carried(lines, odds)
    misses = np.column_stack([_arcsine(days.shares) - _arcsine(fitted), days.means - fitted @ SCORES])
    misses /= np.array([[one.mean_high - one.mean_low] for one in forecasts])
    # The misses are of the days fitted, and few of them: each tail gives up one day's worth to make up for that.
    tail = max(_TAIL - (weights**2).sum() / weights.sum() ** 2, 0)
    ends = np.quantile(misses, [tail, 1 - tail], axis=0, weights=weights, method="inverted_cdf")
    return Recalibration(lines, ends[:, :-1], ends[:, -1])
