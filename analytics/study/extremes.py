"""The hardest, easiest and most unexpected words, among days that few or many may have played.

A day's mean score is its true difficulty plus luck, and true difficulties are normal about the average day, so a day
that few played ranks nearer that average (empirical Bayes: Efron and Morris, 1975). A day is unexpected by the
number of standard deviations between its mean and the word forecast, moved to these players' level.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analytics.words import expected_scores

_PRIOR_DAYS = 10
_WORD_SPREAD = 0.45
_FORECAST_MISS = 0.2
"""What is assumed, with the weight of ten days, of how far words differ and forecasts miss, in guesses."""
_Z = 1.645


@dataclass(frozen=True)
class Standout:
    row: int
    word: str
    mean: float
    low: float
    high: float
    """The day's mean score, give or take what luck does nine times in ten."""
    expected: float
    """The forecast for those who played; the average day for a word that has none."""


@dataclass(frozen=True)
class Extremes:
    average: float
    hardest: list[Standout]
    easiest: list[Standout]
    unexpected: list[Standout]


def _centre_and_variance(values: np.ndarray, luck: np.ndarray, prior_spread: float) -> tuple[float, float]:
    """The mean of `values` and their variance beyond `luck`, by weighted moments."""
    weights = prior_spread**2 / (prior_spread**2 + luck)
    centre = float(np.average(values, weights=weights))
    excess = max(float(weights**2 @ ((values - centre) ** 2 - luck)), 0)
    return centre, (excess + _PRIOR_DAYS * prior_spread**2) / (float(weights @ weights) + _PRIOR_DAYS)


def extremes(
    words: Sequence[str], means: np.ndarray, luck: np.ndarray, most: int, handicaps: np.ndarray | float = 0
) -> Extremes:
    """Up to `most` of each kind. The hardest are all above the average day, and the easiest below it.

    `luck` is each mean's sampling variance, and `handicaps` how many more guesses than usual its players tend to need.
    """
    fair = means - handicaps
    average, variance = _centre_and_variance(fair, luck, _WORD_SPREAD)
    excess = variance / (variance + luck) * (fair - average)

    forecasts = expected_scores(words)
    known = ~np.isnan(forecasts)
    expected, surprise = np.full(len(words), average), np.zeros(len(words))
    if known.any():
        shift, miss = _centre_and_variance((fair - forecasts)[known], luck[known], _FORECAST_MISS)
        expected[known] = forecasts[known] + shift
        surprise[known] = (np.abs(fair - expected) / np.sqrt(miss + luck))[known]
    half = _Z * np.sqrt(luck)
    table = np.column_stack([means, means - half, means + half, expected + handicaps]).clip(1, 7)

    def top(values: np.ndarray, least: float) -> list[Standout]:
        rows = np.argsort(-values, kind="stable")[:most].tolist()
        return [Standout(row, words[row], *table[row].tolist()) for row in rows if values[row] > least]

    return Extremes(average, top(excess, 1e-9), top(-excess, 1e-9), top(surprise, 1))
