"""Forecasts that cannot single a word out: each is shared exactly by a band of well over 100 likely answers."""

from functools import cache

import numpy as np

from analytics.words.artifact import shipped
from analytics.words.forecasts import Forecast, expected_scores, forecast, summarise
from analytics.words.scale import log_odds, shares_of

LIKELY_ANSWER = 0.5
"""The answer weight from which a word counts as a likely answer."""
_BANDS_IN_A_CLASS = 3


def band_forecast(word: str) -> Forecast:
    """The forecast of an answer about as hard as `word`, and of its class. Nothing else about the word is in it."""
    mean = expected_scores([word])[0]
    return _band(int(np.searchsorted(_edges(), forecast(word).mean if np.isnan(mean) else mean)))


@cache
def _edges() -> np.ndarray:
    """Each class is cut into bands with equally many likely answers."""
    model = shipped()
    means = model["mean"][model["answer_weight"] >= LIKELY_ANSWER]
    classes, steps = np.searchsorted(model["cuts"], means), np.arange(1, _BANDS_IN_A_CLASS) / _BANDS_IN_A_CLASS
    within = [np.quantile(means[classes == label], steps) for label in np.unique(classes)]
    return np.sort(np.concatenate([model["cuts"], *within]))


@cache
def _band(band: int) -> Forecast:
    """Each of the model's past misses is replayed on another of the band's words, so the ranges hold both doubts."""
    model = shipped()
    rows = np.flatnonzero(np.searchsorted(_edges(), model["mean"]) == band)
    weights, misses = model["answer_weight"][rows], model["misses"]
    drawn = rows[np.searchsorted(weights.cumsum(), (np.arange(len(misses)) + 0.5) / len(misses) * weights.sum())]
    days = shares_of(log_odds(model["distribution"][drawn]) + model["doubt"][drawn, None] * misses)
    return summarise("", True, np.average(model["distribution"][rows], axis=0, weights=weights), days, model)
