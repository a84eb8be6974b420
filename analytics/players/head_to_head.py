"""Two players side by side, in any game."""

from dataclasses import dataclass

import numpy as np

from analytics.players.interface import Curve, NextPuzzle, Skill
from analytics.players.verdicts import Verdict, verdict


@dataclass(frozen=True)
class Record:
    won: int
    drawn: int
    lost: int

    @property
    def shared(self) -> int:
        return self.won + self.drawn + self.lost


@dataclass(frozen=True)
class HeadToHead:
    """Everything is from the first player's side."""

    one: Curve
    other: Curve
    gap: Curve
    p_better: float
    record: Record
    next_puzzle: NextPuzzle
    games_to_settle: int | None

    @property
    def verdict(self) -> Verdict:
        return verdict(self.p_better)


def head_to_head(
    skill: Skill, player: np.ndarray, puzzle: np.ndarray, score: np.ndarray, one: int, other: int
) -> HeadToHead:
    """The columns are those that `skill` was fitted to. The two players differ, and both have results."""
    own, theirs = player == one, player == other
    return HeadToHead(
        skill.curve(one),
        skill.curve(other),
        skill.gap(one, other),
        skill.p_better(one, other),
        record(puzzle[own], skill.scale.badness(score[own]), puzzle[theirs], skill.scale.badness(score[theirs])),
        skill.next_puzzle(one, other),
        skill.games_to_settle(one, other),
    )


def record(puzzles: np.ndarray, badness: np.ndarray, other_puzzles: np.ndarray, other_badness: np.ndarray) -> Record:
    """The first player's results on the puzzles that both played."""
    _, own, theirs = np.intersect1d(puzzles, other_puzzles, assume_unique=True, return_indices=True)
    won, lost = int(np.sum(badness[own] < other_badness[theirs])), int(np.sum(badness[own] > other_badness[theirs]))
    return Record(won, len(own) - won - lost, lost)
