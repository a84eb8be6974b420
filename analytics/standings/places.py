"""How each result stands among the others on its puzzle. A win is defined here and nowhere else."""

from dataclasses import dataclass

import numpy as np

from analytics.scales import Scale


@dataclass(frozen=True)
class Places:
    """One entry for each result. Equal scores tie, and so do failures."""

    ahead: np.ndarray
    """How many did better."""
    tied: np.ndarray
    """How many others did exactly as well."""
    beaten: np.ndarray
    failed: np.ndarray

    @property
    def place(self) -> np.ndarray:
        """1, 1, 3."""
        return self.ahead + 1

    @property
    def rivals(self) -> np.ndarray:
        return self.ahead + self.tied + self.beaten

    @property
    def won(self) -> np.ndarray:
        """The best score, alone or tied. A win takes a rival, and a failure never wins."""
        return (self.ahead == 0) & (self.tied + self.beaten > 0) & ~self.failed


def codes(keys: np.ndarray) -> tuple[np.ndarray, int]:
    """Small whole numbers in the order of some whole `keys`, and one more than the largest.

    Keys that span no more than a few times their number are shifted instead of sorted.
    """
    low, high = (int(keys.min()), int(keys.max())) if len(keys) else (0, 0)
    if high - low <= 4 * len(keys):
        return keys - low, high - low + 1
    distinct, inverse = np.unique(keys, return_inverse=True)
    return inverse, len(distinct)


def distinct(keys: np.ndarray) -> np.ndarray:
    """`np.unique`, and several times faster on days, which come in runs."""
    return np.unique(keys[np.append(True, keys[1:] != keys[:-1])]) if len(keys) else keys


def places(scale: Scale, puzzle: np.ndarray, score: np.ndarray) -> Places:
    """`puzzle` is any whole number that is the same for those who played the same puzzle."""
    failed = np.isnan(score)
    steps = score * ((-1 if scale.higher_is_better else 1) / scale.step)
    steps[failed] = np.fmax.reduce(steps, initial=0) + 1
    level, levels = codes(np.rint(steps).astype(np.int64))
    puzzle, _ = codes(puzzle.astype(np.int64, copy=False))
    outcome, _ = codes(puzzle * levels + level)
    alike, field = np.bincount(outcome), np.bincount(puzzle)
    as_good = alike.cumsum()[outcome] - (field.cumsum() - field)[puzzle]
    same = alike[outcome]
    return Places(as_good - same, same - 1, field[puzzle] - as_good, failed)
