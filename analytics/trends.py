"""How a group's playing changes from day to day. Results come sorted by puzzle."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analytics import turnout
from analytics.study import hard_mode
from analytics.study.extremes import Extremes, extremes

AHEAD = 14
_LONG_SILENCE = 30
_MOST_DOTS = 80
_LISTED = 3
_GAME_VARIANCE = 0.95
"""Of one game's score about its player's and its day's level."""


@dataclass(frozen=True)
class Attendance:
    counts: np.ndarray
    """Players on each day up to yesterday, which is NaN while its results are still coming in."""
    days: int
    """How many of them are finished."""
    days_played: int
    average: float
    lately: float
    """The average over the last week of finished days."""
    forecast: turnout.Turnout | None
    """From today. None with too few days."""

    @property
    def expected(self) -> float:
        return float(self.forecast.expected.mean()) if self.forecast else self.average


@dataclass(frozen=True)
class ShareCourse:
    """A daily share, in at most 80 blocks of days, and its trend on every day."""

    block_days: np.ndarray
    block_shares: np.ndarray
    days: np.ndarray
    trend: hard_mode.Trend


@dataclass(frozen=True)
class HardDays:
    """The puzzles with a game whose mode is known."""

    puzzles: np.ndarray
    games: np.ndarray
    hard: np.ndarray

    @property
    def shares(self) -> np.ndarray:
        return self.hard / self.games

    @property
    def totals(self) -> tuple[int, int]:
        """Games in hard mode, and all games."""
        return int(self.hard.sum()), int(self.games.sum())


def attendance(player: np.ndarray, day: np.ndarray, today: int, yesterday_open: bool) -> Attendance:
    """From the end of the last long silence. Someone who plays several puzzles in a day counts once."""
    past, width = (day > 0) & (day < today), int(player.max(initial=0)) + 1
    visits = np.sort(day[past] * width + player[past], kind="stable")
    days = visits[np.diff(visits, prepend=-1) > 0] // width
    days = days[np.flatnonzero(np.diff(days) > _LONG_SILENCE).max(initial=-1) + 1 :]
    first = int(days[0]) if len(days) else today
    counts = np.bincount(days - first, minlength=today - first).astype(float)
    if yesterday_open:
        counts[-1:] = np.nan
    known = counts[~np.isnan(counts)]
    played = int(np.count_nonzero(known))
    average, lately = (float(part.sum() / max(len(part), 1)) for part in (known, known[-turnout.WEEK :]))
    made = turnout.forecast(counts, AHEAD) if played >= turnout.FEWEST_DAYS else None
    return Attendance(counts, len(known), played, average, lately, made)


def hard_days(puzzle: np.ndarray, hard: np.ndarray) -> HardDays:
    """`hard` is 1 in hard mode, 0 not, and -1 where unknown."""
    puzzles, starts, games = np.unique(puzzle[hard >= 0], return_index=True, return_counts=True)
    return HardDays(puzzles, games, np.add.reduceat(hard[hard >= 0], starts))


def share_course(days: np.ndarray, shares: np.ndarray, weights: np.ndarray) -> ShareCourse:
    """On three or more rising `days`."""
    blocks = np.arange(0, len(days), -(-len(days) // _MOST_DOTS))
    middles, means = (
        np.add.reduceat(weights * one, blocks) / np.add.reduceat(weights, blocks) for one in (days, shares)
    )
    return ShareCourse(middles, means, days, hard_mode.trend(days, shares, weights))


def word_extremes(words: Sequence[str], games: np.ndarray, score: np.ndarray, level: np.ndarray) -> Extremes:
    """`games` counts each word's results. For each result, `level` is what its player usually scores."""
    starts = games.cumsum() - games
    means, levels = (np.add.reduceat(values, starts) / games for values in (score, level))
    return extremes(words, means, _GAME_VARIANCE / games, _LISTED, levels - level.mean())
