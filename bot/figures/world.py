"""A group's Wordles against the world's: NYT's real figures where there are any, and else the word's forecast."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from analytics.players.interface import World
from analytics.words import average_day
from analytics.words.scale import SCORES
from analytics.words.world import beaten, forecast_shares
from bot.core.periods import ALWAYS, Period
from bot.figures.words import forecast_means, forecast_of
from bot.games.registry import WORDLE
from bot.results.group import Group
from bot.store import answers


@dataclass(frozen=True)
class WorldDay:
    """Means count X as 7. While the puzzle is live the figures are coarse, and give nothing away."""

    real: bool
    """Whether these are NYT's figures. If not they are the word's forecast, and are to be called so."""
    shares: np.ndarray
    """Of 1 to 6 and X."""
    mean: float
    our_mean: float | None
    """None if nobody here played it in time."""
    best: tuple[int, ...]
    """The players with the group's best score, unless that is a failure."""
    best_beat: float
    """The share of the world that did worse than they did."""


@dataclass(frozen=True)
class WorldStanding:
    """One player on the puzzles that have ended, against the world on the same puzzles."""

    games: int
    real_games: int
    """How many of them have NYT's figures. The rest go by the forecast."""
    beat: float
    """The share of the world's games that the player's beat, a tie counting half."""
    mean: float
    world_mean: float


def world_of(group: Group, puzzles: ArrayLike) -> World:
    """What the skill model may know of these puzzles. Those with neither figures nor a forecast are left out."""
    numbers = np.unique(np.asarray(puzzles, np.int64))
    shares, real = _measured(group, numbers)
    means = np.where(real, shares @ SCORES, forecast_means(group, numbers))
    known = ~np.isnan(means)
    return World(average_day(), numbers[known], means[known], real[known])


def world_day(group: Group, puzzle: int) -> WorldDay | None:
    """None where there are no figures and the word is unknown."""
    [shares], [real] = _measured(group, np.array([puzzle]))
    mean = float(shares @ SCORES)
    if not real:
        if (forecast := forecast_of(group, puzzle)) is None:
            return None
        shares, mean = forecast.distribution, forecast.mean
    ours = group.results(WORDLE, Period.of(WORDLE.calendar.day_of(puzzle))).timely
    if not len(ours):
        return WorldDay(bool(real), shares, mean, None, (), 0)
    top = ours.steps.min(keepdims=True)
    best = tuple(ours.player[(ours.steps == top) & ~ours.failed].tolist())
    return WorldDay(bool(real), shares, mean, float(ours.steps.mean()), best, float(beaten(shares, top)[0]))


def world_standing(group: Group, player: int, period: Period = ALWAYS) -> WorldStanding | None:
    """None until they have a game on a puzzle that has ended and whose word is known."""
    own = group.results(WORDLE, period).of(player)
    words = [word.shown if (word := group.word(puzzle)) else None for puzzle in own.puzzle.tolist()]
    own = own.where(np.array([word is not None for word in words], bool))
    if not len(own):
        return None
    measured, real = _measured(group, own.puzzle)
    shares = np.where(real[:, None], measured, forecast_shares(list(filter(None, words))))
    figures = beaten(shares, own.steps, ties=0.5), own.steps, shares @ SCORES
    return WorldStanding(len(own), int(real.sum()), *(float(figure.mean()) for figure in figures))


def _measured(group: Group, puzzles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For rising `puzzles`: NYT's shares on each, and which have any. A live one has none."""
    rows = answers.world(group.snapshot, int(puzzles[0]), int(puzzles[-1])) if len(puzzles) else []
    table = np.array([row for row in rows if not group.is_live(int(row[0]))]).reshape(-1, 1 + len(SCORES))
    shares, real = np.zeros((len(puzzles), len(SCORES))), np.isin(puzzles, table[:, 0])
    shares[real] = table[np.searchsorted(table[:, 0], puzzles[real]), 1:]
    return shares, real
