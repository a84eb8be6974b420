"""Kinds of score. Everywhere in `analytics` a score is a float in its game's own unit, and NaN is a failure.

The process that talks to Discord imports this, so numpy is named only in annotations.
"""

from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    import numpy as np

Kind = Literal["steps", "count", "time", "points", "unsolved"]
"""`steps`: a few ordered outcomes. `count`: whole numbers with no end. `time`: seconds. `points`: many values up to a
ceiling. `unsolved`: a count on puzzles that come in series, where solvers choose which to try."""


@dataclass(frozen=True, slots=True)
class Scale:
    kind: Kind
    lowest: float = 0
    highest: float = inf
    """The range of the scores that are not failures."""
    higher_is_better: bool = False
    can_fail: bool = False
    step: float = 1
    """Every score is a multiple of this."""

    @property
    def best(self) -> float:
        return self.highest if self.higher_is_better else self.lowest

    @property
    def failure(self) -> float | None:
        """What a failure counts as in a mean: one step past the worst score. None where there is no worst."""
        worst = self.lowest - self.step if self.higher_is_better else self.highest + self.step
        return worst if self.can_fail and worst < inf else None

    def holds(self, score: float | None) -> bool:
        """Whether a game can end so. None is a failure."""
        if score is None:
            return self.can_fail
        return self.lowest <= score <= self.highest and (score / self.step).is_integer()

    def badness(self, scores: "np.ndarray") -> "np.ndarray":
        """What to sort by, best first, whichever way the game counts. Failures are infinite, and so tie."""
        keys = scores * (-1.0 if self.higher_is_better else 1.0)
        keys[keys != keys] = inf
        return keys
