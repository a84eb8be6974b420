"""Puzzles that come in series, each with a difficulty of its own, where people choose which to try.

A good solver and an easy series look alike, so the two are solved for together. Solvers are independent given the
series and are eliminated first, which keeps the cost linear in their number.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from analytics.players.layout import Layout
from analytics.players.pooling import Evidence

_MOST_SERIES = 300
_MOST_CELLS = 500_000
"""Series beyond the busiest that fit both limits, the second on members times series, share one effect."""
_LEVEL_VARIANCE = 4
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
    cell: np.ndarray
    """Each result's place in a table of members by columns."""
    habits: np.ndarray
    """That table: the share of what is known of each member that comes from there."""
    effects: np.ndarray
    doubts: np.ndarray
    covariance: np.ndarray
    """Of the effects as the solvers met them, the luck of which puzzles were set included."""
    spread: float = _SPREAD

    @classmethod
    def of(cls, layout: Layout, series: np.ndarray) -> Self:
        tries = np.bincount(series, minlength=1)
        most = min(int(np.count_nonzero(tries)), _MOST_SERIES, _MOST_CELLS // len(layout.games))
        column = np.minimum(np.argsort(np.argsort(-tries, kind="stable")), most)
        size, of_puzzle = column.max() + 1, column[series[layout.starts]]
        nothing = np.zeros((len(layout.games), size)), np.zeros(size), np.zeros(size), np.zeros((size, size))
        return cls(tries, column, of_puzzle, layout.member * size + layout.from_days(of_puzzle), *nothing)

    def by_cell(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.cell, values, self.habits.size).reshape(self.habits.shape)

    def refit(self, steps: Evidence, leads: np.ndarray, variance: float) -> tuple[Self, Evidence]:
        """One Newton step, and how far it leaves each member's level to move.

        `steps` are tables of members by columns: how far each member's results in each series lie from their positions.
        `leads` are the members' distances from their group, whose prior has this `variance`.
        """
        size, cross, pull = len(self.effects), steps.precision, steps.precision * steps.value
        own, now = cross.sum(axis=1), self.effects - self.effects.mean()
        prior = self.spread * np.eye(size) + _LEVEL_VARIANCE
        belief = np.linalg.inv(prior + np.diag(steps.common_variance))
        carried = cross / (own + 1 / variance)[:, None]
        covariance = np.linalg.inv(np.diag(cross.sum(axis=0)) - cross.T @ carried + belief)
        met = covariance @ (pull.sum(axis=0) - (pull.sum(axis=1) - leads / variance) @ carried - belief @ now)
        lasting = prior @ belief
        effects, unexplained = lasting @ (now + met), prior - lasting @ prior
        posterior = lasting @ covariance @ lasting.T + unexplained

        # MacKay's update: squared effects over how many are pinned down.
        pinned = size - 1 - (np.trace(posterior) - posterior.sum() / size) / self.spread
        spread = (size * effects.var() + _SPREAD * _SPREAD_WEIGHT) / (pinned + _SPREAD_WEIGHT)

        mix = np.bincount(self.column, self.tries + 1e-9)
        raised = mix * np.exp(effects - effects.max())
        centre, mix = effects.max() + np.log(raised.sum() / mix.sum()), raised / raised.sum()
        centring, habits = np.eye(size) - mix @ lasting, cross / (own + 1e-9)[:, None]
        covariance = centring @ covariance @ centring.T
        doubts = np.diag(posterior) - 2 * posterior @ mix + mix @ posterior @ mix
        step = pull.sum(axis=1) / (own + 1e-9) - habits @ met + centre + self.effects.mean()
        fitted = replace(self, habits=habits, effects=effects - centre, doubts=doubts, covariance=covariance)
        evidence = Evidence(step, own, np.maximum(mix @ unexplained @ mix, 0), np.vecdot(habits @ covariance, habits))
        return replace(fitted, spread=spread), evidence
