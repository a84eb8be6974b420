"""A group's turnout, its hard-mode share and its most remarkable words. Only words that have ended are used."""

from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from analytics import trends
from analytics.study import hard_mode
from analytics.study.extremes import Extremes
from bot.core.periods import Period
from bot.figures.skills import skill_of
from bot.figures.tallies import awaits_app
from bot.games.description import Game
from bot.games.registry import WORDLE
from bot.results.group import Group

FEWEST_DAYS = 3
FEWEST_WORDS = 4


@dataclass(frozen=True)
class HardMode:
    days: trends.HardDays
    words: int
    """How many of those days have a word."""
    course: trends.ShareCourse | None
    """None with too few days, or where every game was in one mode."""
    regression: hard_mode.Regression | None
    """None with too few words, or where the share never changes."""


@dataclass(frozen=True)
class WordRanking:
    games: np.ndarray
    """How many played each word."""
    extremes: Extremes | None
    """None with too few words."""


def attendance_of(group: Group, game: Game) -> tuple[trends.Attendance, date]:
    """With the game's current day, on which the forecast begins."""
    today = game.calendar.day_at(group.now, group.zone)
    yesterday, results = today - timedelta(days=1), group.results(game).timely
    still_open = game.calendar.oldest_live(group.now) <= yesterday or (game is WORDLE and awaits_app(group, yesterday))
    return trends.attendance(results.player, results.day, today.toordinal(), still_open), today


def hard_mode_of(group: Group) -> HardMode:
    results = group.results(WORDLE, Period(date.min, group.today - timedelta(days=1))).timely
    days = trends.hard_days(results.puzzle, results.hard)
    shown, words = _ended_words(group, days.puzzles)
    course = regression = None
    if len(days.puzzles) >= FEWEST_DAYS and 0 < days.totals[0] < days.totals[1]:
        course = trends.share_course(days.puzzles + WORDLE.calendar.day_of(0).toordinal(), days.shares, days.games)
        if len(words) >= hard_mode.FEWEST_DAYS and np.ptp(days.shares[shown]):
            regression = hard_mode.regress(days.puzzles[shown], words, days.shares[shown], days.games[shown])
    return HardMode(days, len(words), course, regression)


def word_ranking(group: Group) -> WordRanking:
    skill, results = skill_of(group, WORDLE)
    puzzles, games = np.unique(results.puzzle, return_counts=True)
    shown, words = _ended_words(group, puzzles)
    if len(words) < FEWEST_WORDS:
        return WordRanking(games[shown], None)
    results = results.where(np.repeat(shown, games))
    return WordRanking(
        games[shown], trends.word_extremes(words, games[shown], results.steps, skill.estimate[results.player])
    )


def _ended_words(group: Group, puzzles: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """Which of the puzzles have a word that may be shown, and those words."""
    words = [word.shown if (word := group.word(puzzle)) else None for puzzle in puzzles.tolist()]
    return np.array([word is not None for word in words], bool), [word for word in words if word is not None]
