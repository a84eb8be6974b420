"""Mixtures of normal distributions, which is what every posterior here is."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr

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

    def interval(self, mass: float = 0.95) -> tuple[np.ndarray, np.ndarray]:
        """Equal tails, by bisection inside Chebyshev's bound and then a secant."""
        tail, mean = (1 - mass) / 2, self.mean
        reach = np.sqrt(self.variance / tail) / 2
        side = np.array([-1, 1]).reshape(2, *[1] * mean.ndim)
        wanted, ends = 0.5 + side * mass / 2, mean + side * reach
        for _ in range(8):
            reach = reach / 2
            ends = ends + np.where(self.below(ends) < wanted, reach, -reach)
        left, right = self.below(ends - reach), self.below(ends + reach)
        ends += reach * np.clip(2 * (wanted - left) / (right - left + 1e-15) - 1, -1, 1)
        return ends[0], ends[1]
