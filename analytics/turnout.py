"""How many will play: ARIMA forecasts of a daily count, picked by a rolling-origin backtest.

The candidates are ARIMA(0,1,1), a drifting level, and ARIMA(1,1,2), a level with a fading trend, each with and without
a weekly term, over a grid of coefficients. They run in their exponential-smoothing form (Hyndman, Koehler, Ord and
Snyder, 2008, chapters 6 and 11), which takes all of them through the days at once and lets a day be missing. Each is
judged by the interval score (Gneiting and Raftery, 2007) of the forecasts it would have made from every earlier day.
The forecast pools the best few.
"""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri

from analytics.errors import InputError

LEVEL = 0.9
FEWEST_DAYS = 21
WEEK = 7

_OFFSET = 10
"""Counts are modelled as log(count + 10): a crowd moves in proportion, and a handful of friends by about one each."""
_MEMORY = 280
"""Older days would weigh next to nothing in the backtest, and are not read."""
_NOISE_HALF_LIFE = 21
_HORIZONS = (1, 3, 7, 14)
_FREAK = 3.5
"""A miss beyond this many standard deviations counts as this many, so that one odd day bends nothing."""
_Z = float(ndtri((1 + LEVEL) / 2))


@dataclass(frozen=True)
class Choice:
    """How the backtest picks."""

    half_life: float = 60.0
    """Days after which a past forecast counts half."""
    pooled: int = 10


@dataclass(frozen=True)
class Models:
    """Smoothing coefficients, one entry for each model."""

    level: np.ndarray
    trend: np.ndarray
    damping: np.ndarray
    weekly: np.ndarray

    def reach(self, days: int) -> np.ndarray:
        """How many days' worth of today's trend has been added 1 to `days` days on: (days, models)."""
        return np.cumsum(self.damping ** np.arange(1, days + 1)[:, None], axis=0)

    def growth(self, days: int) -> np.ndarray:
        """The forecast's standard deviation 1 to `days` days on, as a multiple of tomorrow's."""
        whole_weeks = np.arange(1, days + 1)[:, None] % WEEK == 0
        echo = (self.level + self.trend * self.reach(days) + self.weekly * whole_weeks) ** 2
        return np.sqrt(1 + np.cumsum(echo, axis=0) - echo)

    def name(self, index: int) -> str:
        order = "ARIMA(1,1,2)" if self.trend[index] else "ARIMA(0,1,1)"
        return f"{order} with a weekly term" if self.weekly[index] else order


_TRENDS = [(0.0, 0.0), *itertools.product((0.015, 0.04, 0.1, 0.25), (0.9, 0.97, 0.99))]
CANDIDATES = Models(
    *np.transpose(
        [
            (level, level * trend, damping, (1 - level) * weekly)
            for level in (0.02, 0.05, 0.1, 0.2, 0.35, 0.55, 0.75, 0.95)
            for trend, damping in _TRENDS
            for weekly in (0, 0.12)
        ]
    ).copy()
)


@dataclass(frozen=True)
class States:
    """What each model believes at the end of each day, as (days, models)."""

    level: np.ndarray
    trend: np.ndarray
    weekday: np.ndarray
    """The effect of that day of the week."""
    noise: np.ndarray
    """The standard deviation of a miss one day ahead."""
    misses: np.ndarray


@dataclass(frozen=True)
class Turnout:
    """The days after the last one given: the median count and its 90% interval."""

    expected: np.ndarray
    low: np.ndarray
    high: np.ndarray
    model: str
    """The best of the pooled models."""
    misses: np.ndarray
    """The pool's misses one day ahead on recent days, in standard deviations."""


@dataclass(frozen=True)
class Backtest:
    origins: int
    forecasts: int
    coverage: float
    interval_score: float
    """In counts; lower is better."""


Forecaster = Callable[[np.ndarray, int], Turnout]


