"""Streaks: consecutive puzzles solved. They run on puzzle numbers, so no time zone can break one."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Streaks:
    current: np.ndarray
    best: np.ndarray


def streaks(player: np.ndarray, puzzle: np.ndarray, solved: np.ndarray, players: int, open_from: int) -> Streaks:
    """Everyone's streaks, from games sorted by puzzle.

    A failure or a missed puzzle ends a streak. Puzzles from `open_from` on can still be played, so not having played
    them yet ends nothing.
    """
    current, best = np.zeros((2, players), np.int64)
    if not len(player):
        return Streaks(current, best)
    order = np.argsort(player.astype(np.min_scalar_type(players)), kind="stable")
    player, puzzle, solved = player[order], puzzle[order], solved[order]
    same_player = player[1:] == player[:-1]
    goes_on = same_player & (puzzle[1:] == puzzle[:-1] + 1) & solved[1:] & solved[:-1]
    ends = np.flatnonzero(np.append(~goes_on, True))
    lengths = np.diff(ends, prepend=-1) * solved[ends]
    np.maximum.at(best, player[ends], lengths)
    running = np.append(~same_player, True)[ends] & (puzzle[ends] >= open_from - 1)
    current[player[ends[running]]] = lengths[running]
    return Streaks(current, best)
