"""Mixtures of normal distributions, which is what every posterior here is."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr, ndtri

from analytics.players.ordinal import density


@dataclass(frozen=True)
class Mixture:
    """One mixture, or an array of them. Components lie on the last axis."""

    weights: np.ndarray
    means: np.ndarray
    variances: np.ndarray

    @property
    def mean(self) -> np.ndarray:
        return np.vecdot(self.weights, self.means)

    @property
    def variance(self) -> np.ndarray:
        return np.vecdot(self.weights, self.variances + (self.means - self.mean[..., None]) ** 2)

    def core(self) -> tuple[np.ndarray, np.ndarray]:
        """The median, and the variance of the normal with the same middle. Moments would follow the far tails."""
        low, median, high = self.quantiles(ndtr(-1), 0.5, ndtr(1))
        return median, ((high - low) / 2) ** 2

    def plus(self, mean: ArrayLike, variance: ArrayLike) -> "Mixture":
        """With an independent normal added."""
        means, variances = self.means + np.asarray(mean)[..., None], self.variances + np.asarray(variance)[..., None]
        return Mixture(self.weights, means, variances)

    def below(self, value: ArrayLike) -> np.ndarray:
        return np.vecdot(self.weights, ndtr((np.asarray(value)[..., None] - self.means) / np.sqrt(self.variances)))

    def density(self, values: np.ndarray, blur: float = 0) -> np.ndarray:
        """Of a single mixture, at many values. `blur` widens the components too narrow to show between the values."""
        sd = np.sqrt(self.variances + blur**2)
        return density((values[:, None] - self.means) / sd) @ (self.weights / sd)

    def quantiles(self, *shares: float) -> np.ndarray:
        """On a new first axis. Newton's method on the normal score, which is nearly straight, inside a bracket that
        starts at Cantelli's bound."""
        mean, sd, sds = self.mean, np.sqrt(self.variance), np.sqrt(self.variances)
        wanted = np.array(shares).reshape(-1, *[1] * mean.ndim)
        low, high = mean - sd * np.sqrt((1 - wanted) / wanted), mean + sd * np.sqrt(wanted / (1 - wanted))
        value = mean + sd * ndtri(wanted)
        for _ in range(30):
            z = (value[..., None] - self.means) / sds
            reached = ndtri(np.vecdot(self.weights, ndtr(z)).clip(1e-12, 1 - 1e-12))
            miss = ndtri(wanted) - reached
            low, high = np.where(miss >= 0, value, low), np.where(miss <= 0, value, high)
            value = value + miss * density(reached) / (np.vecdot(self.weights / sds, density(z)) + 1e-100)
            value = np.where((low - 1e-9 <= value) & (value <= high + 1e-9), value, (low + high) / 2)
            if np.abs(miss).max(initial=0) < 3e-3:
                break
        return value
