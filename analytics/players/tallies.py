"""What can be counted without a model. Games are sorted by puzzle."""

from dataclasses import dataclass

import numpy as np

from analytics.players.layout import day_starts

_FAIL = 7


@dataclass(frozen=True)
class Averages:
    plain: np.ndarray
    fair: np.ndarray
    """The plain average, less how much harder the player's own days were than all the days."""
    error: np.ndarray
    """The standard error of `fair`, from the scatter of the whole group's games."""


def day_wins(player: np.ndarray, puzzle: np.ndarray, score: np.ndarray, players: int) -> np.ndarray:
    """The days on which each player had the best score, alone or tied. A win takes a solve and a rival."""
    starts = day_starts(puzzle)
    turnout = np.diff(starts, append=len(puzzle))
    best = np.minimum.reduceat(score, starts)
    winning = np.where((turnout > 1) & (best < _FAIL), best, 0)
    return np.bincount(player[score == np.repeat(winning, turnout)], minlength=players)


def averages(
    player: np.ndarray, puzzle: np.ndarray, score: np.ndarray, difficulty: np.ndarray, players: int
) -> Averages:
    """`difficulty` is a typical player's expected score on each distinct puzzle. Whoever played them all keeps their
    plain average."""
    played = np.bincount(player, minlength=players)
    games = np.maximum(played, 1)
    turnout = np.diff(day_starts(puzzle), append=len(puzzle))
    even = score - np.repeat(difficulty - difficulty.sum() / max(len(difficulty), 1), turnout)
    fair = np.bincount(player, even, players) / games
    # One pseudo-game of the usual scatter keeps the error above zero where there is nothing but ties.
    variance = (even @ even - games @ fair**2 + 1) / (len(score) - np.count_nonzero(played) + 1)
    return Averages(np.bincount(player, score, players) / games, fair, np.sqrt(variance / games))
