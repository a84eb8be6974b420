"""What can be counted in one game without a model. Arrays are indexed like `Group.players`."""

from datetime import date, timedelta

import numpy as np

from analytics.standings.averages import averages
from analytics.standings.points import Played
from analytics.standings.streaks import Streaks, streaks
from bot.core.periods import ALWAYS, Period
from bot.games.description import Game
from bot.games.registry import WORDLE
from bot.results.columns import Results
from bot.results.group import Group


def games_of(group: Group, game: Game | None) -> tuple[Game, ...]:
    """That game or, for None, all that the server plays. Crosswords that are only other games' completions are none."""
    if game:
        return (game,)
    return tuple(one for one in group.games if not one.has_series or group.snapshot.games([one.key]))


def widest_scope(group: Group) -> Game | None:
    """The contest that takes in everything the server plays: its only game, or all together."""
    games = games_of(group, None)
    return games[0] if len(games) == 1 else None


def contested(group: Group, game: Game, period: Period = ALWAYS) -> Results:
    """The results that count in a contest: no archive play, and no completion, which only ever reports success."""
    return group.logged(game, period).timely


def played_in(group: Group, game: Game, period: Period = ALWAYS) -> Played:
    """The same, as `analytics.standings` takes them."""
    results = contested(group, game, period)
    return Played(game.scale, results.player, results.puzzle, results.day, results.score)


def games_played(group: Group, game: Game, period: Period = ALWAYS) -> np.ndarray:
    return np.bincount(contested(group, game, period).player, minlength=len(group.players))


def averages_of(group: Group, game: Game, period: Period = ALWAYS) -> np.ndarray:
    """Each player's mean score, or median time. NaN for someone with none."""
    results = contested(group, game, period)
    return averages(game.scale, results.player, results.score, len(group.players))


def streaks_of(group: Group, game: Game, period: Period = ALWAYS) -> Streaks:
    """Everyone's streaks within the period: now or, if it has an end that has come, once its last day was over."""
    results = group.results(game, period).timely
    open_from = game.calendar.oldest_live(group.now)
    if game is WORDLE and awaits_app(group, open_from - timedelta(days=1)):
        open_from -= timedelta(days=1)
    first_open = period.last.toordinal() + 1 if period.last < group.today else open_from.toordinal()
    return streaks(game.scale, results.player, results.day, results.score, len(group.players), first_open)


def streak_games(group: Group, game: Game, period: Period = ALWAYS) -> np.ndarray:
    """The games that streaks are made of, which include completions."""
    return np.bincount(group.results(game, period).timely.player, minlength=len(group.players))


def awaits_app(group: Group, day: date) -> bool:
    """Whether the official app reported the day before, and has yet to report this one."""
    return group.recaps.awaits(WORDLE.calendar.number_on(day) or 0)
