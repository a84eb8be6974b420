"""The paper's forecast of a word's scores: its chain, each day's mix of two strategies, and a Gaussian process."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize_scalar
from sklearn.exceptions import ConvergenceWarning
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, WhiteKernel

from analytics.study.chain import Openers, first_passage, first_rows

RELUCTANCES = (0.0, 4.0)
_BLOCKS = 60
"""The process sees the mixes as at most this many averages of neighbouring days, so its cost does not grow."""
_FLOOR = 1e-4
"""Added to every share in a cross-entropy: some people win in one, even on a word that no opener matches."""


@dataclass(frozen=True)
class PaperModel:
    openers: Openers
    reluctance: float
    mixes: np.ndarray
    """For each day of the fit, the share of players who put common words first."""
    process: GaussianProcessRegressor

    def mix(self, days: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """The mix on any days, and the standard deviation of its average over a block of days."""
        mean, deviation = self.process.predict(np.reshape(days, (-1, 1)), return_std=True)
        return mean.clip(0, 1), deviation

    def predict(self, words: Sequence[str], days: ArrayLike) -> np.ndarray:
        """Seven shares for each word. `days` is one day for all the words, or one for each."""
        return _blend(first_rows(words, self.openers) @ first_passage(self.reluctance), self.mix(days)[0])


def _blend(strategies: np.ndarray, mixes: np.ndarray) -> np.ndarray:
    return mixes[:, None] * strategies[:, 0] + (1 - mixes[:, None]) * strategies[:, 1]


def daily_mixes(strategies: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Each day's mix of its (2, 7) `strategies` with the least cross-entropy. That is convex, so bisection finds it."""
    pull = (shares + _FLOOR) * (strategies[:, 0] - strategies[:, 1])
    mixes = np.full(len(shares), 0.5)
    for step in 0.5 ** np.arange(2, 18):
        mixes += step * np.sign((pull / (_blend(strategies, mixes) + _FLOOR)).sum(axis=1))
    return mixes


def _process(days: np.ndarray, mixes: np.ndarray) -> GaussianProcessRegressor:
    """A squared-exponential kernel plus noise, by marginal likelihood (Rasmussen and Williams, 2006, section 5.4)."""
    blocks = np.array_split(np.argsort(days), min(len(days), _BLOCKS))
    kernel = ConstantKernel(0.5, (1e-3, 10)) * RBF(90, (14, 3000)) + WhiteKernel(0.5, (1e-3, 10))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # A flat series ends on a bound.
        return GaussianProcessRegressor(kernel, normalize_y=True).fit(
            [[days[block].mean()] for block in blocks], [mixes[block].mean() for block in blocks]
        )


def fit(
    days: ArrayLike,
    words: Sequence[str],
    shares: np.ndarray,
    openers: Openers | None = None,
    reluctance: float | None = None,
) -> PaperModel:
    """Fit to days' puzzle numbers, answers and (days, 7) shares. The reluctance, unless given, is fitted too."""
    openers = openers or Openers()
    first = first_rows(words, openers)

    def cross_entropy(trial: float) -> float:
        strategies = first @ first_passage(trial)
        return -float(np.sum((shares + _FLOOR) * np.log(_blend(strategies, daily_mixes(strategies, shares)) + _FLOOR)))

    if reluctance is None:
        reluctance = float(minimize_scalar(cross_entropy, bounds=RELUCTANCES, options={"xatol": 1e-3}).x)
    mixes = daily_mixes(first @ first_passage(reluctance), shares)
    return PaperModel(openers, reluctance, mixes, _process(np.asarray(days, float), mixes))
