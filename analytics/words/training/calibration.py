"""The last corrections to the chain, and the size of its misses."""

from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import GammaRegressor

from analytics.words.scale import SCORES, calibrated, log_odds, shares_of
from analytics.words.training.members import Played

_SLOPE_VARIANCE, _DRIFT_VARIANCE, _DRIFT_DAYS = 0.03, 0.3, 200
"""Variances are relative to one day's own."""
_HORIZON = 300


@dataclass(frozen=True)
class Calibration:
    lines: np.ndarray
    """For `analytics.words.scale.calibrated`."""
    misses: np.ndarray
    """(days, 6): in log odds, for a word whose doubt is one."""
    spread: GammaRegressor

    def doubt(self, shares: np.ndarray, exposure: np.ndarray) -> np.ndarray:
        return self.spread.predict(_risks(shares, exposure))


def calibrate(puzzles: np.ndarray, observed: np.ndarray, days: Played, rehearsal: Played, early: int) -> Calibration:
    """The misses have the shape of those on all the days, and the size of those on the days held out."""
    lines, fitted = _fit_lines(puzzles, days.shares, observed)
    misses, risks = log_odds(observed) - log_odds(fitted), _risks(fitted, days.exposure)
    spread = GammaRegressor(alpha=0.01).fit(risks, np.abs(misses[:, 2:5]).mean(axis=1) + 1e-6)
    misses /= spread.predict(risks)[:, None]

    unseen = calibrated(_fit_lines(puzzles[:early], rehearsal.shares[:early], observed[:early])[0], rehearsal.shares)
    real = (log_odds(observed) - log_odds(unseen)) / spread.predict(_risks(unseen, rehearsal.exposure))[:, None]
    seen, held_out = np.abs(misses).mean(axis=0), np.abs(real[early:]).mean(axis=0)
    # What a new day adds to the squared miss falls as one over the days fitted, and the rehearsal had fewer.
    size = np.sqrt(seen**2 + (held_out**2 - seen**2) * early / len(puzzles))
    return Calibration(lines, misses * size / seen, spread)


def _risks(shares: np.ndarray, exposure: np.ndarray) -> np.ndarray:
    """Hard words and seldom guessed ones are less certain. Neither is taken far beyond the answers on record."""
    return np.column_stack([(shares @ SCORES).clip(3.2, 5.6) - 4, np.log1p(exposure) / 2 - 2])


def _fit_lines(puzzles: np.ndarray, chain: np.ndarray, observed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A Gaussian process for the chain's misses: linear in its log odds, with a level that drifts as players change.

    Gives the correction with the level expected over the days to come, and the past days with their own levels.
    """
    odds = log_odds(chain)
    centre, scale = odds.mean(axis=0), np.maximum(odds.std(axis=0), 0.1)
    standard = (odds - centre) / scale

    def drift(days: np.ndarray) -> np.ndarray:
        return 1 + _DRIFT_VARIANCE * np.exp(-np.abs(days[:, None] - puzzles) / _DRIFT_DAYS)

    kernel = _SLOPE_VARIANCE * standard @ standard.T + drift(puzzles)
    weights = np.linalg.solve(kernel + np.eye(len(puzzles)), log_odds(observed) - odds)
    slopes = _SLOPE_VARIANCE * standard.T @ weights / scale[:, None]
    level = drift(puzzles[-1] + 1 + np.arange(_HORIZON)).mean(axis=0) @ weights
    return np.vstack([level - centre @ slopes, slopes]), shares_of(odds + kernel @ weights)
