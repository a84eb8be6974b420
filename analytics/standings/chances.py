"""Each player's chance of winning a running contest, by playing the rest of it out many times.

Scores come from the skill model, with its doubt about each player's skill. Points also reward turning up, so each
player's habit of playing is estimated too, from their recent days, and varies from one playing-out to the next.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from analytics.players.interface import Skill
from analytics.standings.places import codes, places
from analytics.standings.points import Played, earnings, league, worth
from analytics.standings.rules import STANDARD, Golf, Rule

MOST_PLAYERS = 500
_SCORES = 120_000
"""About how many are simulated."""
_FEWEST_SEASONS, _MOST_SEASONS = 200, 3000
_FEWEST_DAYS = 3
_MOST_PUZZLES_A_DAY = 3
_ABSENT_DAYS = 21
"""Someone who is not in the contest, and has been away this long, is left out."""

# How turning up is forecast. These were chosen on the tuning groups of `benchmarks.contests`.
_HALF_LIFE = 3
"""Days after which a played or missed puzzle says half as much."""
_USUAL_SHARE = 0.4
"""A player starts as if they had played this much of one puzzle."""
_HABIT_SPREAD = 2
"""The standard deviation, in log odds, of a player's habit over the rest of a contest."""


@dataclass(frozen=True)
class Outlook:
    """One game of a contest."""

    skill: Callable[[], Skill]
    """Called only if there are chances to give."""
    recent: Played
    """The contest's results, and those of the weeks before it."""


