"""Each player's usual real score."""

import numpy as np

from analytics.scales import Scale
from analytics.standings.places import codes


def averages(scale: Scale, player: np.ndarray, score: np.ndarray, players: int) -> np.ndarray:
    """The mean, or for times the median, so that one abandoned timer sinks nobody. NaN for someone with no score.

    A failure counts as `Scale.failure` or, in a game without one, as the worst score given and one step more.
    """
    failed = np.isnan(score)
    if failed.any():
        worst = np.fmax.reduce(score, initial=scale.lowest) + scale.step
        score = np.where(failed, worst if scale.failure is None else scale.failure, score)
    games = np.bincount(player, minlength=players)
    usual, played = np.full(players, np.nan), games > 0
    if scale.kind != "time":
        return np.divide(np.bincount(player, score, players), games, out=usual, where=played)
    width = score.max(initial=0) + 1
    ordered, first, games = np.sort(player * width + score), (games.cumsum() - games)[played], games[played]
    usual[played] = (ordered[first + (games - 1) // 2] + ordered[first + games // 2]) / 2 % width
    return usual


def day_allowances(player: np.ndarray, puzzle: np.ndarray, handicap: np.ndarray, players: int) -> np.ndarray:
    """What each player's own puzzles added to their average, beside all the puzzles. Nothing, if they played them all.

    `handicap` is what each result's puzzle added to a typical score.
    """
    puzzle, _ = codes(puzzle)
    everyone = np.average(handicap, weights=1 / np.bincount(puzzle)[puzzle]) if len(puzzle) else 0
    return np.bincount(player, handicap - everyone, players) / np.maximum(np.bincount(player, minlength=players), 1)
