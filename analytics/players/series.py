"""Puzzles that come in series, each with a difficulty of its own, where people choose which to try.

A good solver and an easy series look alike, so the two are solved for together. Solvers are independent given the
series and are eliminated first, which keeps the cost linear in their number.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import logsumexp

from analytics.players.layout import Layout

MOST_SERIES = 300
_MOST_CELLS = 500_000
"""Series beyond the busiest that fit both limits, the second on members times series, share one effect."""
_SPREAD, _SPREAD_WEIGHT = 0.5, 3
"""The prior variance between series, and how many of them it is worth."""


@dataclass(frozen=True)
class Series:
    """Effects are measured from the group's average puzzle."""

    tries: np.ndarray
    column: np.ndarray
    """For each series: how many results it has, and which of the `effects` is its own."""
    of_puzzle: np.ndarray
    """Each puzzle's column."""
    effects: np.ndarray
    covariance: np.ndarray
    habits: np.ndarray
    """Members by columns: the share of what is known of each member that comes from there."""
    spread: float = _SPREAD

    @classmethod
    def of(cls, layout: Layout, series: np.ndarray) -> Self:
        tries = np.bincount(series, minlength=1)
        most = min(int(np.count_nonzero(tries)), MOST_SERIES, _MOST_CELLS // len(layout.games))
        column = np.minimum(np.argsort(np.argsort(-tries, kind="stable")), most)
        size = column.max() + 1
        nothing = np.zeros(size), np.zeros((size, size)), np.zeros((len(layout.games), size))
        return cls(tries, column, column[series[layout.starts]], *nothing)

    @property
    def doubt(self) -> np.ndarray:
        """The variance of the effects that each member met."""
        return np.vecdot(self.habits @ self.covariance, self.habits)

    def refit(
        self, layout: Layout, precision: np.ndarray, residual: np.ndarray, leads: np.ndarray, variance: float
    ) -> tuple[Self, np.ndarray, np.ndarray]:
        """One Newton step. `precision` and `residual` are each result's, with its puzzle integrated out; `leads` are
        the members' distances from their group, whose prior has this `variance`. Also gives how far each member's
        level moves with the step, and how far their results' positions move in all."""
        size, column = len(self.effects), layout.from_days(self.of_puzzle)
        cross = np.bincount(layout.member * size + column, precision, self.habits.size).reshape(self.habits.shape)
        own = cross.sum(axis=1)
        carried = cross / (own + 1 / variance)[:, None]
        prior = (np.eye(size) - 1 / (size + self.spread / 4)) / self.spread
        covariance = np.linalg.inv(np.diag(cross.sum(axis=0)) - cross.T @ carried + prior)
        gradient = np.bincount(column, residual, size) - (layout.by_member(residual) - leads / variance) @ carried
        step = covariance @ (gradient - prior @ (self.effects - self.effects.mean()))
        step /= max(np.abs(step).max(), 1)
        effects = self.effects + step

        # MacKay's update: squared effects over how many are pinned down.
        pinned = size - 1 - (np.trace(covariance) - covariance.sum() / size) / self.spread
        spread = (size * effects.var() + _SPREAD * _SPREAD_WEIGHT) / (pinned + _SPREAD_WEIGHT)
        mix = np.bincount(self.column, self.tries + 1e-9)
        centre = logsumexp(effects, b=mix / mix.sum())
        centring = np.eye(size) - mix / mix.sum() * np.exp(effects - centre)
        habits = cross / (own + 1e-9)[:, None]
        fitted = replace(self, effects=effects - centre, habits=habits, spread=spread)
        moved = -carried @ step
        return replace(fitted, covariance=centring @ covariance @ centring.T), moved + centre, moved + habits @ step
