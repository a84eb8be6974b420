"""What a fitted solver and puzzle model says. Everything is in unsolved clues, so lower is better or easier."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq
from scipy.special import ndtr, ndtri

_CURVE_POINTS = 160
_NODES = ndtri((np.arange(200) + 0.5) / 200)


@dataclass(frozen=True)
class Rates:
    """Expected unsolved clues, each with a lognormal posterior."""

    log: np.ndarray
    variance: np.ndarray
    tries: np.ndarray

    @cached_property
    def value(self) -> np.ndarray:
        return np.exp(self.log)

    def interval(self, rows: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """95%."""
        at = np.asarray(rows)
        margin = 1.96 * np.sqrt(self.variance[at])
        return np.exp(self.log[at] - margin), np.exp(self.log[at] + margin)

    def curve(self, row: int) -> tuple[np.ndarray, np.ndarray]:
        """Values and their posterior density, over all that is plausible."""
        z, sd = np.linspace(-3.5, 2.6, _CURVE_POINTS), np.sqrt(self.variance[row])
        values = np.exp(self.log[row] + sd * z)
        return values, np.exp(-0.5 * z**2) / (values * sd * np.sqrt(2 * np.pi))


@dataclass(frozen=True)
class Gap:
    """One solver's skill minus another's, with its 95% interval and its density at rising `values`."""

    estimate: float
    low: float
    high: float
    values: np.ndarray
    density: np.ndarray


@dataclass(frozen=True)
class Ratings:
    """Made by `analytics.crosswords.fitting.fit_ratings`. Someone without results is a typical solver."""

    solvers: Rates
    """On the group's average crossword."""
    series: Rates
    puzzles: Rates
    """Both for the group's typical solver."""
    seats: np.ndarray
    covariance: np.ndarray
    """Of the solvers' log skills, by seat."""
    own_scatter: float
    """An attempt at a given puzzle has variance m + own_scatter × m² around its mean m."""

    def p_better(self, one: int, other: int) -> float:
        """The probability that the first leaves fewer clues unsolved."""
        return float(ndtr((self.solvers.log[other] - self.solvers.log[one]) / np.sqrt(self.ratio_variance(one, other))))

    def ratio_variance(self, one: int, other: int) -> float:
        """The posterior variance of the log of the ratio of two skills."""
        between = self.covariance[self.seats[one], self.seats[other]]
        return max(float(self.solvers.variance[[one, other]].sum() - 2 * between), 1e-12)

    def puzzle_variance(self, one: int, other: int) -> float:
        """The variance of the same log ratio as measured by one shared crossword."""
        return float(np.sum(1 / self.solvers.value[[one, other]] + self.own_scatter))

    def gap(self, one: int, other: int) -> Gap:
        """Given the better known of the two skills the other is lognormal; the better known is integrated out."""
        logs, variances = self.solvers.log[[one, other]], self.solvers.variance[[one, other]]
        spreads = np.exp(logs) * np.sqrt(variances)
        if (spreads[0], one) < (spreads[1], other):
            mirror = self.gap(other, one)
            return Gap(-mirror.estimate, -mirror.high, -mirror.low, -mirror.values[::-1], mirror.density[::-1])
        lean = self.covariance[self.seats[one], self.seats[other]] / np.sqrt(variances[1])
        known, centres = np.exp(logs[1] + np.sqrt(variances[1]) * _NODES), logs[0] + lean * _NODES
        sd = np.sqrt(max(variances[0] - lean**2, 1e-12))

        def below(gaps: ArrayLike) -> np.ndarray:
            return ndtr((np.log(np.maximum(np.asarray(gaps)[..., None] + known, 1e-300)) - centres) / sd).mean(axis=-1)

        reach = float(np.exp(logs + 5 * np.sqrt(variances)).max())
        first, low, high, last = (
            brentq(lambda gap, share=share: below(gap) - share, -reach, reach, xtol=1e-8)
            for share in (0.003, 0.025, 0.975, 0.997)
        )
        values = np.linspace(first, last, _CURVE_POINTS)
        return Gap(float(np.exp(logs[0]) - np.exp(logs[1])), low, high, values, np.gradient(below(values), values))
