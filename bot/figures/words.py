"""Forecasts of a Wordle's word. While a puzzle is live, its forecast is one that over 100 likely answers share."""

from collections.abc import Iterable

import numpy as np

from analytics import words
from analytics.words import Forecast
from bot.results.group import Group
from bot.results.unsealing import unseal


def forecast_of(group: Group, puzzle: int) -> Forecast | None:
    """None where the word is not known. A live puzzle's forecast has no `word`."""
    if (word := group.word(puzzle)) is None:
        return None
    return words.forecast(word.shown) if word.shown else words.band_forecast(unseal(word))


def forecast_means(group: Group, puzzles: Iterable[int]) -> np.ndarray:
    """The world's expected score on each. NaN where the word is not known, or has ended and is an unfamiliar one."""
    found = [group.word(int(puzzle)) for puzzle in puzzles]
    means = words.expected_scores([word.shown if word else None for word in found])
    for place, word in enumerate(found):
        if word and word.live:
            means[place] = words.band_forecast(unseal(word)).mean
    return means
