"""The paper's classes and the product's, each set against how hard a table's words really were."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analytics.study.days import Days
from analytics.words import attributes, classes, forecast
from analytics.words.forecasts import DIFFICULTIES

GAMMA = 0.5
_MOST_CLUSTERED = 400
"""The latest words are clustered, and any others join the nearest prototype."""


@dataclass(frozen=True)
class Checked:
    labels: np.ndarray
    """For each day: 0 easy, 1 medium, 2 hard."""
    agreement: classes.Agreement
    divergence: np.ndarray
    asked: list[str]
    """The classes of the words asked about."""


def _checked(days: Days, labels: np.ndarray) -> Checked:
    own, score = labels[: len(days)], classes.difficulty_score(days.shares)
    asked: list[str] = [DIFFICULTIES[label] for label in labels[len(days) :]]
    return Checked(own, classes.agreement(own, score), classes.divergence(own, score), asked)


def by_attributes(days: Days, asked: Sequence[str], gamma: float = GAMMA) -> Checked:
    """K-Prototypes on the paper's six attributes, with the clusters ranked by these days' scores."""
    latest = days.where(slice(-_MOST_CLUSTERED, None))
    features = classes.paper_features(attributes(latest.words))
    found = classes.cluster(features, classes.difficulty_score(latest.shares), gamma)
    return _checked(days, found.assign(classes.paper_features(attributes([*days.words, *asked]))))


def by_forecast(days: Days, asked: Sequence[str]) -> Checked:
    """The classes that come with the word forecast, which take nothing from these days."""
    return _checked(days, np.array([DIFFICULTIES.index(forecast(word).difficulty) for word in [*days.words, *asked]]))
