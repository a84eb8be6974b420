"""Streaks: days in a row with a success. They run on the puzzles' own days, so no time zone can break one."""

from dataclasses import dataclass

import numpy as np

from analytics.scales import Scale


@dataclass(frozen=True)
class Streaks:
    """Arrays have one entry for each player."""

    current: np.ndarray
    best: np.ndarray
    longest_ended: int
    """The longest streak, anyone's, that is over."""


def succeeded(scale: Scale, score: np.ndarray) -> np.ndarray:
    """Anything but a failure or, where clues are left unsolved, a clean solve."""
    return score == 0 if scale.kind == "unsolved" else ~np.isnan(score)


def streaks(
    scale: Scale, player: np.ndarray, day: np.ndarray, score: np.ndarray, players: int, open_from: int
) -> Streaks:
    """A missed day ends a streak, and so does one without a success. Day 0 is unknown, and counts for nothing.

    Days from `open_from` on can still be played, so not having played them yet ends nothing.
    """
    current, best = np.zeros((2, players), np.int64)
    kept = succeeded(scale, score) & (day > 0)
    if not kept.any():
        return Streaks(current, best, 0)
    width = int(day.max()) + 2
    marks = np.sort(player[kept].astype(np.int64) * width + day[kept])
    ends = np.flatnonzero(np.diff(marks, append=marks[-1] + 2) > 1)
    lengths = marks[ends] - marks[np.append(0, ends[:-1] + 1)] + 1
    who, last = np.divmod(marks[ends], width)
    np.maximum.at(best, who, lengths)
    # A day of crosswords is not lost with one of them, since another may yet be solved cleanly.
    lost = ~kept & (scale.kind != "unsolved")
    last_lost = np.zeros(players, np.int64)
    np.maximum.at(last_lost, player[lost], day[lost])
    running = np.append(who[1:] != who[:-1], True) & (last >= open_from - 1) & (last >= last_lost[who])
    current[who[running]] = lengths[running]
    return Streaks(current, best, int(lengths[~running].max(initial=0)))
