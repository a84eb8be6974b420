"""What one kind of score must tell the shared model.

A result has a position on a line, which is its player's skill plus its puzzle's difficulty. Lower is always better.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from analytics.players.layout import Layout


@dataclass(frozen=True)
class Priors:
    """Standard deviations on the line, as believed before any result is seen."""

    level: float
    """Of the group's typical player, around zero."""
    spread: float
    """Of players around their group."""
    day: float
    drift: float
    """Of the change in a quickly changing player's skill over 100 days."""
    choosy: float = 0.3
    """Of how much easier than the rest are the puzzles of someone who picks them."""
    weekday: float = 0
    """Of the days of the week, where puzzles may follow a weekly round."""
    measured: bool = False
    """Whether the line has the game's own unit, so that even a lone player shows how much puzzles differ."""


@dataclass(frozen=True)
class Positions:
    """Where a fit has put the results so far."""

    layout: Layout
    skill: np.ndarray
    """For each result, with its series."""
    day: np.ndarray
    day_doubt: np.ndarray
    """For each puzzle: its difficulty, and the variance of that."""
    skill_doubt: float
    """The variance of a result's `skill`, on average."""
    day_variance: float
    """Between puzzles."""


class Likelihood(Protocol):
    """Holds one fit's scores. It learns its own parameters as the fit goes on."""

    @property
    def priors(self) -> Priors: ...

    def first_reading(self, layout: Layout) -> tuple[np.ndarray, np.ndarray]:
        """As `read`, around zero, for a fit that has no positions yet."""

    def read(self, at: Positions) -> tuple[np.ndarray, np.ndarray]:
        """The normal reading of its puzzle's difficulty that each result amounts to: (precision, precision × value)."""

    def score(self, position: ArrayLike, variance: ArrayLike) -> np.ndarray:
        """The expected score, or the median time, where the position is normal with this variance."""

    def rating(self, day: np.ndarray, doubt: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A puzzle's difficulty and its variance, as a shift along the line."""

    def shares(self, position: ArrayLike, variance: ArrayLike) -> np.ndarray:
        """The chances of each band of scores, best first, on a new last axis."""

    @property
    def ties(self) -> np.ndarray:
        """For each band, the chance that two scores in it are equal."""

    def draw(self, rng: np.random.Generator, position: np.ndarray) -> np.ndarray:
        """A score at each position."""
