"""How hard each puzzle was: normal around what the world's scores on it say, or around zero."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import expit, logit

from analytics.players.layout import Layout

MISS_SD = 0.25
"""How far a puzzle lies from its forecast before any game is seen."""
_REAL_SD = 0.1
"""The same from the world's measured mean."""
_PRIOR_DAYS = 6
_RESPONSE_SD = 0.25
_CHOOSY_SHARE = 0.15
_CHOOSY_SD = 0.7


@dataclass(frozen=True)
class DayPrior:
    unknown_variance: float
    forecast_variance: float = MISS_SD**2
    real_variance: float = _REAL_SD**2
    response: float = 1.0
    """Units of difficulty for each step by which the world finds a puzzle worse than the average one."""

    def of(self, excess: np.ndarray, real: np.ndarray | bool = False) -> tuple[np.ndarray, np.ndarray]:
        """The mean and variance of puzzles that are worse than the average by `excess`; NaN is an unknown one."""
        unknown, known_variance = np.isnan(excess), np.where(real, self.real_variance, self.forecast_variance)
        return np.where(unknown, 0, self.response * excess), np.where(unknown, self.unknown_variance, known_variance)


@dataclass(frozen=True)
class Readings:
    """What each day's games say once the players' skills are taken off."""

    value: np.ndarray
    precision: np.ndarray
    scatter: np.ndarray
    """The variance of `value` as seen in the disagreement between the day's players."""
    shared: np.ndarray
    """Whether two or more played. One game alone cannot tell a hard day from bad luck."""

    @classmethod
    def of(cls, layout: Layout, precision: np.ndarray, pull: np.ndarray) -> Self:
        total = layout.by_day(precision)
        value = layout.by_day(pull) / total
        within = layout.by_day(pull * pull / precision) - total * value**2
        return cls(value, total, within / np.maximum(layout.turnout - 1, 1) / total, layout.turnout > 1)


def learn(
    prior: DayPrior, days: Readings, excess: np.ndarray, real: np.ndarray, day_sd: float
) -> tuple[DayPrior, float]:
    """A better prior, and the shift that all days share, which belongs to the players' level.

    Shift and response are a Bayesian regression. Each variance takes scoring steps of a weighted moment estimate.
    """
    known = ~np.isnan(excess)
    design = np.stack([np.ones(len(excess)), np.where(known, excess, 0)])
    weighted = design / (prior.of(excess, real)[1] + 1 / days.precision)
    belief = np.array([day_sd, _RESPONSE_SD]) ** -2
    information = weighted @ design.T + np.diag(belief)
    shift, response = np.linalg.solve(information, weighted @ days.value + belief * [0, 1])

    def variance(current: float, start: float, misses: np.ndarray, counted: np.ndarray) -> float:
        weight = counted * (current / (current + 1 / days.precision)) ** 2
        total = weight @ (misses**2 + 1 / information[0, 0] - days.scatter) + _PRIOR_DAYS * start**2
        return min(max(total / (weight.sum() + _PRIOR_DAYS), (start / 4) ** 2), 3**2)

    centred = days.value - shift
    prior = replace(prior, unknown_variance=variance(prior.unknown_variance, day_sd, centred, days.shared))
    if known.any():
        misses = centred - response * design[1]
        forecast_variance = variance(prior.forecast_variance, MISS_SD, misses, days.shared & known & ~real)
        real_variance = variance(prior.real_variance, _REAL_SD, misses, days.shared & real)
        prior = DayPrior(prior.unknown_variance, forecast_variance, real_variance, float(response))
    return prior, float(shift)


def weekly(days: Readings, weekday: np.ndarray, variance: float, weekday_sd: float) -> np.ndarray:
    """What the day of the week says about each puzzle: Saturday's Mini is larger, and Monday's crossword is easy."""
    weight = 1 / (variance + 1 / days.precision)
    misses = days.value - weight @ days.value / (weight.sum() + 1e-9)
    precision, pull = (np.bincount(weekday, one, 7) for one in (weight, weight * misses))
    spread = weekday_sd**2
    for _ in range(3):
        doubt = 1 / (precision + 1 / spread)
        spread = (np.sum((doubt * pull) ** 2 + doubt) + weekday_sd**2) / 8
    return (doubt * pull)[weekday]


def skipping(
    layout: Layout, days: Readings, expected: np.ndarray, variance: np.ndarray, precision: np.ndarray, pull: np.ndarray
) -> np.ndarray:
    """What the list of who played says about each day, beyond its prior. `precision` and `pull` are each game's.

    Pooled days are drawn toward the average, which would flatter someone who shares only on easy ones. So each player
    has a spike-and-slab effect on the days they play, as in Mundlak (1978), "On the Pooling of Time Series and Cross
    Section Data". For most it is zero. The evidence is how other people did against their own averages, so that
    nobody's good play can pass for easy days.
    """
    residual = pull - precision * layout.from_days(expected)
    residual -= precision * (layout.by_member(residual) / (layout.by_member(precision) + 1e-9))[layout.member]
    totals, weight = layout.by_day(residual), 1 / (variance + 1 / days.precision)
    others = layout.from_days(days.precision) - precision
    discount = 1 / (1 + layout.from_days(variance) * others)
    present = layout.by_member(others * discount)
    present_pull = layout.by_member((layout.from_days(totals) - residual) * discount)
    absent, absent_pull = (
        whole.sum() - layout.by_member(layout.from_days(whole)) for whole in (weight, weight * totals / days.precision)
    )
    information = present * absent / (present + absent + 1e-9)
    contrast = (present_pull * absent - absent_pull * present) / (present + absent + 1e-9)
    slab = 1 / (information + _CHOOSY_SD**-2)
    choosy = expit(logit(_CHOOSY_SHARE) + (np.log(slab / _CHOOSY_SD**2) + slab * contrast**2) / 2)
    effect = layout.by_day((choosy * slab * contrast)[layout.member])
    effect -= weight @ effect / (weight.sum() + 1e-12)
    # Players who skip the same days would each claim the whole effect, so the sum is scaled back to what the days show.
    return effect * np.clip((weight * effect) @ (days.value - expected) / (weight @ effect**2 + 1e-12), 0, 1)
