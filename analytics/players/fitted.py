"""The `Skill` interface on a fit of the shared model: positions on the line, turned into the game's own unit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from numpy.typing import ArrayLike

from analytics.errors import InputError
from analytics.players import ordinal, verdicts
from analytics.players.days import MISS_SD
from analytics.players.fitting import Fit
from analytics.players.interface import Course, Curve, NextPuzzle, Ratings
from analytics.players.mixtures import Mixture
from analytics.players.pooling import Pool
from analytics.players.ranked import Ranked
from analytics.scales import Scale

_CURVE_POINTS = 120
_COURSE_POINTS = 30
_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(11)
_WEIGHTS /= _WEIGHTS.sum()
_MARGIN = np.array([0, -1.96, 1.96])[:, None]


@dataclass(frozen=True)
class Fitted:
    """Its public members are described in `analytics.players.interface.Skill`."""

    scale: Scale
    fit: Fit
    members: np.ndarray
    """Each player's number in the fit."""
    puzzles: np.ndarray
    rows: np.ndarray
    """Where each result, in the order given, lies in the fit."""

    @cached_property
    def games(self) -> np.ndarray:
        return self.fit.layout.games[self.members]

    @cached_property
    def estimate(self) -> np.ndarray:
        return self._score(self._courses[0][-1])[self.members]

    @property
    def typical(self) -> float:
        return float(self._score(self._now(None)[0]))

    def interval(self, players: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        ends = self._score(self._ends(partial(self._posterior, self.members[np.asarray(players, int)])))
        return ends.min(axis=0), ends.max(axis=0)

    def curve(self, player: int) -> Curve:
        posterior = partial(self._posterior, self.members[player])
        positions, step = self._plausible(posterior, 0.25)
        values = self._score(positions)
        slope = np.maximum(np.abs(np.gradient(values)) / step, 1e-9)
        density, rising = posterior(self.fit.pool).density(positions, blur=step) / slope, slice(None, None, self._sign)
        return Curve(values[rising], density[rising], float(self.estimate[player]), *map(float, self.interval(player)))

    def p_better(self, one: int, other: int) -> float:
        return (
            0.5
            if self.members[one] == self.members[other]
            else float(self._difference(one, other, self.fit.pool).below(0))
        )

    def gap(self, one: int, other: int) -> Curve:
        """The same difference on the line is worth more in some places than in others, so where the two stand together
        is integrated out."""
        if one == other or not (self.games[one] and self.games[other]):
            raise InputError("A gap needs two different players who have both played.")
        difference, ((first, second), doubts) = partial(self._difference, one, other), self._now([one, other])
        variance = difference(self.fit.pool).core()[1]
        share = np.clip((doubts[0] - doubts[1] + variance) / (2 * variance), 0, 1)
        together = np.sqrt(max(doubts @ [1 - share, share] - share * (1 - share) * variance, 0)) * _NODES[:, None]
        differences = self._plausible(difference, 0.5)[0]
        change = differences - (first - second)
        gaps = self._score(first + together + share * change) - self._score(second + together - (1 - share) * change)

        gaps, shown = self._sign * gaps, np.sort(self._sign * gaps, axis=None)
        below = [
            _WEIGHTS @ [np.interp(shown, row, chances) for row in gaps]
            for chances in (difference(pool).below(differences) for pool in self._pools)
        ]
        ends = np.array([np.interp([0.025, 0.975], chances, shown) for chances in below])
        # Neither caution nor rounding may carry an end across zero.
        p_better, low, high = self.p_better(one, other), ends[:, 0].min(), ends[:, 1].max()
        low = max(low, 1e-9) if 1 - p_better > verdicts.SETTLED else min(low, 0)
        high = min(high, -1e-9) if p_better > verdicts.SETTLED else max(high, 0)

        margin = max(high - low, 1e-6) / 4
        values = np.linspace(low - margin, high + margin, _CURVE_POINTS)
        density, rising = np.gradient(np.interp(values, shown, below[0]), values), slice(None, None, self._sign)
        estimate, ends = self.estimate[one] - self.estimate[other], np.sort(self._sign * np.array([low, high]))
        return Curve(self._sign * values[rising], density[rising], float(estimate), *ends.tolist())

    def next_puzzle(self, one: int, other: int) -> NextPuzzle:
        """Both face the same puzzle, which is integrated out by Gauss-Hermite quadrature."""
        likelihood, (positions, variances) = self.fit.likelihood, self._now([one, other])
        own = float(self._difference(one, other, self.fit.pool).core()[1]) / 2
        day, day_variance = likelihood.rating(np.zeros(1), np.full(1, self.fit.days.prior.unknown_variance))
        common = day_variance + max(variances.mean() - own, 0)
        first, second = likelihood.shares(positions[:, None] + day + np.sqrt(common) * _NODES, own)
        first = first * _WEIGHTS[:, None]
        draw = float(np.sum(first * second * likelihood.ties))
        loss = float(np.sum(first * (second.cumsum(axis=1) - second / 2))) - draw / 2
        return NextPuzzle(1 - draw - loss, draw, loss)

    def games_to_settle(self, one: int, other: int) -> int | None:
        pair = self.members[[one, other]]
        game_variance = np.sum(
            self.fit.layout.games[pair] / (self.fit.layout.by_member(self.fit.precision)[pair] + 1e-9)
        )
        variance = float(self._difference(one, other, self.fit.pool).core()[1])
        return verdicts.games_to_settle(self.p_better(one, other), variance, max(float(game_variance), 1e-9))

    def course(self, player: int) -> Course:
        fit, member = self.fit, self.members[player]
        rows = np.flatnonzero(fit.layout.member == member)
        if not len(rows):
            raise InputError("A course needs a player who has played.")
        first = fit.layout.day[rows].min()
        span = fit.layout.day.max() - first + 1
        points = min(span, _COURSE_POINTS)
        days = first + (np.arange(points) + 0.5) * span / points - 0.5
        # The last point is now, so that the course ends at the estimate.
        at = np.append(days[:-1], np.inf)
        position, variance = (np.interp(at, fit.layout.middles, table[:, member]) for table in self._courses)
        skill, *ends = self._score(position + _MARGIN * np.sqrt(variance))
        low, high = np.sort(ends, axis=0)
        low[-1], high[-1] = self.interval(player)

        stretch = (fit.layout.day[rows] - first) * points // span
        weight = np.bincount(stretch, fit.precision[rows], points)
        seen = self._position(rows) + fit.residual[rows] / fit.precision[rows]
        played = np.bincount(stretch, fit.precision[rows] * seen, points) / np.where(weight > 0, weight, np.nan)
        return Course(days, self._score(played), skill, low, high)

    def handicaps(self) -> np.ndarray:
        position, variance = self._now(None)
        day, score = self._difficulty(self.fit.days.mean, self.fit.days.doubt, slice(None)), self.fit.likelihood.score
        added = score(position + day, variance + self.fit.days.doubt) - score(position, variance + self._day_variance)
        return self.fit.layout.from_days(added)[self.rows]

    def expected(self, rows: ArrayLike) -> np.ndarray:
        return self.fit.likelihood.score(*self._foreseen(rows))

    def simulate(self, rng: np.random.Generator, players: ArrayLike, puzzles: int, seasons: int) -> np.ndarray:
        position, variance = self._now(players)
        shared = min(self.fit.pool.common_variance + self.fit.days.tide.variance[-1, 0], variance.min(initial=np.inf))
        skills = rng.normal(position, np.sqrt(variance - shared), (seasons, 1, len(position)))
        skills += rng.normal(0, np.sqrt(shared), (seasons, 1, 1))
        days = rng.normal(0, np.sqrt(self._day_variance), (seasons, puzzles, 1))
        return self.fit.likelihood.draw(rng, skills + days).clip(self.scale.lowest, self.scale.highest)

    def puzzle_ratings(self) -> Ratings:
        """The more a puzzle's own results say, the less the other puzzles matter, and the more who played it."""
        layout, days, series = self.fit.layout, self.fit.days, self.fit.series
        day, doubt = self.fit.likelihood.rating(days.mean, days.doubt)
        lent, others = np.minimum(doubt / days.variance, 1), self._typical_doubt
        shared = self._series_doubt(self._series_loadings)
        own = self.fit.pool.average(self.fit.pool.variances)
        crowd = (
            layout.by_day(shared[layout.member]) + layout.by_day(own[layout.member]) / layout.turnout
        ) / layout.turnout
        if series:
            day, others = day + series.effects[series.of_puzzle], others + series.doubts[series.of_puzzle]
        return self._ratings(day, doubt + lent**2 * others + (1 - lent) ** 2 * crowd, 0, layout.turnout)

    def series_ratings(self) -> Ratings:
        effects, doubts, tries = np.zeros(1), np.zeros(1), np.array([len(self.rows)])
        if series := self.fit.series:
            effects, doubts, tries = series.effects[series.column], series.doubts[series.column], series.tries
        return self._ratings(effects, doubts + self._typical_doubt, self._day_variance, tries)

    def chances(
        self, players: ArrayLike | None, puzzles: ArrayLike | None = None, forecasts: ArrayLike = np.nan
    ) -> np.ndarray:
        position, variance = self._now(players)
        day, day_variance = self.fit.days.prior.of(self._ranked.excess(forecasts))
        if puzzles is not None:
            at = np.searchsorted(self.puzzles, puzzles)
            played = np.append(self.puzzles, np.nan)[at] == puzzles
            day = np.where(played, np.append(self.fit.days.mean, 0)[at], day)
            day_variance = np.where(played, np.append(self.fit.days.doubt, 0)[at], day_variance)
        return self._ranked.shares(position + day, variance + day_variance)

    def chances_of(self, rows: ArrayLike) -> np.ndarray:
        return self._ranked.shares(*self._foreseen(rows))

    def shift(self, shares: ArrayLike, player: int | None = None) -> np.ndarray:
        (position, variance), prior = self._now(player), self.fit.days.prior
        # The world's shares already allow for the forecast's usual miss.
        variance = variance + max(prior.forecast_variance - MISS_SD**2, 0)
        return ordinal.shares(self._ranked.moved(shares, prior.response), position, variance)

    @property
    def _ranked(self) -> Ranked:
        if not isinstance(self.fit.likelihood, Ranked):
            raise InputError("Only a game of steps has a chance for each score.")
        return self.fit.likelihood

    @property
    def _day_variance(self) -> float:
        return self.fit.days.prior.unknown_variance

    def _score(self, positions: ArrayLike) -> np.ndarray:
        return self.fit.likelihood.score(positions, self._day_variance)

    @cached_property
    def _series_loadings(self) -> np.ndarray:
        """Members by series: how far each skill falls when that series proves harder."""
        pool, series = self.fit.pool, self.fit.series
        return series.habits * (1 - pool.average(pool.left))[:, None] if series else np.zeros((pool.means.shape[2], 0))

    def _series_doubt(self, loadings: np.ndarray) -> np.ndarray:
        return np.vecdot(loadings @ self.fit.series.covariance if self.fit.series else loadings, loadings)

    @cached_property
    def _courses(self) -> tuple[np.ndarray, np.ndarray]:
        """The centre and variance of each member's position, by stretch."""
        drift, tide = self.fit.drift, self.fit.days.tide
        now, doubt = self._posterior(np.arange(len(self.fit.layout.games)), self.fit.pool).core()
        moves, doubts = drift.mean + tide.mean, drift.variance + tide.variance
        return now + moves - moves[-1], doubts + np.maximum(doubt - doubts[-1], 0)

    def _now(self, players: ArrayLike | None) -> tuple[np.ndarray, np.ndarray]:
        """None is the typical player: whoever played a result picked at random, or a newcomer if there are none."""
        means, variances = (table[-1] for table in self._courses)
        if players is not None:
            members = self.members[np.asarray(players, int)]
            return means[members], variances[members]
        weights = self.fit.layout.games / len(self.rows) if len(self.rows) else np.ones(1)
        return weights @ means, weights @ (variances + (means - weights @ means) ** 2)

    def _posterior(self, members: np.ndarray, pool: Pool) -> Mixture:
        fit, level = self.fit, pool.level(members)
        mean = fit.drift.mean[-1, members] + fit.days.tide.mean[-1, 0]
        variance = fit.drift.variance[-1, members] + fit.days.tide.variance[-1, 0]
        return level.plus(mean, variance + self._series_doubt(self._series_loadings[members]))

    def _difference(self, one: int, other: int, pool: Pool) -> Mixture:
        first, second = pair = self.members[[one, other]]
        drift, loadings = self.fit.drift, self._series_loadings
        variance = drift.variance[-1, pair].sum() + self._series_doubt(loadings[first] - loadings[second])
        return pool.difference(first, second).plus(drift.mean[-1, first] - drift.mean[-1, second], variance)

    def _puzzle(self, rows: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.fit.layout.starts, rows, side="right") - 1

    def _position(self, rows: np.ndarray) -> np.ndarray:
        """The player's skill at the time of each of the fit's `rows`."""
        return self._courses[0].take(self.fit.layout.cell[rows])

    def _difficulty(self, day: np.ndarray, doubt: np.ndarray, puzzles: np.ndarray | slice) -> np.ndarray:
        """With the series, as the shift along the line that gives the expected score."""
        series, (shift, variance) = self.fit.series, self.fit.likelihood.rating(day, doubt)
        if self.scale.kind == "unsolved":
            shift = shift + variance / 2
        return shift + series.effects[series.of_puzzle[puzzles]] if series else shift

    def _foreseen(self, given: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """The mean and variance of some results' positions, with each taken back out of its puzzle's difficulty."""
        fit, rows = self.fit, self.rows[np.asarray(given)]
        puzzle = self._puzzle(rows)
        doubt = 1 / np.maximum(1 / fit.days.doubt[puzzle] - fit.precision[rows], 0.1)
        day = self._difficulty(fit.days.mean[puzzle] - doubt * fit.residual[rows], doubt, puzzle)
        return self._position(rows) + day, self._courses[1].take(fit.layout.cell[rows]) + doubt

    @property
    def _typical_doubt(self) -> float:
        variances = self._courses[1][-1, :-1]
        return self.fit.pool.common_variance + variances.sum() / max(len(variances), 1) ** 2

    def _ratings(self, day: np.ndarray, doubt: np.ndarray, variance: float, tries: np.ndarray) -> Ratings:
        means = self._courses[0][-1, :-1]
        typical = means.sum() / max(len(means), 1)
        value, *ends = self.fit.likelihood.score(typical + day + _MARGIN * np.sqrt(doubt), variance)
        return Ratings(value, np.minimum(*ends), np.maximum(*ends), tries)

    @property
    def _sign(self) -> int:
        """Whether scores rise or fall along the line."""
        return -1 if self.scale.higher_is_better else 1

    @property
    def _pools(self) -> tuple[Pool, Pool]:
        """A few results cannot show how varied a group is, so a 95% interval holds under the cautious prior too."""
        return self.fit.pool, self.fit.pool.cautious

    def _ends(self, posterior: Callable[[Pool], Mixture]) -> np.ndarray:
        ends = np.array([posterior(pool).quantiles(0.025, 0.975) for pool in self._pools])
        return np.array([ends[:, 0].min(axis=0), ends[:, 1].max(axis=0)])

    def _plausible(self, posterior: Callable[[Pool], Mixture], margin: float) -> tuple[np.ndarray, float]:
        """Even positions over the interval and this share of it on each side, and their spacing."""
        low, high = self._ends(posterior)
        return np.linspace(low - margin * (high - low), high + margin * (high - low), _CURVE_POINTS, retstep=True)
