"""How hard each puzzle was: normal around what the world's scores on it say, or around zero."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import expit, logit

from analytics.players.drift import Drift, follow
from analytics.players.layout import Layout
from analytics.players.likelihood import Priors

MISS_SD = 0.25
"""How far a puzzle lies from its forecast before any game is seen."""
_REAL_SD = 0.1
"""The same from the world's measured mean."""
_PRIOR_DAYS = 6
_RESPONSE_SD = 0.25
_CHOOSY_SHARE = 0.15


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
class Days:
    """The arrays are by puzzle."""

    excess: np.ndarray
    real: np.ndarray
    """What `DayPrior.of` takes."""
    prior: DayPrior
    mean: np.ndarray
    doubt: np.ndarray
    """Each puzzle's difficulty, and its variance given the players' skills."""
    skipped: np.ndarray
    """The part of its prior mean that comes from who played it."""
    tide: Drift
    """When everyone improves together the puzzles seem to get easier. That drift, of one column, is the players'."""

    @classmethod
    def unplayed(cls, layout: Layout, priors: Priors, excess: np.ndarray, real: np.ndarray) -> Self:
        prior, still = DayPrior(priors.day**2), np.zeros((len(layout.middles), 1))
        return cls(excess, real, prior, *prior.of(excess, real), np.zeros(len(excess)), Drift(still, still))

    @property
    def variance(self) -> np.ndarray:
        """Before its own results are seen."""
        return self.prior.of(self.excess, self.real)[1]

    def refit(
        self, layout: Layout, priors: Priors, precision: np.ndarray, pull: np.ndarray, *, skipping: bool
    ) -> tuple[Self, np.ndarray]:
        """From each result's reading of its puzzle. Also gives how much of each puzzle's readings is now explained."""
        days = _Readings.of(layout, precision, pull)
        weekly = _weekly(layout, days, self.prior.unknown_variance, priors.weekday) if priors.weekday else 0
        prior, shift = _learn(self.prior, replace(days, value=days.value - weekly), self.excess, self.real, priors)
        start, variance = prior.of(self.excess, self.real)
        start += weekly
        skipped = (
            _skipping(layout, priors, days, start + shift, variance, precision, pull) if skipping else self.skipped
        )
        start += skipped

        weight, before = days.shared / (variance + 1 / days.precision), self.tide.mean[layout.stretch, 0]
        misses = weight * (days.value + before - start - shift)
        tide = follow(layout.by_stretch(weight), layout.by_stretch(misses), layout.middles, priors.drift)
        risen, doubt = tide.mean[layout.stretch, 0] - before, 1 / (days.precision + 1 / variance)
        mean = start + doubt * days.precision * (days.value - risen - start)
        return replace(self, prior=prior, mean=mean, doubt=doubt, skipped=skipped, tide=tide), mean + risen


@dataclass(frozen=True)
class _Readings:
    """What each day's games say once the players' skills are taken off."""

    value: np.ndarray
    precision: np.ndarray
    scatter: np.ndarray
    """The variance of `value` as seen in the disagreement between the day's players, if there are several."""
    shared: np.ndarray
    """Whether two or more played. One game alone cannot tell a hard day from bad luck."""

    @classmethod
    def of(cls, layout: Layout, precision: np.ndarray, pull: np.ndarray) -> Self:
        total = layout.by_day(precision)
        value = layout.by_day(pull) / total
        within = layout.by_day(pull * pull / precision) - total * value**2
        shared = layout.turnout > 1
        return cls(value, total, np.where(shared, within / np.maximum(layout.turnout - 1, 1), 1) / total, shared)


def _learn(
    prior: DayPrior, days: _Readings, excess: np.ndarray, real: np.ndarray, priors: Priors
) -> tuple[DayPrior, float]:
    """A better prior, and the shift that all days share, which belongs to the players' level.

    Shift and response are a Bayesian regression. Each variance takes one scoring step of a weighted moment estimate.
    """
    known = ~np.isnan(excess)
    design = np.stack([np.ones(len(excess)), np.where(known, excess, 0)])
    weighted = design / (prior.of(excess, real)[1] + 1 / days.precision)
    belief = np.array([priors.day, _RESPONSE_SD]) ** -2
    information = weighted @ design.T + np.diag(belief)
    shift, response = np.linalg.solve(information, weighted @ days.value + belief * [0, 1])

    def variance(current: float, start: float, misses: np.ndarray, counted: np.ndarray) -> float:
        weight = counted * (current / (current + 1 / days.precision)) ** 2
        total = weight @ (misses**2 + 1 / information[0, 0] - days.scatter) + _PRIOR_DAYS * start**2
        return min(max(total / (weight.sum() + _PRIOR_DAYS), (start / 4) ** 2), 3**2)

    centred = days.value - shift
    counted = np.where(days.shared, 1, priors.measured * _PRIOR_DAYS / (_PRIOR_DAYS + days.shared.sum()))
    prior = replace(prior, unknown_variance=variance(prior.unknown_variance, priors.day, centred, counted))
    if known.any():
        misses = centred - response * design[1]
        forecast_variance = variance(prior.forecast_variance, MISS_SD, misses, days.shared & known & ~real)
        real_variance = variance(prior.real_variance, _REAL_SD, misses, days.shared & real)
        prior = DayPrior(prior.unknown_variance, forecast_variance, real_variance, float(response))
    return prior, float(shift)


def _weekly(layout: Layout, days: _Readings, variance: float, weekday_sd: float) -> np.ndarray:
    """What the day of the week says about each puzzle: Saturday's Mini is larger, and Monday's crossword is easy."""
    weekday, weight = layout.day[layout.starts] % 7, 1 / (variance + 1 / days.precision)
    misses = days.value - weight @ days.value / (weight.sum() + 1e-9)
    precision, pull = (np.bincount(weekday, one, 7) for one in (weight, weight * misses))
    spread = weekday_sd**2
    for _ in range(3):
        doubt = 1 / (precision + 1 / spread)
        spread = (np.sum((doubt * pull) ** 2 + doubt) + weekday_sd**2) / 8
    return (doubt * pull)[weekday]


def _skipping(
    layout: Layout,
    priors: Priors,
    days: _Readings,
    expected: np.ndarray,
    variance: np.ndarray,
    precision: np.ndarray,
    pull: np.ndarray,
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
    slab = 1 / (information + priors.choosy**-2)
    choosy = expit(logit(_CHOOSY_SHARE) + (np.log(slab / priors.choosy**2) + slab * contrast**2) / 2)
    effect = layout.by_day((choosy * slab * contrast)[layout.member])
    effect -= weight @ effect / (weight.sum() + 1e-12)
    # Players who skip the same days would each claim the whole effect, so the sum is scaled back to what the days show.
    return effect * np.clip((weight * effect) @ (days.value - expected) / (weight @ effect**2 + 1e-12), 0, 1)
