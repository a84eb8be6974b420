"""Forecasts of the scores, fitted to a table's first two thirds and judged on the rest."""

from dataclasses import dataclass

import numpy as np

from analytics.study import paper
from analytics.study.days import Days
from analytics.study.recalibration import recalibrate
from analytics.words import forecast
from analytics.words.scale import SCORES


@dataclass(frozen=True)
class Errors:
    share_error: float
    """The mean absolute difference over the seven shares, in percentage points."""
    mean_rmse: float


@dataclass(frozen=True)
class Holdout:
    days: int
    errors: dict[str, Errors]
    mean_coverage: float
    """How often the recalibrated 90% range held the day's mean score."""


def errors_of(forecasts: np.ndarray, observed: np.ndarray) -> Errors:
    misses = forecasts - observed
    return Errors(100 * float(np.abs(misses).mean()), float(np.sqrt(np.mean((misses @ SCORES) ** 2))))


def holdout(days: Days) -> Holdout:
    cut = len(days) * 2 // 3
    past, future = days.where(slice(cut)), days.where(slice(cut, None))
    world = [forecast(word) for word in future.words]
    recalibrated = list(map(recalibrate(past).apply, world))
    forecasts = {
        "the average day": past.shares.mean(axis=0),
        "the paper's chain, rebuilt by us": paper.fit(past.puzzle, past.words, past.shares).predict(
            future.words, future.puzzle
        ),
        "our forecast for NYT's players": np.array([one.distribution for one in world]),
        "our forecast, recalibrated": np.array([one.distribution for one in recalibrated]),
    }
    errors = {name: errors_of(shares, future.shares) for name, shares in forecasts.items()}
    held = [one.mean_low <= mean <= one.mean_high for one, mean in zip(recalibrated, future.means, strict=True)]
    return Holdout(len(future), errors, float(np.mean(held)))