def win_chances(
    games: Sequence[Outlook], rule: Rule, first: int, last: int, open_from: int, players: int
) -> np.ndarray | None:
    """For a contest from day `first` to `last`, of which the days from `open_from` on can still be played.

    A shared title is split, so the chances add up to 1. The same results always give the same chances. There are none
    for a lone player, or for more than `MOST_PLAYERS`.
    """
    open_from = max(open_from, first)
    games = [game for game in games if (game.recent.day >= min(first, open_from - _ABSENT_DAYS)).any()]
    seen = [game.recent.player[game.recent.day >= min(first, open_from - _ABSENT_DAYS)] for game in games]
    field = np.flatnonzero(np.bincount(np.concatenate([np.zeros(0, int), *seen])))
    if not 2 <= len(field) <= MOST_PLAYERS:
        return None

    # Days that some have played are played out around their real scores. A day of crosswords stays as it stands.
    begun = max(0, min(max(int(game.recent.day.max()) for game in games), last) - open_from + 1)
    ahead = max(last - open_from + 1 - begun, 0)
    banked = [
        one.where((one.day >= first) & (one.day < open_from + begun * (one.scale.kind == "unsolved")))
        for one in (game.recent for game in games)
    ]
    points = league(earnings(banked, rule), players, rule).points[field]

    draws = _SCORES // (len(field) * len(games))
    days = min(ahead, max(2 * draws // _MOST_SEASONS, _FEWEST_DAYS))
    seasons = int(np.clip(draws // max(begun + days, 1), _FEWEST_SEASONS, _MOST_SEASONS))
    rng = np.random.default_rng(0)
    keenness = _HABIT_SPREAD * rng.standard_normal((seasons, 1, len(field)))
    daily, keen = np.zeros((seasons, begun + days, len(field))), np.zeros_like(keenness)
    for game in games:
        a_day, share = _turnout(game.recent, field, open_from)
        # Widening the log odds by this much leaves each player's mean share as it was.
        habit = expit(logit(share) * np.sqrt(1 + np.pi / 8 * _HABIT_SPREAD**2) + keenness)
        daily += _play(rng, game, rule, field, a_day, habit, open_from, begun, days)
        keen += a_day * habit
    totals = (points + daily[:, :begun].sum(axis=1) + _total(daily[:, begun:], keen, ahead)).round(2)
    top = totals == (totals.min if isinstance(rule, Golf) else totals.max)(axis=1, keepdims=True)
    chances = np.zeros(players)
    # Players with the same results have the same chance, whatever the luck of the draws.
    prints = np.sum([_fingerprints(rng, game.recent, players) for game in games], axis=0)
    _, twins = np.unique(prints[field], return_inverse=True)
    shares = (top / top.sum(axis=1, keepdims=True)).mean(axis=0)
    chances[field] = (np.bincount(twins, shares) / np.bincount(twins))[twins]
    return chances


def _fingerprints(rng: np.random.Generator, recent: Played, players: int) -> np.ndarray:
    """A number for each player that is the same for two only if their results are."""
    puzzle, puzzles = codes(recent.puzzle)
    played, scored = rng.integers(1, 2**20, (2, puzzles))[:, puzzle]
    return np.bincount(recent.player, played + scored * np.nan_to_num(recent.score, nan=-1), players)


def _turnout(recent: Played, field: np.ndarray, open_from: int) -> tuple[float, np.ndarray]:
    """How many puzzles a day are played by anyone, and the share of them that each of `field` plays."""
    size = max(recent.player.max(), field[-1]) + 1
    joined = np.full(size, open_from + 1)
    np.minimum.at(joined, recent.player, np.minimum(recent.day, open_from))
    over = recent.where(recent.day < open_from)
    days = np.sort(over.day[np.unique(over.puzzle, return_index=True)[1]])
    # Age is counted in days with play, so that a weekend off tells against nobody.
    played_days, age = np.unique(-days, return_inverse=True)
    weight = 0.5 ** (np.arange(len(played_days)) / _HALF_LIFE)
    offered = np.append(weight[age][::-1].cumsum()[::-1], 0)[np.searchsorted(days, joined)]
    taken = np.bincount(over.player, weight[np.searchsorted(played_days, -over.day)], size)
    # A crossword may be solved days after it was first offered, even before its solver joined.
    share = (taken + _USUAL_SHARE) / (np.maximum(offered, taken) + 1)
    span = min(open_from - joined.min(), _ABSENT_DAYS)
    a_day = (np.count_nonzero(days >= open_from - span) + 1) / (span + 1)
    return a_day, np.where(joined <= open_from, share, 1e-3)[field]


def _play(
    rng: np.random.Generator,
    game: Outlook,
    rule: Rule,
    field: np.ndarray,
    a_day: float,
    habit: np.ndarray,
    open_from: int,
    begun: int,
    days: int,
) -> np.ndarray:
    """One game's points, of shape (seasons, begun + days, field)."""
    recent, scale, seasons = game.recent, game.recent.scale, len(habit)
    slots = min(int(np.ceil(a_day)), _MOST_PUZZLES_A_DAY)
    shape = (seasons, begun + days, slots, len(field))
    score = game.skill().simulate(rng, field, shape[1] * slots, seasons).reshape(shape)
    held = rng.random((*shape[:3], 1)) < a_day / slots
    plays = rng.random(shape, np.float32) < habit[:, None]
    if scale.kind == "unsolved":
        held[:, :begun] = False
    else:
        real = recent.where((recent.day >= open_from) & (recent.day < open_from + begun))
        day, column = real.day - open_from, np.searchsorted(field, real.player)
        held[:, day], plays[:, day, 0, column], score[:, day, 0, column] = True, True, real.score
    plays &= held
    rows = np.flatnonzero(plays)
    scores = score.take(rows)
    points = np.zeros(shape) + held * (rule.missed if isinstance(rule, Golf) else 0)
    points.put(rows, worth(rule, scale, places(scale, rows // len(field), scores), scores))
    if slots == 1:
        return points[:, :, 0]
    return points.sum(axis=2) - (np.maximum(plays.sum(axis=2) - 1, 0) if rule == STANDARD else 0)


def _total(daily: np.ndarray, keen: np.ndarray, days: int) -> np.ndarray:
    """Each season's points over `days`, from as many simulated days or fewer.

    What a player's own habit, `keen`, adds to a day is counted for every day. The rest has a variance from each day's
    luck, which grows with the days, and one from the season's skills, which grows with their square. The few days'
    totals are stretched to have both.
    """
    few, total = daily.shape[1], daily.sum(axis=1)
    if few == days:
        return total
    keen = keen[:, 0] - keen.mean(axis=0)
    from_habit = keen * (keen * total).sum(axis=0) / np.maximum((keen**2).sum(axis=0), 1e-12)
    total = total - from_habit
    luck = daily.var(axis=1, ddof=1).mean(axis=0).sum()
    lasting = max(total.var(axis=0).sum() - few * luck, 0) / few**2
    stretch = np.sqrt((days * luck + days**2 * lasting) / max(few * luck + few**2 * lasting, 1e-12))
    mean = total.mean(axis=0)
    return (mean + from_habit) * days / few + (total - mean) * stretch
