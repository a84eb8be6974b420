"""The forecast of a word's scores among NYT's players. X counts as 7 in a mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from analytics.words.artifact import Model, shipped
from analytics.words.scale import SCORES, log_odds, shares_of
from analytics.words.spelling import normalise
from analytics.words.unfamiliar import play_unfamiliar

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard")
_UNFAMILIAR_DOUBT = 1.5
"""A judgement: no answer on record was unfamiliar, so their ranges are this much wider than the least known words'."""


@dataclass(frozen=True)
class Forecast:
    """Shares are for 1 to 6 and X. Ranges are 90%."""

    word: str
    """Empty in the forecast of a band of words."""
    familiar: bool
    distribution: np.ndarray
    low: np.ndarray
    high: np.ndarray
    mean: float
    mean_low: float
    mean_high: float
    difficulty: Difficulty
    percentile: float
    """The share of likely answers that are easier."""


@dataclass(frozen=True)
class Landscape:
    """A histogram of the likely answers' expected scores, and where the classes meet."""

    edges: np.ndarray
    shares: np.ndarray
    cuts: tuple[float, float]


def forecast(word: str, model: Model | None = None) -> Forecast:
    """The ranges come from replaying the model's past misses on this word, scaled by how unsure it is of the word."""
    word, model = normalise(word), model or shipped()
    row = model.rows.get(word)
    if row is None:
        shares, doubt = play_unfamiliar(model, word), _UNFAMILIAR_DOUBT * model["doubt"].max()
    else:
        shares, doubt = model["distribution"][row].copy(), model["doubt"][row]
    return summarise(word, row is not None, shares, shares_of(log_odds(shares) + doubt * model["misses"]), model)


def summarise(word: str, familiar: bool, shares: np.ndarray, days: np.ndarray, model: Model) -> Forecast:
    """The forecast of `shares`, with ranges from the shares of many possible `days`."""
    mean = float(shares @ SCORES)
    ranked, tail = np.sort(np.vstack([days.T, days @ SCORES])), len(days) // 20
    low, high = np.minimum(ranked[:, tail], [*shares, mean]), np.maximum(ranked[:, -1 - tail], [*shares, mean])
    percentile = float(model["answer_weight"] @ (model["mean"] < mean) / model["answer_weight"].sum())
    difficulty = DIFFICULTIES[np.searchsorted(model["cuts"], mean)]
    ends = float(low[-1]), float(high[-1])
    return Forecast(word, familiar, shares, low[:-1], high[:-1], mean, *ends, difficulty, min(percentile, 1))


def expected_scores(words: Sequence[str | None]) -> np.ndarray:
    """Each word's mean, or NaN for one that is unknown or unfamiliar."""
    model = shipped()
    at = np.array([model.rows.get(word or "", -1) for word in words], int)
    return np.where(at >= 0, model["mean"][at], np.nan)


def average_day() -> np.ndarray:
    """The seven shares, averaged over likely answers."""
    return shipped()["average_day"]


@cache
def landscape() -> Landscape:
    """The very hardest and easiest, a thousandth at each end, fall in the end bins."""
    means, weights = shipped()["mean"], shipped()["answer_weight"]
    ends = np.quantile(means, [0.001, 0.999], weights=weights, method="inverted_cdf")
    shares, edges = np.histogram(means.clip(*ends), 40, weights=weights)
    return Landscape(edges, shares / shares.sum(), tuple(shipped()["cuts"].tolist()))
