"""The forecast of a word's scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from analytics.words.artifact import rows, shipped
from analytics.words.feedback import encode
from analytics.words.spelling import letter_counts, normalise

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard")
SCORES = np.arange(1, 8)


@dataclass(frozen=True)
class Forecast:
    word: str
    familiar: bool
    distribution: np.ndarray
    low: np.ndarray
    high: np.ndarray
    mean: float
    mean_low: float
    mean_high: float
    difficulty: Difficulty
    percentile: float


@dataclass(frozen=True)
class Landscape:
    edges: np.ndarray
    shares: np.ndarray
    cuts: tuple[float, float]


def forecast(word: str) -> Forecast:
    word, model = normalise(word), shipped()
    row = rows().get(word)
    if row is None:
        logits = np.r_[1, np.minimum(letter_counts(encode([word]))[0], 1)] @ model["coefficients"]
        shares = np.exp(logits) / np.exp(logits).sum()
    else:
        shares = model["distribution"][row].copy()
    mean = float(shares @ SCORES)
    low, high = np.minimum(shares * model["ratios"], 1)
    percentile = float(np.average(model["mean"] < mean, weights=model["answer_weight"]))
    difficulty = DIFFICULTIES[np.searchsorted(model["cuts"], mean)]
    below, above = (mean + model["misses"]).tolist()
    return Forecast(word, row is not None, shares, low, high, mean, below, above, difficulty, percentile)


def expected_scores(words: Sequence[str | None]) -> np.ndarray:
    index = rows()
    at = np.array([index.get(word or "", -1) for word in words], int)
    return np.where(at >= 0, shipped()["mean"][at], np.nan)


def average_day() -> np.ndarray:
    return np.average(shipped()["distribution"], axis=0, weights=shipped()["answer_weight"])


def landscape() -> Landscape:
    model = shipped()
    shares, edges = np.histogram(model["mean"], 40, weights=model["answer_weight"])
    return Landscape(edges, shares / shares.sum(), tuple(model["cuts"].tolist()))
