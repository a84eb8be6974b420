"""How hard each day was, on the ordinal scale: normal around what the word's forecast says, or around zero."""

from dataclasses import dataclass

import numpy as np

DAY_SD = 0.45
"""How much days differ before any game is seen. About what NYT's daily averages show."""
MISS_SD = 0.25
"""How far a day lies from its word's forecast before any game is seen."""
LEVEL_SD = 0.5
"""How far a group's typical player may lie from the world's."""
_PRIOR_DAYS = 6
_RESPONSE_SD = 0.25


@dataclass(frozen=True)
class DayPrior:
    response: float = 1.0
    """Units of difficulty for each guess by which a word's forecast exceeds the average day."""
    known_variance: float = MISS_SD**2
    unknown_variance: float = DAY_SD**2

    def of(self, excess: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The mean and variance of days whose forecasts exceed the average by `excess`; NaN is an unknown word."""
        unknown = np.isnan(excess)
        mean = np.where(unknown, 0, self.response * excess)
        return mean, np.where(unknown, self.unknown_variance, self.known_variance)


@dataclass(frozen=True)
class Readings:
    """What each day's games say once the players' skills are taken off."""

    value: np.ndarray
    precision: np.ndarray
    scatter: np.ndarray
    """The variance of `value` as seen in the disagreement between the day's players."""
    shared: np.ndarray
    """Whether two or more played. One game alone cannot tell a hard day from bad luck."""


def learn(prior: DayPrior, days: Readings, excess: np.ndarray, level: float) -> tuple[DayPrior, float, float]:
    """A better prior, the shift that all days share (it belongs to the players' `level`), and that shift's variance.

    Shift and response are a Bayesian regression. Each variance takes one scoring step of a weighted moment estimate.
    """
    known = ~np.isnan(excess)
    design = np.stack([np.ones(len(excess)), np.where(known, excess, 0)])
    weighted = design / (prior.of(excess)[1] + 1 / days.precision)
    belief = np.array([LEVEL_SD, _RESPONSE_SD]) ** -2
    information = weighted @ design.T + np.diag(belief)
    shift, response = np.linalg.solve(information, weighted @ days.value + belief * [-level, 1])
    shift_variance = 1 / information[0, 0]

    def variance(current: float, start: float, misses: np.ndarray, counted: np.ndarray) -> float:
        weight = counted * (current / (current + 1 / days.precision)) ** 2
        total = weight @ (misses**2 + shift_variance - days.scatter) + _PRIOR_DAYS * start**2
        return float(np.clip(total / (weight.sum() + _PRIOR_DAYS), 0.1**2, 3**2))

    centred = days.value - shift
    known_variance = variance(prior.known_variance, MISS_SD, centred - response * design[1], days.shared & known)
    unknown_variance = variance(prior.unknown_variance, DAY_SD, centred, days.shared)
    return DayPrior(float(response), known_variance, unknown_variance), float(shift), float(shift_variance)
