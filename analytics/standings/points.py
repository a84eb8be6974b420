"""From results to points, and from points to a league table."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from analytics.scales import Scale
from analytics.standings.places import Places, distinct, places
from analytics.standings.ranks import Standings, rank
from analytics.standings.rules import STANDARD, ByPlace, ByScore, Golf, Rule, Standard


@dataclass(frozen=True)
class Played:
    """One game's results, one for each player and puzzle. Days are `date.toordinal()`."""

    scale: Scale
    player: np.ndarray
    puzzle: np.ndarray
    day: np.ndarray
    score: np.ndarray

    def where(self, rows: np.ndarray) -> "Played":
        return Played(self.scale, self.player[rows], self.puzzle[rows], self.day[rows], self.score[rows])


@dataclass(frozen=True)
class Earnings:
    """What each result of any number of games earned."""

    player: np.ndarray
    day: np.ndarray
    points: np.ndarray
    won: np.ndarray
    contested: np.ndarray
    """Whether anyone else played that puzzle."""

    def where(self, rows: np.ndarray) -> "Earnings":
        picked = np.flatnonzero(rows)
        return Earnings(*(getattr(self, column.name)[picked] for column in fields(self)))


@dataclass(frozen=True)
class League:
    """Arrays have one entry for each player."""

    points: np.ndarray
    games: np.ndarray
    wins: np.ndarray
    standings: Standings
    contested_days: int
    """The days on which two or more played the same puzzle."""


def worth(rule: Rule, scale: Scale, placed: Places, score: np.ndarray) -> np.ndarray:
    """Each result's points."""
    match rule:
        case Standard():
            return placed.beaten + placed.tied / 2 + 1
        case ByPlace(points):
            upto, sharing = np.cumsum([0, *points]), placed.tied + 1
            pot = upto.take(placed.ahead + sharing, mode="clip") - upto.take(placed.ahead, mode="clip")
            return np.where(placed.failed, 0, pot / sharing)
        case ByScore(points):
            step = np.fmin(np.abs(score - scale.best) / scale.step, len(points) - 1)
            return np.array(points, float)[np.rint(step).astype(int)]
        case Golf(par, missed):
            failure = np.nan if scale.failure is None else scale.failure
            return np.minimum(scale.badness(np.where(placed.failed, failure, score) - par), missed)


def earnings(games: Sequence[Played], rule: Rule = STANDARD) -> Earnings:
    columns = [(np.zeros(0, int), np.zeros(0, int), np.zeros(0), np.zeros(0, bool), np.zeros(0, bool))]
    for game in games:
        placed = places(game.scale, game.puzzle, game.score)
        points = worth(rule, game.scale, placed, game.score)
        if game.scale.kind == "unsolved" and rule == STANDARD:
            # There may be several crosswords in a day, and the point for playing is given once.
            points -= 1
            points[np.unique(game.player.astype(np.int64) << 20 | game.day, return_index=True)[1]] += 1
        columns.append((game.player, game.day, points, placed.won, placed.rivals > 0))
    return Earnings(*map(np.concatenate, zip(*columns, strict=True)))


def league(earned: Earnings, players: int, rule: Rule = STANDARD, open_from: float = np.inf) -> League:
    """In golf a day is missed if someone else played it, and it is before `open_from`, and so over."""
    points = np.bincount(earned.player, earned.points, players).astype(float)
    games = np.bincount(earned.player, minlength=players)
    if isinstance(rule, Golf):
        over = earned.day < open_from
        missed = len(distinct(earned.day[over])) - np.bincount(earned.player[over], minlength=players)
        points += rule.missed * missed
    points = points.round(2) + 0.0
    wins = np.bincount(earned.player[earned.won], minlength=players)
    standings = rank(points if isinstance(rule, Golf) else -points, games)
    return League(points, games, wins, standings, len(distinct(earned.day[earned.contested])))


def by_day(
    player: np.ndarray, day: np.ndarray, values: np.ndarray, players: Sequence[int], days: np.ndarray, merge: np.ufunc
) -> np.ndarray:
    """A table of `players` by rising `days`, NaN where they did not play. `merge` joins one day's several values."""
    row = np.full(max([player.max(initial=0), *players]) + 1, -1)
    row[list(players)] = range(len(players))
    shown = np.flatnonzero(row[player] >= 0)
    shown = shown[np.isin(day[shown], days)]
    cells = row[player[shown]] * len(days) + np.searchsorted(days, day[shown])
    order = np.argsort(cells, kind="stable")
    filled, starts = np.unique(cells[order], return_index=True)
    table = np.full(len(players) * len(days), np.nan)
    table[filled] = merge.reduceat(values[shown][order].astype(float), starts)
    return table.reshape(len(players), len(days))