def interval_score(actual: ArrayLike, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """A 90% interval's width, plus twenty times the distance by which it missed."""
    return high - low + 2 / (1 - LEVEL) * np.maximum(np.maximum(low - actual, actual - high), 0)


def to_counts(logs: np.ndarray, offset: float = _OFFSET) -> np.ndarray:
    """Back from log(count + offset), to between nobody and everybody alive."""
    return np.maximum(np.exp(np.minimum(logs, np.log(1e10))) - offset, 0)


def smooth(values: np.ndarray, models: Models, freak: float = _FREAK) -> States:
    """Take every model through the days. NaN is a day without a figure, from which nothing is learnt."""
    shape = len(values), len(models.level)
    start = values[~np.isnan(values)][: 2 * WEEK]
    levels, trends, weekdays, noises, misses = np.zeros((5, *shape))
    level, trend = np.full(shape[1], np.median(start[:WEEK])), np.zeros(shape[1])
    variance = np.full(shape[1], start.var() + 1e-4)
    noise, seen, keep = np.sqrt(variance), 1.0, 0.5 ** (1 / _NOISE_HALF_LIFE)
    for day, value in enumerate(values.tolist()):
        trend = trend * models.damping
        level = level + trend
        weekday = weekdays[day - WEEK] if day >= WEEK else 0
        if not math.isnan(value):
            limit = freak * noise + 0.1
            misses[day] = miss = np.minimum(np.maximum(value - level - weekday, -limit), limit)
            level += models.level * miss
            trend += models.trend * miss
            weekday = weekday + models.weekly * miss
            seen = keep * seen + 1
            variance += (miss * miss - variance) / seen
            noise = np.sqrt(variance)
        levels[day], trends[day], weekdays[day], noises[day] = level, trend, weekday, noise
    return States(levels, trends, weekdays, noises, misses)


def _past_scores(values: np.ndarray, states: States, half_life: float) -> np.ndarray:
    """Each candidate's log interval score from all earlier origins, summed over the horizons."""
    reach, growth = CANDIDATES.reach(max(_HORIZONS)), CANDIDATES.growth(max(_HORIZONS))
    scores = np.zeros(len(CANDIDATES.level))
    for ahead in _HORIZONS:
        origins = WEEK + np.flatnonzero(~np.isnan(values[WEEK + ahead :]))
        if len(origins) >= WEEK:
            centre = states.level[origins] + states.trend[origins] * reach[ahead - 1]
            centre += states.weekday[origins - (-ahead % WEEK)]
            half = states.noise[origins] * (_Z * growth[ahead - 1])
            weights = 0.5 ** ((origins[-1] - origins) / half_life)
            scores += np.log(weights @ interval_score(values[origins + ahead, None], centre - half, centre + half))
    return scores


def forecast(counts: ArrayLike, days: int, choice: Choice | None = None) -> Turnout:
    """The next `days` days from one count a day, with NaN where it is not known."""
    choice, counts = choice or Choice(), np.asarray(counts, float)
    known = np.flatnonzero(~np.isnan(counts))
    if len(known) < FEWEST_DAYS:
        raise InputError(f"A turnout forecast needs {FEWEST_DAYS} days of counts, and there are {len(known)}.")
    values = np.log(counts[known[-_MEMORY:][0] :] + _OFFSET)
    states = smooth(values, CANDIDATES)
    best = np.argsort(_past_scores(values, states, choice.half_life), kind="stable")[: choice.pooled]
    pool = Models(*(column[best] for column in vars(CANDIDATES).values()))

    paths = states.level[-1, best] + states.trend[-1, best] * pool.reach(days)
    paths += states.weekday[-WEEK:, best][np.arange(days) % WEEK]
    unknown_days = len(counts) - 1 - known[-1]
    spreads = states.noise[-1, best] * pool.growth(days + unknown_days)[unknown_days:]
    centre, half = paths.mean(axis=1), _Z * np.sqrt((spreads**2).mean(axis=1) + paths.var(axis=1))
    expected, low, high = (to_counts(centre + side * half) for side in (0, -1, 1))
    misses = (states.misses[1:, best] / states.noise[:-1, best]).mean(axis=1)[~np.isnan(values[1:])]
    return Turnout(expected, low, high, pool.name(0), misses[WEEK:])


def backtest(counts: np.ndarray, origins: ArrayLike, days: int, forecaster: Forecaster = forecast) -> Backtest:
    """Forecast up to `days` days from each origin, given only the days before it, and score the rounded intervals."""
    rows = []
    for origin in np.ravel(origins):
        actual = counts[origin : origin + days]
        made = forecaster(counts[:origin], len(actual))
        rows.append(np.array([actual, made.low.round(), made.high.round()])[:, ~np.isnan(actual)])
    actual, low, high = np.hstack(rows)
    covered = (low <= actual) & (actual <= high)
    return Backtest(len(rows), len(actual), float(covered.mean()), float(interval_score(actual, low, high).mean()))
