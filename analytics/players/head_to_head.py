"""Two players side by side, in any game where lower is better."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri

LIKELY = 0.8
"""Below this probability, who is better is too close to call."""
SETTLED = 0.95
_HORIZONS = np.array([step * 10**power for power in range(5) for step in (1, 1.5, 2, 3, 4, 5, 7)]).astype(int)


@dataclass(frozen=True)
class Record:
    won: int
    drawn: int
    lost: int

    @property
    def shared(self) -> int:
        return self.won + self.drawn + self.lost


def record(puzzles: np.ndarray, scores: np.ndarray, other_puzzles: np.ndarray, other_scores: np.ndarray) -> Record:
    """The first player's results on the puzzles that both played."""
    _, own, theirs = np.intersect1d(puzzles, other_puzzles, assume_unique=True, return_indices=True)
    return Record(*np.bincount(np.sign(scores[own] - other_scores[theirs]) + 1, minlength=3).tolist())


def games_to_settle(p_better: float, gap_variance: float, game_variance: float) -> int | None:
    """About how many more games each give an even chance that one of the two becomes `SETTLED` as the better.

    A normal preposterior analysis; `game_variance` is that of the difference in one day's scores. 0 where it is settled
    already, and None where no lifetime would do.
    """
    if max(p_better, 1 - p_better) >= SETTLED:
        return 0
    left = 1 / (1 + _HORIZONS * gap_variance / game_variance)
    lead, bar, travel = ndtri(p_better), ndtri(SETTLED) * np.sqrt(left), np.sqrt(np.maximum(1 - left, 1e-12))
    enough = _HORIZONS[ndtr((lead - bar) / travel) + ndtr((-lead - bar) / travel) >= 0.5]
    return int(enough[0]) if len(enough) else None
