"""What a fitted skill model says. Scores and skills are in guesses, with X as 7, so lower is better."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from analytics.errors import InputError
from analytics.players import ordinal
from analytics.players.days import DAY_SD, MISS_SD, DayPrior
from analytics.players.pooling import Mixture, Pool

_PLAUSIBLE = 0.997
_CURVE_POINTS = 160


@dataclass(frozen=True)
class Gap:
    """One player's skill minus another's, with its 95% interval."""

    mean: float
    low: float
    high: float
    p_better: float
    """The probability that the first needs fewer guesses."""
    posterior: Mixture

    def curve(self) -> tuple[np.ndarray, np.ndarray]:
        """Gaps and their posterior density, over all that is plausible."""
        values = np.linspace(*self.posterior.interval(_PLAUSIBLE), _CURVE_POINTS)
        return values, self.posterior.density(values, blur=values[1] - values[0])


@dataclass(frozen=True)
class Duel:
    """The first player's chances against the second on a new day."""

    win: float
    draw: float
    loss: float
    variance: float
    """Of the difference between their scores."""


@dataclass(frozen=True)
class Skills:
    """Made by `analytics.players.fitting.fit_skills`. Someone without games is a newcomer to the group."""

    games: np.ndarray
    """For each player."""
    seats: np.ndarray
    """Each player's place in `pool`. Its last place stands for everyone without games."""
    pool: Pool
    cuts: np.ndarray
    puzzles: np.ndarray
    """The days played, in order."""
    day_means: np.ndarray
    day_variances: np.ndarray
    day_prior: DayPrior
    average_day: np.ndarray
    """The world's seven shares."""

    @cached_property
    def skill(self) -> np.ndarray:
        """Each player's expected guesses on an average day."""
        return self._guesses(self._positions[0])[self.seats]

    @property
    def typical(self) -> float:
        """The skill of the group's typical player: whoever played a game picked at random."""
        return float(self._guesses(self._player(None)[0]))

    def interval(self, players: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """The 95% interval of `skill`, for one player or an array of them."""
        low, high = self.pool.skill(self.seats[np.asarray(players)]).interval()
        return self._guesses(low), self._guesses(high)

    def curve(self, player: int) -> tuple[np.ndarray, np.ndarray]:
        """Skills and their posterior density, over all that is plausible."""
        posterior = self.pool.skill(self.seats[player])
        positions = np.linspace(*posterior.interval(_PLAUSIBLE), _CURVE_POINTS)
        slope = ordinal.slope(self.cuts, positions, self.day_prior.unknown_variance)
        return self._guesses(positions), posterior.density(positions) / slope

    def gap(self, one: int, other: int) -> Gap:
        """The ordinal difference, turned into guesses at the rate that holds between the two players."""
        if one == other or not (self.games[one] and self.games[other]):
            raise InputError("A gap needs two different players who have both played.")
        difference = self.pool.difference(self.seats[one], self.seats[other])
        if abs(difference.mean) > 1e-6:
            rate = (self.skill[one] - self.skill[other]) / difference.mean
        else:
            rate = ordinal.slope(self.cuts, self._positions[0][self.seats[one]], self.day_prior.unknown_variance)
        posterior = Mixture(difference.weights, difference.means * rate, difference.variances * rate**2)
        low, high = np.clip(posterior.interval(), -6, 6)
        return Gap(float(posterior.mean), float(low), float(high), float(difference.below(0)), posterior)

    def predict(
        self,
        players: ArrayLike | None,
        puzzles: ArrayLike | None = None,
        forecasts: ArrayLike = np.nan,
        without: ArrayLike | None = None,
    ) -> np.ndarray:
        """The chances of 1..6 and X, on a new last axis. The arguments broadcast.

        `players` None is the group's typical player. A puzzle that the fit has seen is as hard as it turned out. Any
        other, or None, is a new day: its word's expected score is in `forecasts`, or NaN. Pass the players' own scores
        as `without` to judge each day by the other players alone.
        """
        return ordinal.shares(self.cuts, *self._game(players, puzzles, forecasts, without))

    def expected(
        self,
        players: ArrayLike | None,
        puzzles: ArrayLike | None = None,
        forecasts: ArrayLike = np.nan,
        without: ArrayLike | None = None,
    ) -> np.ndarray:
        """The mean of `predict`."""
        return ordinal.expected(self.cuts, *self._game(players, puzzles, forecasts, without))

    def shift(self, world: ArrayLike, player: int | None = None) -> np.ndarray:
        """A word's seven shares among the world's players, moved to one player or to the group's typical one.

        Each cut moves as far as the word moves it from the world's average day, so a trap keeps its long tail.
        """
        departure = ordinal.cuts_of(world) - ordinal.cuts_of(self.average_day, DAY_SD**2)
        cuts = np.sort(self.cuts + self.day_prior.response * departure)
        position, variance = self._player(player)
        # The world's shares already allow for the forecast's usual miss.
        return ordinal.shares(cuts, position, variance + max(self.day_prior.known_variance - MISS_SD**2, 0))

    def duel(self, one: int, other: int) -> Duel:
        """Both face the same day, which is integrated out by Gauss-Hermite quadrature."""
        nodes, weights = np.polynomial.hermite_e.hermegauss(15)
        positions, variances = self._player([one, other])
        own = self.pool.difference(self.seats[one], self.seats[other]).variance / 2
        common = self.day_prior.unknown_variance + max(float((variances - own).mean()), 0)
        shares = ordinal.shares(self.cuts, positions + np.sqrt(common) * nodes[:, None], own)
        joint = (shares[:, 0].T * weights / weights.sum()) @ shares[:, 1]
        margin = ordinal.SCORES[:, None] - ordinal.SCORES
        win, draw, loss = np.bincount(np.sign(margin).ravel() + 1, joint.ravel()).tolist()
        return Duel(win, draw, loss, float((joint * margin**2).sum() - (joint * margin).sum() ** 2))

    @cached_property
    def _positions(self) -> tuple[np.ndarray, np.ndarray]:
        everyone = self.pool.skill(np.arange(self.pool.means.shape[1]))
        return everyone.mean, everyone.variance

    def _guesses(self, positions: ArrayLike) -> np.ndarray:
        return ordinal.expected(self.cuts, positions, self.day_prior.unknown_variance)

    def _player(self, players: ArrayLike | None) -> tuple[np.ndarray, np.ndarray]:
        means, variances = self._positions
        if players is not None:
            return means[self.seats[np.asarray(players)]], variances[self.seats[np.asarray(players)]]
        # The newcomer's seat carries no weight, unless nobody has played.
        weights = np.append(self.games[self.games > 0], not self.games.any()) / max(self.games.sum(), 1)
        return weights @ means, weights @ (variances + (means - weights @ means) ** 2)

    def _game(
        self, players: ArrayLike | None, puzzles: ArrayLike | None, forecasts: ArrayLike, without: ArrayLike | None
    ) -> tuple[np.ndarray, np.ndarray]:
        """The mean and variance of skill plus difficulty."""
        position, variance = self._player(players)
        day, day_variance = self.day_prior.of(np.asarray(forecasts, float) - self.average_day @ ordinal.SCORES)
        if puzzles is not None:
            day = day + np.zeros(np.shape(puzzles))
        if puzzles is not None and len(self.puzzles):
            at = np.minimum(np.searchsorted(self.puzzles, puzzles), len(self.puzzles) - 1)
            seen, seen_variance = self.day_means[at], self.day_variances[at]
            if without is not None:
                precision, pull = ordinal.linearise(self.cuts, np.asarray(without), position + seen)
                rest = np.maximum(1 / seen_variance - precision, 0.1)
                seen, seen_variance = seen - (pull - precision * (position + seen)) / rest, 1 / rest
            played = self.puzzles[at] == puzzles
            day, day_variance = np.where(played, seen, day), np.where(played, seen_variance, day_variance)
        return position + day, variance + day_variance
