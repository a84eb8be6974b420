"""How hard each day was, on the ordinal scale: normal around what the word's forecast says, or around zero."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from analytics.players.layout import Layout

DAY_SD = 0.45
"""How much days differ before any game is seen. About what NYT's daily averages show."""
MISS_SD = 0.25
"""How far a day lies from its word's forecast before any game is seen."""
LEVEL_SD = 0.5
"""How far a group's typical player may lie from the world's."""
_PRIOR_DAYS = 6
_RESPONSE_SD = 0.25
_CHOOSY_SHARE = 0.15
_CHOOSY_SD = 0.7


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
    residual -= precision * (layout.by_seat(residual) / (layout.by_seat(precision) + 1e-9))[layout.seat]
    totals, weight = layout.by_day(residual), 1 / (variance + 1 / days.precision)
    others = layout.from_days(days.precision) - precision
    discount = 1 / (1 + layout.from_days(variance) * others)
    present = layout.by_seat(others * discount)
    present_pull = layout.by_seat((layout.from_days(totals) - residual) * discount)
    absent, absent_pull = (
        whole.sum() - layout.by_seat(layout.from_days(whole)) for whole in (weight, weight * totals / days.precision)
    )
    information = present * absent / (present + absent + 1e-9)
    contrast = (present_pull * absent - absent_pull * present) / (present + absent + 1e-9)
    slab = 1 / (information + _CHOOSY_SD**-2)
    choosy = expit(logit(_CHOOSY_SHARE) + (np.log(slab / _CHOOSY_SD**2) + slab * contrast**2) / 2)
    effect = layout.by_day((choosy * slab * contrast)[layout.seat])
    effect -= weight @ effect / weight.sum()
    # Players who skip the same days would each claim the whole effect, so the sum is scaled back to what the days show.
    return effect * np.clip((weight * effect) @ (days.value - expected) / (weight @ effect**2 + 1e-12), 0, 1)
