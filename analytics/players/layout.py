"""Sums over results by puzzle, by player and by stretch of time, at a cost that follows the number of results."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

_MOST_STRETCHES = 16


@dataclass(frozen=True)
class Layout:
    """The results, sorted by puzzle. A member is a player with results; one more, the last, stands for all the rest."""

    member: np.ndarray
    """For each result."""
    games: np.ndarray
    """For each member."""
    starts: np.ndarray
    turnout: np.ndarray
    day: np.ndarray
    stretch: np.ndarray
    """These four are for each puzzle."""
    middles: np.ndarray
    """The day in the middle of each stretch. Stretches shorten toward the last, which is now."""

    @classmethod
    def of(cls, member: np.ndarray, members: int, puzzle: np.ndarray, day: np.ndarray) -> Self:
        """An undated puzzle, whose day is 0, counts as one of the oldest."""
        starts = day_starts(puzzle)
        day = day[starts]
        now = day.max(initial=0)
        day = np.maximum(day, day.min(initial=now, where=day > 0))
        span = now - day.min(initial=now) + 1
        stretches = min(int(np.sqrt(span / 2)) + 1, _MOST_STRETCHES)
        stretch = stretches - 1 - (stretches * np.sqrt((now - day) / span)).astype(np.intp)
        middles = now - span * ((np.arange(stretches)[::-1] + 0.5) / stretches) ** 2
        turnout = np.diff(starts, append=len(puzzle))
        return cls(member, np.bincount(member, minlength=members), starts, turnout, day, stretch, middles)

    @cached_property
    def cell(self) -> np.ndarray:
        """Each result's place in a table of stretches by members."""
        return self.from_days(self.stretch * len(self.games)) + self.member

    def by_day(self, values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, self.starts)

    def by_member(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.member, values, len(self.games)).astype(float, copy=False)

    def by_cell(self, values: np.ndarray) -> np.ndarray:
        sums = np.bincount(self.cell, values, len(self.middles) * len(self.games))
        return sums.astype(float, copy=False).reshape(-1, len(self.games))

    def from_days(self, values: np.ndarray) -> np.ndarray:
        return np.repeat(values, self.turnout)

    def from_cells(self, table: np.ndarray) -> np.ndarray:
        return table.take(self.cell)


def day_starts(puzzle: np.ndarray) -> np.ndarray:
    """Where each puzzle's results begin, in results sorted by puzzle."""
    return np.flatnonzero(np.concatenate([np.ones(min(len(puzzle), 1), bool), puzzle[1:] != puzzle[:-1]]))
