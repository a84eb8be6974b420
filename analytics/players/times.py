"""Times: the logarithm has Student's t noise, so that a timer left running counts as one slow day and no more."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtr

from analytics.players.layout import Layout
from analytics.players.likelihood import Positions, Priors

_DEGREES = 6
_EFFICIENCY = (_DEGREES + 1) / (_DEGREES + 3)
"""A result's Fisher information, as a share of that under normal noise of the same scale."""
_NOISE, _NOISE_GAMES = 0.3, 6
"""The prior scale of the noise, and its weight."""
_GAP_SCALE = 1.45
"""The scale of the t that best fits the difference of two."""
_ENOUGH = 3000
_BAND = 0.04


class Times:
    priors = Priors(level=2, spread=0.34, day=0.35, drift=0.14, weekday=0.2, measured=True)

    def __init__(self, seconds: np.ndarray) -> None:
        logs = np.log(np.maximum(seconds, 0.5))
        self._middle = float(np.median(logs[:: len(logs) // 1000 + 1])) if len(logs) else np.log(60)
        self._logs, self._noise = logs - self._middle, _NOISE**2
        ends = np.unique(np.rint(np.exp(self._middle + np.arange(-4, 4, _BAND)))) + 0.5
        self._edges = np.log(ends) - self._middle
        self.ties = 1 / np.diff(ends, prepend=-0.5, append=np.inf)

    def first_reading(self, layout: Layout) -> tuple[np.ndarray, np.ndarray]:
        """Each time is held within a factor of 3 of its player's usual one, found in three steps."""
        usual = np.zeros(len(self._logs))
        for reach in (2, 1, 1):
            moves = layout.by_member(np.clip(self._logs - usual, -reach, reach)) / np.maximum(layout.games, 1)
            usual += moves[layout.member]
        precision = np.full(len(usual), _EFFICIENCY / self._noise)
        return precision, precision * np.clip(self._logs, usual - 1.1, usual + 1.1)

    def read(self, at: Positions) -> tuple[np.ndarray, np.ndarray]:
        """Weights and scale by EM (Lange, Little and Taylor, 1989). On a shared puzzle the scale is taken from the
        gaps between its players, in which the puzzle cancels. While those are few, half of the surprise in a lone
        result counts too."""
        layout, value = at.layout, self._logs - at.skill
        squares = value - layout.from_days(at.day)
        squares *= squares
        # The ratio of variances undoes the pull of a lone result on its own puzzle.
        alone = layout.turnout == 1
        lone = (squares[layout.starts[alone]] * (at.day_variance / at.day_doubt[alone]) ** 2 + at.skill_doubt) / 2
        squares += layout.from_days(at.day_doubt + at.skill_doubt)
        rows = np.delete(np.arange(len(value)), layout.starts)[-_ENOUGH:]
        gaps = ((value[rows] - value[rows - 1]) ** 2 + 2 * at.skill_doubt) / _GAP_SCALE**2
        noise = np.concatenate([gaps, lone])
        worth = np.where(np.arange(len(noise)) < len(gaps), 1, _NOISE_GAMES / (_NOISE_GAMES + len(gaps)))
        for _ in range(2):
            weights = worth * self._weights(noise)
            self._noise = (weights @ noise + _NOISE_GAMES * _NOISE**2) / (weights.sum() + _NOISE_GAMES)
        precision = self._weights(squares) * (_EFFICIENCY / self._noise)
        return precision, precision * value

    def _weights(self, squares: np.ndarray) -> np.ndarray:
        return (_DEGREES + 1) * self._noise / (_DEGREES * self._noise + squares)

    def score(self, position: ArrayLike, variance: ArrayLike) -> np.ndarray:
        return np.exp(self._middle + np.asarray(position))

    def rating(self, day: np.ndarray, doubt: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return day, doubt

    def shares(self, position: ArrayLike, variance: ArrayLike) -> np.ndarray:
        """The doubt widens the noise."""
        scale = np.sqrt(self._noise + _EFFICIENCY * np.asarray(variance))[..., None]
        t = (self._edges - np.asarray(position)[..., None]) / scale
        return np.diff(stdtr(_DEGREES, t), prepend=0, append=1)

    def draw(self, rng: np.random.Generator, position: np.ndarray) -> np.ndarray:
        noise = np.sqrt(self._noise) * rng.standard_t(_DEGREES, position.shape)
        return np.rint(self.score(position + np.clip(noise, -9, 9), 0))
