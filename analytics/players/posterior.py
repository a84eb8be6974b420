"""Where a fit puts members on the line: level, drift, tide and series added together."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from analytics.players.fitting import Fit
from analytics.players.mixtures import Mixture
from analytics.players.pooling import Pool


@dataclass(frozen=True)
class Belief:
    """A few results cannot show how varied a group is, so intervals hold under a cautious prior as well."""

    usual: Mixture
    cautious: Mixture

    def interval(self) -> np.ndarray:
        """95%."""
        ends = np.array([mixture.quantiles(0.025, 0.975) for mixture in (self.usual, self.cautious)])
        return np.array([ends[:, 0].min(axis=0), ends[:, 1].max(axis=0)])


@dataclass(frozen=True)
class Posterior:
    fit: Fit

    def now(self, members: ArrayLike) -> Belief:
        drift, tide, at = self.fit.drift, self.fit.days.tide, np.asarray(members)
        variance = drift.variance[-1, at] + tide.variance[-1, 0] + self._series_doubt(self._loadings[at])
        return self._belief(lambda pool: pool.level(at), drift.mean[-1, at] + tide.mean[-1, 0], variance)

    def difference(self, one: int, other: int) -> Belief:
        """Now, of two different members."""
        (mean, other_mean), loadings = (
            self.fit.drift.mean[-1, [one, other]],
            self._loadings[one] - self._loadings[other],
        )
        variance = self.fit.drift.variance[-1, [one, other]].sum() + self._series_doubt(loadings)
        return self._belief(lambda pool: pool.difference(one, other), mean - other_mean, variance)

    @cached_property
    def courses(self) -> tuple[np.ndarray, np.ndarray]:
        """The centre and variance of each member's position, by stretch."""
        drift, tide = self.fit.drift, self.fit.days.tide
        now, doubt = self.now(np.arange(len(self.fit.layout.games))).usual.core()
        moves, doubts = drift.mean + tide.mean, drift.variance + tide.variance
        return now + moves - moves[-1], doubts + np.maximum(doubt - doubts[-1], 0)

    def typical(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The mean and variance now of a member picked with these weights, or of a newcomer if all are zero."""
        means, variances = (table[-1] for table in self.courses)
        shares = weights / weights.sum() if weights.any() else np.ones(1)
        return shares @ means, shares @ (variances + (means - shares @ means) ** 2)

    def difficulty(
        self, puzzles: np.ndarray | slice, day: np.ndarray, doubt: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """How far puzzles of this estimated difficulty move a result, with their series; and the variance of that."""
        series, (shift, variance) = self.fit.series, self.fit.likelihood.rating(day, doubt)
        return shift + series.effects[series.of_puzzle[puzzles]] if series else shift, variance

    def foreseen(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The mean and variance of some results' positions, with each taken back out of its puzzle's difficulty."""
        fit, puzzles = self.fit, np.searchsorted(self.fit.layout.starts, rows, side="right") - 1
        doubt = 1 / np.maximum(1 / fit.days.doubt[puzzles] - fit.precision[rows], 0.1)
        day, doubt = self.difficulty(puzzles, fit.days.mean[puzzles] - doubt * fit.residual[rows], doubt)
        skill, variance = (table.take(fit.layout.cell[rows]) for table in self.courses)
        return skill + day, variance + doubt

    def puzzles(self) -> tuple[np.ndarray, np.ndarray]:
        """The mean and variance of the average member's position on each puzzle. The more a puzzle's own results say,
        the less the other puzzles matter, and the more who played it."""
        layout, days, series, pool = self.fit.layout, self.fit.days, self.fit.series, self.fit.pool
        (day, doubt), (average, others) = self.difficulty(slice(None), days.mean, days.doubt), self._average
        lent, others = np.minimum(doubt / days.variance, 1), others + (series.doubts[series.of_puzzle] if series else 0)
        shared, own = (
            layout.by_day(variances[layout.member]) / layout.turnout
            for variances in (self._series_doubt(self._loadings), pool.average(pool.variances))
        )
        return average + day, doubt + lent**2 * others + (1 - lent) ** 2 * (shared + own / layout.turnout)

    def series(self) -> tuple[np.ndarray, np.ndarray]:
        """The same on an average puzzle of each series. A game without series is one."""
        series, (average, doubt) = self.fit.series, self._average
        if not series:
            return np.array([average]), np.array([doubt])
        return average + series.effects[series.column], doubt + series.doubts[series.column]

    @property
    def _average(self) -> tuple[float, float]:
        means, variances = (table[-1, :-1] for table in self.courses)
        count = max(len(means), 1)
        return means.sum() / count, self.fit.pool.common_variance + variances.sum() / count**2

    @cached_property
    def _loadings(self) -> np.ndarray:
        """Members by series: how far each skill falls when that series proves harder."""
        pool, series = self.fit.pool, self.fit.series
        return series.habits * (1 - pool.average(pool.left))[:, None] if series else np.zeros((pool.means.shape[2], 0))

    def _series_doubt(self, loadings: np.ndarray) -> np.ndarray:
        return np.vecdot(loadings @ self.fit.series.covariance if self.fit.series else loadings, loadings)

    def _belief(self, level: Callable[[Pool], Mixture], mean: ArrayLike, variance: ArrayLike) -> Belief:
        return Belief(*(level(pool).plus(mean, variance) for pool in (self.fit.pool, self.fit.pool.cautious)))
