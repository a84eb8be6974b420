"""Ranks, for any game and any measure. Ties share a rank: 1, 1, 3."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Standings:
    order: np.ndarray
    """Everyone who played, best first. Those with too few games come last."""
    ranks: np.ndarray
    """For each player; 0 for someone without a rank."""
    needed: int
    """The games it takes to get a rank."""

    @property
    def leaders(self) -> list[int]:
        return self.order[self.ranks[self.order] == 1].tolist()

    @property
    def ranked(self) -> int:
        return int(np.count_nonzero(self.ranks))

    @property
    def runner_up(self) -> int | None:
        behind = self.order[self.ranks[self.order] > 1]
        return int(behind[0]) if len(behind) else None

    def climb(self, before: "Standings") -> np.ndarray:
        """Places gained by each player among those ranked both times, so that nobody rises because another left."""
        both = (self.ranks > 0) & (before.ranks > 0)
        then, now = (np.searchsorted(np.sort(ranks[both]), ranks) for ranks in (before.ranks, self.ranks))
        # Being caught up with or left behind by an equal is no move of one's own unless the rank moved too.
        moved = np.clip(then - now, np.minimum(before.ranks - self.ranks, 0), np.maximum(before.ranks - self.ranks, 0))
        return np.where(both, moved, 0)


def games_needed(games: np.ndarray, at_most: int) -> int:
    """More than half as many as the keenest player has, so that a lucky game or two cannot lead."""
    return min(int(games.max(initial=0)) // 2 + 1, at_most)


def rank(values: np.ndarray, games: np.ndarray, needed: int = 1, decimals: int = 2) -> Standings:
    """Lower values are better. Values that agree to `decimals`, as a board shows them, are tied."""
    shown = np.round(values, decimals)
    played = np.flatnonzero(games)
    order = played[np.lexsort((-games[played], shown[played], games[played] < needed))]
    ranked = order[games[order] >= needed]
    ranks = np.zeros(len(games), np.int64)
    ranks[ranked] = np.searchsorted(shown[ranked], shown[ranked]) + 1
    return Standings(order, ranks, needed)


def rank_counts(counts: np.ndarray, games: np.ndarray) -> Standings:
    """More is better, and nobody leads with none."""
    standings = rank(-counts, games)
    return standings if counts.any() else Standings(standings.order, np.zeros_like(standings.ranks), 1)
