"""Scores set against the world's. A day's shares are for 1 to 6 and X, and X counts as 7."""

from collections.abc import Sequence

import numpy as np

from analytics.words.artifact import shipped


def forecast_shares(words: Sequence[str | None]) -> np.ndarray:
    """Each word's forecast, as a row. One that is unknown or unfamiliar gets the average day."""
    model = shipped()
    at = np.array([model.rows.get(word or "", -1) for word in words], int)
    return np.where(at[:, None] >= 0, model["distribution"][at], model["average_day"])


def beaten(shares: np.ndarray, scores: np.ndarray, ties: float = 0) -> np.ndarray:
    """For each score, the share of its day's players who did worse, plus `ties` times those who did the same."""
    ahead = np.arange(1, 8) - scores[:, None]
    return (shares * ((ahead > 0) + ties * (ahead == 0))).sum(axis=1)
