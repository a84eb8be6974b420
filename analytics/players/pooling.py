"""Skills pooled toward their group, with the spread between players integrated out.

Skills are normal around the group's level. The logarithm of their spread has a Student t prior, firm in the middle
and with tails that give way to evidence. It is summed over a grid, so every posterior is a mixture of normals.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr

from analytics.players import ordinal
from analytics.players.days import LEVEL_SD

_SPREAD = 0.2
"""The prior median of the spread: friends differ by about this many guesses."""
_SPREAD_SCALE = 0.25
_SPREAD_DEGREES = 3
_COARSE = np.geomspace(0.01, 6, 28)
_NODES = 24
PRIOR_GAMES = 20
"""The weight, in games, of the belief that a group's scores are shaped and scattered like the world's."""


@dataclass(frozen=True)
class Mixture:
    """Normal mixtures that share their weights. Components lie on the first axis of `means` and `variances`."""

    weights: np.ndarray
    means: np.ndarray
    variances: np.ndarray

    @property
    def mean(self) -> np.ndarray:
        return self.weights @ self.means

    @property
    def variance(self) -> np.ndarray:
        return self.weights @ (self.variances + (self.means - self.mean) ** 2)

    def below(self, value: ArrayLike) -> np.ndarray:
        return self.weights @ ndtr((value - self.means) / np.sqrt(self.variances))

    def density(self, values: np.ndarray, blur: float = 0) -> np.ndarray:
        """Of a single mixture, at many values. `blur` widens the components too narrow to show between the values."""
        sd = np.sqrt(self.variances + blur**2)
        return ordinal.density((values[:, None] - self.means) / sd) / sd @ self.weights

    def interval(self, mass: float = 0.95) -> tuple[np.ndarray, np.ndarray]:
        """Equal tails, by bisection inside Chebyshev's bound."""
        tail = (1 - mass) / 2
        reach = np.sqrt(self.variance / tail)
        sd, side = np.sqrt(self.variances), np.array([-1, 1]).reshape(2, *[1] * reach.ndim)
        ends = np.stack([self.mean, self.mean])
        for _ in range(16):
            reach = reach / 2
            beyond = ndtr(side[:, None] * (self.means - ends[:, None]) / sd)
            ends = ends + side * np.where(np.moveaxis(beyond, 1, -1) @ self.weights > tail, reach, -reach)
        return ends[0], ends[1]


@dataclass(frozen=True)
class Evidence:
    """The games' misfit with the days integrated out, as a quadratic in the skills s: c − 2 pull·s + s·precision·s."""

    precision: np.ndarray
    """A matrix, or only its diagonal."""
    pull: np.ndarray
    constant: float
    games: int
    common_variance: float = 0
    """The doubt shared by all skills that a diagonal leaves out."""


@dataclass(frozen=True)
class Pool:
    """The joint posterior. Each row of the arrays belongs to one value of the spread."""

    spreads: np.ndarray
    weights: np.ndarray
    means: np.ndarray
    loadings: np.ndarray
    """How each skill moves with one standard deviation of the group's level."""
    axes: np.ndarray | None
    """The directions in which skills are independent given the level. None where these are the players themselves."""
    axis_variances: np.ndarray
    common_variance: float

    @cached_property
    def own_variances(self) -> np.ndarray:
        """Each skill's variance given the group's level."""
        return self.axis_variances if self.axes is None else self.axis_variances @ (self.axes**2).T

    def skill(self, seats: ArrayLike) -> Mixture:
        at = np.asarray(seats)
        variances = self.own_variances[:, at] + self.loadings[:, at] ** 2 + self.common_variance
        return Mixture(self.weights, self.means[:, at], variances)

    def difference(self, one: int, other: int) -> Mixture:
        """Of two different seats."""
        if self.axes is None:
            own = self.axis_variances[:, one] + self.axis_variances[:, other]
        else:
            own = self.axis_variances @ (self.axes[one] - self.axes[other]) ** 2
        variances = own + (self.loadings[:, one] - self.loadings[:, other]) ** 2
        return Mixture(self.weights, self.means[:, one] - self.means[:, other], variances)


def pool(evidence: Evidence) -> Pool:
    """One eigendecomposition serves every spread. The noise's scale is integrated out when the spreads are weighed,
    so that many players with one game each say nothing about the spread."""
    precision, pull, ones, axes = evidence.precision, evidence.pull, np.ones(len(evidence.pull)), None
    if precision.ndim == 2:
        precision, axes = np.linalg.eigh(precision)
        pull, ones = pull @ axes, ones @ axes

    def given(spreads: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """The log posterior of each log spread, each axis's shrinkage, and the level's mean and precision."""
        shrinkage = 1 / (1 + spreads[:, None] ** 2 * precision)
        level_precision = LEVEL_SD**-2 + shrinkage @ (ones**2 * precision)
        level = shrinkage @ (ones * pull) / level_precision
        misfit = evidence.constant - spreads**2 * (shrinkage @ pull**2) - level**2 * level_precision
        log_evidence = np.log(shrinkage).sum(axis=1) - np.log(level_precision)
        log_evidence -= (evidence.games + PRIOR_GAMES) * np.log(np.maximum(misfit, 0) + PRIOR_GAMES)
        log_prior = -(_SPREAD_DEGREES + 1) * np.log1p(
            (np.log(spreads / _SPREAD) / _SPREAD_SCALE) ** 2 / _SPREAD_DEGREES
        )
        return (log_evidence + log_prior) / 2, shrinkage, level, level_precision

    coarse = given(_COARSE)[0]
    likely = np.flatnonzero(coarse > coarse.max() - 8)
    first, last = np.log(_COARSE[[max(likely[0] - 1, 0), min(likely[-1] + 1, len(_COARSE) - 1)]])
    spreads = np.exp(np.linspace(first, last, _NODES))
    log_posterior, shrinkage, level, level_precision = given(spreads)
    weights = np.exp(log_posterior - log_posterior.max())
    variances = spreads[:, None] ** 2 * shrinkage
    means = variances * pull + shrinkage * ones * level[:, None]
    loadings = shrinkage * ones / np.sqrt(level_precision)[:, None]
    if axes is not None:
        means, loadings = means @ axes.T, loadings @ axes.T
    return Pool(spreads, weights / weights.sum(), means, loadings, axes, variances, evidence.common_variance)
