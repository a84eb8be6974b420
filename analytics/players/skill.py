"""The one way in: `fit_skill` picks the likelihood for a kind of score, and fits the shared model with it."""

import numpy as np
from numpy.typing import ArrayLike

from analytics.errors import InputError
from analytics.players.days import Days
from analytics.players.fitted import Fitted
from analytics.players.fitting import fit
from analytics.players.interface import Skill, World
from analytics.players.layout import Layout
from analytics.players.likelihood import Likelihood
from analytics.players.ranked import Ranked
from analytics.players.series import Series
from analytics.players.signs import Signs
from analytics.players.times import Times
from analytics.players.unsolved import Unsolved
from analytics.scales import Scale


def fit_skill(
    scale: Scale,
    player: ArrayLike,
    puzzle: ArrayLike,
    day: ArrayLike,
    score: ArrayLike,
    players: int = 0,
    *,
    world: World | None = None,
    series: ArrayLike | None = None,
    signs: ArrayLike | None = None,
) -> Skill:
    """One result per player and puzzle, in any order, and perhaps none at all. NaN is a failure.

    Players and series are numbered from 0, and `players` makes room for people without results. `day` is
    as `date.toordinal()`, or 0 if it is unknown. `world` is for games of steps, and `series` for unsolved clues.
    `signs` is what the way each game was played says of skill, beyond its score, or NaN: see `Signs`.
    """
    player, puzzle, day = (np.asarray(column, np.int64) for column in (player, puzzle, day))
    score = np.asarray(score, float)
    _check(scale, player, puzzle, day, score)
    order = np.argsort(puzzle, kind="stable") if (puzzle[1:] < puzzle[:-1]).any() else slice(None)
    player, puzzle, day, score = player[order], puzzle[order], day[order], score[order]

    played = np.bincount(player, minlength=players) > 0
    members = np.where(played, np.cumsum(played) - 1, played.sum())
    layout = Layout.of(members[player], int(played.sum()) + 1, puzzle, day)
    puzzles = puzzle[layout.starts]
    means, real = np.full(len(puzzles), np.nan), np.zeros(len(puzzles), bool)
    if world is not None:
        _, ours, theirs = np.intersect1d(puzzles, world.puzzles, assume_unique=True, return_indices=True)
        means[ours], real[ours] = world.means[theirs], world.real[theirs]

    average_day = None if world is None else world.average_day
    likelihood: Likelihood
    match scale.kind:
        case "time":
            likelihood = Times(score)
        case "unsolved":
            likelihood = Unsolved(score)
        case _:
            likelihood = Ranked(scale, score, average_day)
    in_series = None if series is None else Series.of(layout, np.asarray(series, np.int64)[order])
    excess = likelihood.excess(means) if isinstance(likelihood, Ranked) else means
    given = np.arange(len(score)) if isinstance(order, slice) else np.argsort(order)
    days = Days.unplayed(layout, likelihood.priors, excess, real)
    seen = None if signs is None else Signs.of(layout, np.asarray(signs, float)[order])
    return Fitted(scale, fit(layout, likelihood, days, in_series, seen), members, puzzles, given)


def _check(scale: Scale, player: np.ndarray, puzzle: np.ndarray, day: np.ndarray, score: np.ndarray) -> None:
    if not len(player) == len(puzzle) == len(day) == len(score):
        raise InputError("Every result needs a player, a puzzle, a day and a score.")
    if player.min(initial=0) < 0:
        raise InputError("Players are numbered from 0.")
    impossible = (score < scale.lowest) | (score > scale.highest) | np.isinf(score)
    if not scale.can_fail:
        impossible |= np.isnan(score)
    if impossible.any():
        raise InputError(f"This game cannot end in a score of {score[impossible][0]:g}.")
