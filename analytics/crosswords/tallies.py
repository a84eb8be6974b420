"""What can be counted about a group's crosswords without a model."""

import numpy as np

from analytics.players.streaks import Streaks, streaks


def puzzle_wins(solver: np.ndarray, puzzle: np.ndarray, unsolved: np.ndarray, solvers: int) -> np.ndarray:
    """The crosswords on which each solver left the fewest clues, alone or tied. A win takes a rival."""
    tries = np.bincount(puzzle)
    best = np.full(len(tries), unsolved.max(initial=0))
    np.minimum.at(best, puzzle, unsolved)
    return np.bincount(solver[(unsolved == best[puzzle]) & (tries[puzzle] > 1)], minlength=solvers)


def clean_streaks(solver: np.ndarray, day: np.ndarray, unsolved: np.ndarray, solvers: int, open_from: int) -> Streaks:
    """Runs of days with at least one clean solve. Day 0 is unknown, and counts for nothing."""
    clean = (unsolved == 0) & (day > 0)
    days, who = np.divmod(np.unique(day[clean] * solvers + solver[clean]), max(solvers, 1))
    return streaks(who, days, np.ones(len(who), bool), solvers, open_from)
