"""Unsolved clues: a negative binomial whose mean is exp(solver + series) times the puzzle's toughness.

Toughness has mean one and enters through its first two moments (Liang and Zeger's estimating equations, 1986), so that
a crossword tried by one person biases nothing. A puzzle's difficulty in the fit is its toughness less one, which comes
out as a credibility estimate (Bühlmann and Straub, 1970).
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betainc

from analytics.players.layout import Layout
from analytics.players.likelihood import Positions, Priors

_SCATTER, _SCATTER_WEIGHT = 0.4, 3
"""The prior squared coefficient of variation of an attempt's rate on a given puzzle, and its weight."""
_ENDS = np.unique(np.rint(np.geomspace(1, 1001, 80))) - 1


class Unsolved:
    priors = Priors(level=2, spread=0.6, day=0.6, drift=0.5)
    ties = 1 / np.diff(_ENDS, prepend=-1, append=np.inf)

    def __init__(self, counts: np.ndarray) -> None:
        self._counts, self._scatter, self._day_variance = counts, _SCATTER, self.priors.day**2
        usual = np.quantile(counts[:: len(counts) // 1000 + 1], 0.9, method="lower") if len(counts) else 0
        self._trimmed = np.minimum(counts, 5 + 4 * usual)
        self._mean = (self._trimmed.sum() + 0.5) / max(len(counts), 0.5)

    def first_reading(self, layout: Layout) -> tuple[np.ndarray, np.ndarray]:
        """Around each solver's plain ratio, with the very worst counts trimmed."""
        means = (self._mean * (layout.by_member(self._trimmed) + 2) / (self._mean * layout.games + 2))[layout.member]
        precision = means / (1 + self._scatter * means)
        return precision, precision * (np.log(means / self._mean) + self._trimmed / means - 1)

    def read(self, at: Positions) -> tuple[np.ndarray, np.ndarray]:
        """The scatter is a weighted moment estimate. Past five standard deviations a count grows only as its
        logarithm, so one wild entry cannot swamp the fit."""
        means, total = self._mean * np.exp(at.skill), self._scatter + at.day_variance
        ceiling = 3 + means + 5 * np.sqrt(means + min(total, 3) * means**2)
        held = np.minimum(self._counts, ceiling)
        errors = held / means - 1
        weights = (means / (1 + total * means)) ** 2
        excess = weights @ (errors**2 - 1 / means) + weights.sum() * (min(at.skill_doubt, total) - at.day_variance)
        self._scatter = max((excess + _SCATTER * _SCATTER_WEIGHT) / (weights.sum() + _SCATTER_WEIGHT), 0.02)
        self._day_variance = at.day_variance
        precision = means / (1 + self._scatter * means)
        return precision, precision * (errors + np.log1p(self._counts - held) / (2 * means))

    def score(self, position: ArrayLike, variance: ArrayLike) -> np.ndarray:
        return self._mean * np.exp(position)

    def rating(self, day: np.ndarray, doubt: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A tough puzzle's counts are larger, and so say more about its logarithm."""
        toughness = np.maximum(1 + day, 0.05)
        earned = np.maximum(1 / doubt - 1 / self._day_variance, 0) * (1 + self._day_variance)
        variance = 1 / (1 / self._day_variance + earned * np.sqrt(toughness))
        return np.log(toughness), variance

    def shares(self, position: ArrayLike, variance: ArrayLike) -> np.ndarray:
        scatter, rate = self._attempt(np.asarray(position)[..., None])
        shape = 1 / (scatter + np.asarray(variance)[..., None])
        below = betainc(shape, _ENDS + 1, shape / (shape + rate))
        return np.diff(below, prepend=0, append=1)

    def draw(self, rng: np.random.Generator, position: np.ndarray) -> np.ndarray:
        scatter, rate = self._attempt(position)
        return rng.poisson(np.minimum(rate * rng.gamma(1 / scatter, scatter, rate.shape), _ENDS[-1])).astype(float)

    def _attempt(self, position: np.ndarray) -> tuple[float, np.ndarray]:
        """The scatter and the rate on a new puzzle, whose normal difficulty is to leave the mean where it was."""
        return self._scatter / (1 + self._day_variance), self.score(position - self._day_variance / 2, 0)
