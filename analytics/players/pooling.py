"""Skills pooled toward their group, under a heavy-tailed population whose spread is integrated out.

Most players are normal around the group's level, and a few are several times as far from it, so that one who is unlike
the rest is left there and does not loosen everyone else. Most groups are of near equals, and a few are several times as
varied. The spread is summed over a grid, and the level is a variational normal.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from analytics.players.likelihood import Priors
from analytics.players.mixtures import Mixture

_WIDTHS = np.array([1, 4.0])[:, None, None] ** 2
_SHARES = np.array([0.95, 0.05])[:, None, None]
"""The variances of the usual and the unusual players, as multiples of the spread's square, and their shares."""
_CAUTIOUS_ODDS = np.array([1, 4])[:, None, None]
"""By how much a cautious reader would multiply their odds."""
_GROUPS = np.array([1, 4.0])
_GROUP_SCALE = 0.3
"""The logarithm of the spread is a Student t of this scale around one of these multiples of `Priors.spread`."""
_GROUP_SHARES = np.array([[0.92, 0.08], [0.5, 0.5]])
"""How common each sort of group is: as real groups suggest, and as a cautious reader would allow."""
_REACH = np.log([1 / 12, 25])
_NODES = 16


@dataclass(frozen=True)
class Evidence:
    """A normal reading of each member's level."""

    value: np.ndarray
    precision: np.ndarray
    common_variance: np.ndarray
    """Of the error that all the readings share, which is that of the days."""
    doubt: np.ndarray | float = 0
    """Each reading's variance from the series."""


@dataclass(frozen=True)
class Pool:
    """The joint posterior. Given the spread and the group's level, members are independent."""

    spreads: np.ndarray
    weights: np.ndarray
    cautious_weights: np.ndarray
    """Those of someone who thinks a varied group as likely as not."""
    kinds: np.ndarray
    """The chance of being usual or unusual. This and the next four are by kind, spread and member."""
    means: np.ndarray
    variances: np.ndarray
    left: np.ndarray
    """The share of each skill that is left to the group's level to decide."""
    loadings: np.ndarray
    """How each skill moves with one standard deviation of the group's level."""
    common_variance: float

    @property
    def cautious(self) -> "Pool":
        kinds = self.kinds * _CAUTIOUS_ODDS
        return replace(self, weights=self.cautious_weights, kinds=kinds / kinds.sum(axis=0))

    def average(self, values: np.ndarray) -> np.ndarray:
        return self.weights @ (self.kinds * values).sum(axis=0)

    def level(self, members: ArrayLike) -> Mixture:
        def picked(table: np.ndarray) -> np.ndarray:
            return np.moveaxis(table.reshape(-1, table.shape[-1])[:, np.asarray(members)], 0, -1)

        weights = picked(self.kinds) * np.tile(self.weights, len(self.kinds))
        variances = picked(self.variances) + picked(self.loadings) ** 2 + self.common_variance
        return Mixture(weights, picked(self.means), variances)

    def difference(self, one: int, other: int) -> Mixture:
        def paired(table: np.ndarray, operation: np.ufunc) -> np.ndarray:
            return operation(table[:, None, :, one], table[:, :, other])

        variances = paired(self.variances, np.add) + paired(self.loadings, np.subtract) ** 2
        weights = paired(self.kinds, np.multiply) * self.weights
        return Mixture(weights.ravel(), paired(self.means, np.subtract).ravel(), variances.ravel())


def pool(evidence: Evidence, games: np.ndarray, priors: Priors, last: Pool | None) -> Pool:
    """The grid of spreads closes in on those that the `last` round found likely. A single result cannot tell
    skill from luck, so only members with more `games` bear on the spread."""
    ends = np.log(priors.spread) + _REACH
    if last is not None:
        logs = np.log(last.spreads)
        likely, margin = logs[last.weights > 3e-4 * last.weights.max()], max(logs[1] - logs[0], 0.15)
        ends = np.clip([likely[0] - margin, likely[-1] + margin], *ends)
    spreads = np.exp(np.linspace(ends[0], ends[1], _NODES))

    # The error that the readings share cannot be told from the level, so the two are found together and then split.
    value, prior = evidence.value, priors.level**2 + evidence.common_variance
    between = _WIDTHS * spreads[:, None] ** 2
    left = 1 / (1 + between * evidence.precision)
    precision, base = evidence.precision * left, _SHARES * np.sqrt(left)
    kinds = np.broadcast_to(np.array([0.5, 0.5])[:, None, None], left.shape)
    for _ in range(3):
        weight = (kinds * precision).sum(axis=0)
        doubt = 1 / (weight.sum(axis=1, keepdims=True) + 1 / prior)
        level = doubt * (weight @ value)[:, None]
        misfit = precision * ((value - level) ** 2 + (doubt + evidence.doubt)) / 2
        kinds = base * np.exp(misfit[-1] - misfit)
        total = kinds.sum(axis=0)
        kinds /= total
    log_weights = (np.log(total) - misfit[-1]) @ (games > 1) + (np.log(doubt) - (level**2 + doubt) / prior)[:, 0] / 2
    distance = np.log(spreads / priors.spread / _GROUPS[:, None]) / _GROUP_SCALE
    weights = np.exp(log_weights - log_weights.max()) * (_GROUP_SHARES @ (1 + distance**2 / 6) ** -3.5)
    weights /= weights.sum(axis=1, keepdims=True)

    shared = float(evidence.common_variance / prior)
    means = value + left * (level - value) - shared * level
    loadings = (left - shared) * np.sqrt(doubt)
    return Pool(spreads, weights[0], weights[1], kinds, means, between * left, left, loadings, shared * priors.level**2)
