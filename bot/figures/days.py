"""One day's puzzles, and who stands where on each."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

import numpy as np

from analytics.standings.places import Places, places
from bot.core.periods import Period
from bot.figures.tallies import contested, games_of
from bot.games.description import Game
from bot.games.registry import WORDLE
from bot.results.columns import Results
from bot.results.group import Group

MOST_CROSSWORDS = 8
_HABIT = timedelta(days=7)


@dataclass(frozen=True)
class Puzzle:
    title: str
    day: date
    results: Results
    """Best first."""
    places: Places

    @property
    def game(self) -> Game:
        return self.results.game

    @property
    def winners(self) -> list[int]:
        return self.results.player[self.places.won].tolist()

    @property
    def wordle(self) -> int | None:
        return int(self.results.puzzle[0]) if self.game is WORDLE else None


def puzzles_on(group: Group, game: Game, day: date) -> list[Puzzle]:
    """None or one or, in a game with series, the most played few, each with those who solved it on an earlier day."""
    results = group.results(game, Period.of(day), details=bool(game.tiles)).timely.logged
    found, players = np.unique(results.puzzle, return_counts=True)
    if game.has_series:
        results = contested(group, game, Period(date.min, day))
    puzzles = []
    for puzzle in found[np.argsort(-players, kind="stable")[:MOST_CROSSWORDS]]:
        own = results.where(results.puzzle == puzzle)
        own = own.where(np.argsort(game.scale.badness(own.score), kind="stable"))
        if game.has_series:
            number = int(own.number[0]) or None
            title = game.title(number, None, group.series[own.series[0]])
        else:
            title = game.title(game.calendar.number_on(day), None)
        puzzles.append(Puzzle(title, day, own, places(game.scale, own.puzzle, own.score)))
    return puzzles


def foremost_first(puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    """Wordle, if anyone had a rival in it, and then by the number who played."""
    return sorted(puzzles, key=lambda one: (one.game is not WORDLE or len(one.results) < 2, -len(one.results)))


def current_puzzles(group: Group, game: Game) -> list[Puzzle]:
    """Those of the game's day here. Failing that, the day before's, where it may still be the members' today."""
    day = game.calendar.day_at(group.now, group.zone)
    before = day - timedelta(days=1)
    perhaps_today = before >= (group.today if group.zone_known else game.calendar.oldest_live(group.now))
    return puzzles_on(group, game, day) or (puzzles_on(group, game, before) if perhaps_today else [])


def left_to_play(group: Group, player: int | None, current: Sequence[Puzzle]) -> list[Game]:
    """The games that the server has played this past week and the player has not today, their own habits first."""
    days = {puzzle.game: puzzle.day for puzzle in current}
    habits = {}
    for game in games_of(group, None):
        day = days.get(game) or game.calendar.day_at(group.now, group.zone)
        recent = contested(group, game, Period(day - _HABIT, date.max))
        own = recent.of(player)
        if len(recent) and not (own.day >= day.toordinal()).any():
            habits[game] = len(own), len(recent)
    return sorted(habits, key=habits.__getitem__, reverse=True)


def days_behind(group: Group, game: Game, day: date) -> timedelta:
    """A day, if the game's `day` is still being played here at the next noon, as LinkedIn's is in Sydney."""
    noon = datetime.combine(day + timedelta(days=1), time(12), group.zone)
    return timedelta(days=game.calendar.day_at(noon, group.zone) <= day)
