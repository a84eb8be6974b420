"""The `Skill` interface on a fit of the shared model: positions on the line, turned into the game's own unit."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from analytics.errors import InputError
from analytics.players import ordinal, verdicts
from analytics.players.days import MISS_SD
from analytics.players.fitting import Fit
from analytics.players.interface import Course, Curve, NextPuzzle, Ratings
from analytics.players.posterior import Belief, Posterior
from analytics.players.ranked import Ranked
from analytics.scales import Scale

_CURVE_POINTS = 120
_COURSE_POINTS = 30
_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(11)
_WEIGHTS /= _WEIGHTS.sum()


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
        return self._score(self._posterior.courses[0][-1])[self.members]

    @property
    def typical(self) -> float:
        return float(self._score(self._now(None)[0]))

    def interval(self, players: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        ends = self._score(self._posterior.now(self.members[np.asarray(players, int)]).interval())
        return ends.min(axis=0), ends.max(axis=0)

    def curve(self, player: int) -> Curve:
        belief = self._posterior.now(self.members[player])
        ends = belief.interval()
        positions = _around(ends, 0.25)
        values = self._score(positions)
        slope = np.maximum(np.abs(np.gradient(values, positions)), 1e-9)
        density = belief.usual.density(positions, blur=positions[1] - positions[0]) / slope
        return self._curve(values, density, self.estimate[player], self._score(ends))

    def p_better(self, one: int, other: int) -> float:
        return 0.5 if self.members[one] == self.members[other] else float(self._difference(one, other).usual.below(0))

    def gap(self, one: int, other: int) -> Curve:
        """The same difference on the line is worth more in some places than in others, so where the two stand together
        is integrated out."""
        if one == other or not (self.games[one] and self.games[other]):
            raise InputError("A gap needs two different players who have both played.")
        belief, ((first, second), doubts) = self._difference(one, other), self._now([one, other])
        variance, differences = belief.usual.core()[1], _around(belief.interval(), 0.5)
        share = np.clip((doubts[0] - doubts[1] + variance) / (2 * variance), 0, 1)
        together = np.sqrt(max(doubts @ [1 - share, share] - share * (1 - share) * variance, 0)) * _NODES[:, None]
        change = differences - (first - second)
        gaps = self._score(first + together + share * change) - self._score(second + together - (1 - share) * change)
        gaps *= self._sign

        every = np.sort(gaps, axis=None)
        below = [
            _WEIGHTS @ [np.interp(every, row, chances) for row in gaps]
            for chances in (belief.usual.below(differences), belief.cautious.below(differences))
        ]
        lows, highs = np.transpose([np.interp([0.025, 0.975], chances, every) for chances in below])
        # Neither caution nor rounding may carry an end across zero.
        p_better = self.p_better(one, other)
        settled = verdicts.verdict(p_better) == "settled"
        low = max(lows.min(), 1e-9) if settled and p_better < 0.5 else min(lows.min(), 0)
        high = min(highs.max(), -1e-9) if settled and p_better > 0.5 else max(highs.max(), 0)
        values = _around([low - 1e-6, high + 1e-6], 0.25)
        density, estimate = (
            np.gradient(np.interp(values, every, below[0]), values),
            self.estimate[one] - self.estimate[other],
        )
        return self._curve(self._sign * values, density, estimate, self._sign * np.array([low, high]))

    def next_puzzle(self, one: int, other: int) -> NextPuzzle:
        """Both face the same puzzle, which is integrated out by Gauss-Hermite quadrature."""
        likelihood, (positions, variances) = self.fit.likelihood, self._now([one, other])
        own = self._difference(one, other).usual.core()[1] / 2
        common = self._day_variance + max(variances.mean() - own, 0)
        days = np.sqrt(common) * _NODES
        first, second = likelihood.shares(positions[:, None] + days, own)
        first = first * _WEIGHTS[:, None]
        draw = float(np.sum(first * second * likelihood.ties))
        loss = float(np.sum(first * (second.cumsum(axis=1) - second / 2))) - draw / 2
        return NextPuzzle(1 - draw - loss, draw, loss)

    def games_to_settle(self, one: int, other: int) -> int | None:
        layout, pair = self.fit.layout, self.members[[one, other]]
        game_variance = float(np.sum((layout.games[pair] + 1) / (layout.by_member(self.fit.precision)[pair] + 1)))
        variance = float(self._difference(one, other).usual.core()[1])
        return verdicts.games_to_settle(self.p_better(one, other), variance, game_variance)

    def course(self, player: int) -> Course:
        layout, member, courses = self.fit.layout, self.members[player], self._posterior.courses
        rows = np.flatnonzero(layout.member == member)
        if not len(rows):
            raise InputError("A course needs a player who has played.")
        first = layout.day[rows].min()
        span = layout.day.max() - first + 1
        points = min(span, _COURSE_POINTS)
        days = first + (np.arange(points) + 0.5) * span / points - 0.5
        # The last point is now, so that the course ends at the estimate.
        at = np.append(days[:-1], np.inf)
        skill, low, high = self._range(*(np.interp(at, layout.middles, table[:, member]) for table in courses))
        low[-1], high[-1] = self.interval(player)

        stretch, precision = (layout.day[rows] - first) * points // span, self.fit.precision[rows]
        weight = np.bincount(stretch, precision, points)
        seen = np.bincount(stretch, precision * courses[0].take(layout.cell[rows]) + self.fit.residual[rows], points)
        return Course(days, self._score(seen / np.where(weight > 0, weight, np.nan)), skill, low, high)

    def handicaps(self) -> np.ndarray:
        (position, variance), days, score = self._now(None), self.fit.days, self.fit.likelihood.score
        day, doubt = self._posterior.difficulty(slice(None), days.mean, days.doubt)
        added = score(position + day, variance + doubt) - score(position, variance + self._day_variance)
        return self.fit.layout.from_days(added)[self.rows]

    def expected(self, rows: ArrayLike) -> np.ndarray:
        return self.fit.likelihood.score(*self._posterior.foreseen(self.rows[np.asarray(rows, int)]))

    def simulate(self, rng: np.random.Generator, players: ArrayLike, puzzles: int, seasons: int) -> np.ndarray:
        likelihood, (position, variance) = self.fit.likelihood, self._now(players)
        shared = variance.min(initial=self.fit.pool.common_variance + self.fit.days.tide.variance[-1, 0])
        skills = rng.normal(position, np.sqrt(variance - shared), (seasons, 1, len(position)))
        skills += rng.normal(0, np.sqrt(shared), (seasons, 1, 1))
        days = rng.normal(0, np.sqrt(self._day_variance), (seasons, puzzles, 1))
        return likelihood.draw(rng, skills + days).clip(self.scale.lowest, self.scale.highest)

    def puzzle_ratings(self) -> Ratings:
        return Ratings(*self._range(*self._posterior.puzzles(), day_variance=0), self.fit.layout.turnout)

    def series_ratings(self) -> Ratings:
        tries = self.fit.series.tries if self.fit.series else np.array([len(self.rows)])
        return Ratings(*self._range(*self._posterior.series()), tries)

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
        return self._ranked.shares(*self._posterior.foreseen(self.rows[np.asarray(rows, int)]))

    def shift(self, shares: ArrayLike, player: int | None = None) -> np.ndarray:
        (position, variance), prior = self._now(player), self.fit.days.prior
        # The world's shares already allow for the forecast's usual miss.
        variance = variance + max(prior.forecast_variance - MISS_SD**2, 0)
        return ordinal.shares(self._ranked.moved(shares, prior.response), position, variance)

    @cached_property
    def _posterior(self) -> Posterior:
        return Posterior(self.fit)

    @property
    def _ranked(self) -> Ranked:
        if not isinstance(self.fit.likelihood, Ranked):
            raise InputError("Only a game of steps has a chance for each score.")
        return self.fit.likelihood

    @property
    def _day_variance(self) -> float:
        return self.fit.days.prior.unknown_variance

    @property
    def _sign(self) -> int:
        """Whether scores rise or fall along the line."""
        return -1 if self.scale.higher_is_better else 1

    def _now(self, players: ArrayLike | None) -> tuple[np.ndarray, np.ndarray]:
        """None is the typical player: whoever played a result picked at random."""
        if players is None:
            return self._posterior.typical(self.fit.layout.games)
        (means, variances), members = self._posterior.courses, self.members[np.asarray(players, int)]
        return means[-1, members], variances[-1, members]

    def _difference(self, one: int, other: int) -> Belief:
        return self._posterior.difference(self.members[one], self.members[other])

    def _score(self, positions: ArrayLike) -> np.ndarray:
        """On an average puzzle."""
        return self.fit.likelihood.score(positions, self._day_variance)

    def _range(
        self, position: np.ndarray, variance: np.ndarray, day_variance: float | None = None
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The score at a normal position, and the lower and upper end of its 95% interval."""
        positions = position + np.outer([0, -self._sign, self._sign], 1.96 * np.sqrt(variance))
        middle, low, high = self.fit.likelihood.score(
            positions, self._day_variance if day_variance is None else day_variance
        )
        return middle, low, high

    def _curve(self, values: np.ndarray, density: np.ndarray, estimate: float, ends: np.ndarray) -> Curve:
        """From points in the order of the line."""
        return Curve(values[:: self._sign], density[:: self._sign], float(estimate), *sorted(ends.tolist()))


def _around(ends: ArrayLike, margin: float) -> np.ndarray:
    """Even points over an interval, and this share of it on each side."""
    low, high = np.asarray(ends)
    return np.linspace(low - margin * (high - low), high + margin * (high - low), _CURVE_POINTS)
