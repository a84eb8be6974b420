"""Sums over games by day and by player, in time that follows the number of games."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Layout:
    """The games, sorted by day."""

    seat: np.ndarray
    score: np.ndarray
    starts: np.ndarray
    turnout: np.ndarray
    seats: int

    def by_day(self, values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, self.starts)

    def by_seat(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.seat, values, self.seats)

    def from_days(self, values: np.ndarray) -> np.ndarray:
        return np.repeat(values, self.turnout)


def day_starts(puzzle: np.ndarray) -> np.ndarray:
    """Where each day's games begin, in games sorted by puzzle."""
    return np.flatnonzero(np.concatenate([np.ones(min(len(puzzle), 1), bool), puzzle[1:] != puzzle[:-1]]))
