"""Sums over results by puzzle, by player and by stretch of time, at a cost that follows the number of results."""

from dataclasses import dataclass
from typing import Self

import numpy as np

_MOST_STRETCHES = 16


@dataclass(frozen=True)
class Layout:
    """The results, sorted by puzzle. A member is a player with results; one more, the last, stands for all the rest."""

    member: np.ndarray
    day: np.ndarray
    cell: np.ndarray
    """These three are for each result. A cell is a place in a table of stretches by members."""
    games: np.ndarray
    """For each member."""
    starts: np.ndarray
    turnout: np.ndarray
    stretch: np.ndarray
    """These three are for each puzzle."""
    middles: np.ndarray
    """The day in the middle of each stretch. Stretches shorten toward the last, which is now."""

    @classmethod
    def of(cls, member: np.ndarray, members: int, puzzle: np.ndarray, day: np.ndarray) -> Self:
        """An undated result, whose day is 0, counts as one of the oldest."""
        now = day.max(initial=0)
        first = day.min(initial=now, where=day > 0)
        day, span = np.maximum(day, first), now - first + 1
        stretches = min(int(np.sqrt(span / 2)) + 1, _MOST_STRETCHES)
        stretch = (stretches - 1 - (stretches * np.sqrt(np.arange(span) / span)).astype(np.intp))[now - day]
        middles = now - span * ((np.arange(stretches)[::-1] + 0.5) / stretches) ** 2
        games, starts = np.bincount(member, minlength=members), day_starts(puzzle)
        turnout = np.diff(starts, append=len(puzzle))
        return cls(member, day, stretch * members + member, games, starts, turnout, stretch[starts], middles)

    def by_day(self, values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, self.starts)

    def by_member(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.member, values, len(self.games)).astype(float, copy=False)

    def by_stretch(self, values: np.ndarray) -> np.ndarray:
        """Of values by puzzle, as a column."""
        return np.bincount(self.stretch, values, len(self.middles))[:, None]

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
