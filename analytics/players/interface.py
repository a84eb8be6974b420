"""What a fitted skill model says, whatever the kind of score. Figures are in the game's own unit."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from analytics.scales import Scale


@dataclass(frozen=True)
class World:
    """What is known of the puzzles from outside the group."""

    average_day: np.ndarray
    """The shares of each step on an ordinary puzzle, best first and failure last."""
    puzzles: np.ndarray
    """Ascending. Any other puzzle is unknown."""
    means: np.ndarray
    """The world's mean score on each."""
    real: np.ndarray
    """Whether that mean was measured, rather than forecast."""


@dataclass(frozen=True)
class Curve:
    """A posterior: its density at rising `values`, its estimate and its 95% interval."""

    values: np.ndarray
    density: np.ndarray
    estimate: float
    low: float
    high: float


@dataclass(frozen=True)
class NextPuzzle:
    """The first player's chances against the second on their next shared puzzle."""

    win: float
    draw: float
    loss: float


@dataclass(frozen=True)
class Course:
    """A player's skill over time. It ends at their `Skill.estimate`."""

    days: np.ndarray
    """The middle of each stretch of days, as `date.toordinal()`."""
    played: np.ndarray
    """The stretch's results, as if on average puzzles. NaN where there were none."""
    skill: np.ndarray
    low: np.ndarray
    high: np.ndarray
    """95%."""


@dataclass(frozen=True)
class Ratings:
    """What the group's typical player would score on each of some puzzles or series, with 95% intervals."""

    value: np.ndarray
    low: np.ndarray
    high: np.ndarray
    tries: np.ndarray


class Skill(Protocol):
    """Made by `analytics.players.skill.fit_skill`. Someone without results is a newcomer to the group.

    "Now" is the day of the latest result. A mean counts a failure as one step past the worst score.
    """

    @property
    def scale(self) -> Scale: ...

    @property
    def games(self) -> np.ndarray:
        """How many results each player has."""

    @property
    def estimate(self) -> np.ndarray:
        """Each player's expected score on an average puzzle, now. For times it is the median."""

    @property
    def typical(self) -> float:
        """The same for the group's typical player."""

    def interval(self, players: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """The 95% interval of `estimate`, lower number first."""

    def curve(self, player: int) -> Curve: ...

    def p_better(self, one: int, other: int) -> float:
        """The probability that the first is the better player now."""

    def gap(self, one: int, other: int) -> Curve:
        """The first's `estimate` less the second's. Its interval leaves out zero exactly when `p_better` is settled."""

    def next_puzzle(self, one: int, other: int) -> NextPuzzle: ...

    def games_to_settle(self, one: int, other: int) -> int | None:
        """The further games each that give an even chance of settling it: 0 if it is settled, None if none would."""

    def course(self, player: int) -> Course: ...

    def handicaps(self) -> np.ndarray:
        """For each fitted result, in the order given: what its puzzle added to a typical score, beside the average
        puzzle. So `score - handicaps()` is as if on average puzzles, whichever way the game counts."""

    def expected(self, rows: ArrayLike) -> np.ndarray:
        """For some fitted results: the score that the player's skill and the other players' results suggested."""

    def simulate(self, rng: np.random.Generator, players: ArrayLike, puzzles: int, seasons: int) -> np.ndarray:
        """Scores of shape (seasons, puzzles, players) on new puzzles. Each season draws its own true skills."""

    @property
    def puzzles(self) -> np.ndarray:
        """Those that were played, ascending."""

    def puzzle_ratings(self) -> Ratings:
        """In the order of `puzzles`."""

    def series_ratings(self) -> Ratings:
        """By series, up to the last that was tried."""

    def chances(
        self, players: ArrayLike | None, puzzles: ArrayLike | None = None, forecasts: ArrayLike = np.nan
    ) -> np.ndarray:
        """In a game of steps: the chance of each, best first and failure last, on a new last axis. Arguments broadcast.

        `players` None is the group's typical player. A puzzle that the fit has seen is as hard as it turned out. Any
        other, or None, is a new one, whose mean score in the world is in `forecasts`, or NaN.
        """

    def chances_of(self, rows: ArrayLike) -> np.ndarray:
        """The same for some fitted results, each puzzle judged by the other players alone. Its mean is `expected`."""

    def shift(self, shares: ArrayLike, player: int | None = None) -> np.ndarray:
        """In a game of steps: a puzzle's shares among the world's players, moved to one player or the typical one."""
