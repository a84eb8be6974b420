"""A second reading of skill, from how games were played: in Wordle, the sign of each grid.

Given its score, a game's sign is its player's skill, plus its puzzle's part, plus noise, plus the player's style. A
style never averages out, so signs count for about twenty games at most, and a long history goes by its scores. What all
signs share is unknown, so they move those who have them against each other, and not as a body against those without.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from analytics.players.drift import Drift
from analytics.players.layout import Layout
from analytics.players.pooling import Evidence

STYLE = 0.22
"""The standard deviation of styles, on the line."""
_STRETCH = 1.2
"""Signs understate the gaps between players unlike those whom they were fitted to, so they are stretched this much."""
_NOISE, _NOISE_GAMES = 1.2, 20
"""A sign's variance about its player and its puzzle, and the weight of that belief."""
_DAY_GAMES = 2.5
"""That variance over the puzzles'."""
_FREEDOM = 4
"""Styles are Student's t, so that signs which are far from a player's scores lose their say."""


@dataclass(frozen=True)
class Signs:
    mean: np.ndarray
    variance: np.ndarray
    """Both for each member: of their signs, without the puzzles' part. The variance leaves out their style."""
    when: np.ndarray
    """Stretches by members: the share of their signs that falls in each."""

    @classmethod
    def of(cls, layout: Layout, signs: np.ndarray) -> Self | None:
        """`signs` has one for each result, or NaN. None unless two members have any."""
        rows, members = np.flatnonzero(~np.isnan(signs)), len(layout.games)
        member, signs = layout.member[rows], _STRETCH * signs[rows]
        count = np.bincount(member, minlength=members)
        if np.count_nonzero(count) < 2:
            return None
        games, puzzle = np.maximum(count, 1e-9), np.searchsorted(layout.starts, rows, side="right") - 1
        turnout, mean = np.bincount(puzzle)[puzzle], np.full(members, signs.mean())
        for _ in range(3):
            day = np.bincount(puzzle, signs - mean[member])[puzzle] / (turnout + _DAY_GAMES)
            mean = np.bincount(member, signs - day, members) / games
        misses = signs - mean[member]
        noise = (misses @ (misses - day) + _NOISE_GAMES * _NOISE) / (len(rows) - np.count_nonzero(count) + _NOISE_GAMES)
        # Where few others played, a puzzle's part stays in doubt.
        doubt = np.bincount(member, 1 / (turnout - 1 + _DAY_GAMES), members) / games
        when = np.bincount(layout.cell[rows], minlength=len(layout.middles) * members).reshape(-1, members) / games
        return cls(mean, noise * (1 + doubt) / games, when)

    def added_to(self, scores: Evidence, drift: Drift) -> Evidence:
        """The reading of each member's level from their scores and their signs together."""
        drifted, drift_doubt = ((self.when * table).sum(axis=0) for table in (drift.mean, drift.variance))
        own = 1 / (scores.precision + 1e-9)
        apart, doubt, style = self.mean - drifted - scores.value, own + self.variance + drift_doubt, STYLE**2
        for _ in range(3):
            weight = 1 / (doubt + style)
            apart -= weight @ apart / weight.sum()
            lean = own * weight
            style = (_FREEDOM * STYLE**2 + (style * weight * apart) ** 2 + style * weight * doubt) / (_FREEDOM + 1)
        # The doubt about what all signs share is common to everyone as far as everyone leans on them.
        borrowed = lean**2 / weight.sum()
        common = borrowed[:-1].min()
        variance = own * (1 - lean) + np.maximum(borrowed - common, 0)
        return replace(
            scores,
            value=scores.value + lean * apart,
            precision=scores.precision * own / variance,
            common_variance=scores.common_variance + common,
        )
