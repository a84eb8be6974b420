"""Personal bests and server records, and the days on which they fall."""

from dataclasses import dataclass

import numpy as np

from analytics.standings.places import distinct
from analytics.standings.points import Played
from analytics.standings.ranks import Standings, rank
from analytics.standings.streaks import streaks, succeeded

GAMES_FOR_A_BEST = 10
DAYS_FOR_A_RECORD = 14
"""Until there is this much to beat, nearly every day would bring a best, and none is news."""
_MILESTONES = (7, 14, 30, 50)


@dataclass(frozen=True)
class Bests:
    """One entry for each player."""

    score: np.ndarray
    """NaN for someone who has only failed, or never played."""
    day: np.ndarray
    """When they first got it."""
    times: np.ndarray
    holders: list[int]
    """Who has the best score of all, earliest first."""
    standings: Standings
    """By best score, and among equals by how often they got it."""


@dataclass(frozen=True)
class Highlights:
    """The players for whom one day was special."""

    record: list[int]
    """They bettered every earlier score."""
    personal_best: list[int]
    first_perfect: list[int]
    """They got the best possible score for the first time."""
    milestone: list[int]
    """Their streak reached a round number. The longest come first."""
    streak_record: list[int]
    """Their streak outgrew the longest that has ever ended."""
    streak: np.ndarray
    """Each player's, that day."""
    score: np.ndarray
    """Each player's best of that day."""


def _lowest(player: np.ndarray, badness: np.ndarray, players: int) -> np.ndarray:
    lowest = np.full(players, np.inf)
    np.minimum.at(lowest, player, badness)
    return lowest


def _scores(badness: np.ndarray) -> np.ndarray:
    return np.where(badness < np.inf, np.abs(badness), np.nan)


def bests(played: Played, players: int) -> Bests:
    badness = played.scale.badness(played.score)
    lowest = _lowest(played.player, badness, players)
    rows = np.flatnonzero((badness == lowest[played.player]) & (badness < np.inf))
    times = np.bincount(played.player[rows], minlength=players)
    day = np.where(times > 0, _lowest(played.player[rows], played.day[rows] * 1.0, players), 0).astype(np.int64)
    holders = np.flatnonzero((lowest == lowest.min(initial=np.inf)) & (times > 0))
    standings = rank(lowest, np.maximum(times, np.bincount(played.player, minlength=players) > 0))
    return Bests(_scores(lowest), day, times, holders[np.argsort(day[holders], kind="stable")].tolist(), standings)


def highlights(played: Played, players: int, day: int) -> Highlights:
    """`played` holds no result later than `day`."""
    scale, today = played.scale, played.day == day
    badness = scale.badness(played.score)
    now = _lowest(played.player[today], badness[today], players)
    badness[today] = np.inf
    before = _lowest(played.player, badness, players)
    bettered, earlier_games = now < before, np.bincount(played.player, ~today, players)
    established = len(distinct(played.day)) > DAYS_FOR_A_RECORD
    record = (now == now.min()) & (now < before.min()) & established

    earlier = played.where(~today)
    runs = streaks(scale, earlier.player, earlier.day, earlier.score, players, day)
    solved = np.bincount(played.player[today], succeeded(scale, played.score[today]), players) > 0
    streak = (runs.current + 1) * solved
    rounds = np.flatnonzero((streak > 0) & (np.isin(streak, _MILESTONES) | (streak % 100 == 0) | (streak % 365 == 0)))
    outgrown = (streak == streak.max()) & (streak == runs.longest_ended + 1) & (runs.longest_ended >= DAYS_FOR_A_RECORD)
    return Highlights(
        np.flatnonzero(record).tolist(),
        np.flatnonzero(bettered & (earlier_games >= GAMES_FOR_A_BEST) & ~record).tolist(),
        np.flatnonzero(bettered & (np.abs(now) == scale.best)).tolist(),
        rounds[np.argsort(-streak[rounds], kind="stable")].tolist(),
        np.flatnonzero(outgrown).tolist(),
        streak,
        _scores(now),
    )
