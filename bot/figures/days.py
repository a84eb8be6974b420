"""One day's puzzles, and who stands where on each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

import numpy as np

from analytics.standings.places import Places, places
from bot.core.periods import Period
from bot.figures.tallies import awaits_app, contested
from bot.games.description import Game
from bot.games.registry import WORDLE
from bot.results.columns import Results
from bot.results.group import Group

MOST_CROSSWORDS = 8
_DAY = timedelta(days=1)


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
    results = group.logged(game, Period.of(day), details=bool(game.tiles)).timely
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
    """Wordle, if anyone had a rival in it, and then by the number who played. A crossword whose winners are an
    earlier day's comes last, since it has been reported."""

    def order(one: Puzzle) -> tuple[bool, bool, int]:
        won_on = one.results.day[one.places.won]
        stale = len(won_on) > 0 and bool(won_on.max() < one.day.toordinal())
        return stale, one.game is not WORDLE or len(one.results) < 2, -len(one.results)

    return sorted(puzzles, key=order)


def current_day(group: Group, game: Game, player: int | None) -> date:
    """The game's day here or, where it is open to doubt which that is, the one that the results point to."""
    calendar, day = game.calendar, game.calendar.day_at(group.now, group.zone)
    before, after = day - _DAY, day + _DAY

    def players(on: date) -> list[int]:
        return contested(group, game, Period.of(on)).player.tolist()

    if group.zone_known or calendar.zone:
        # A puzzle that comes out the evening before does not displace today's until someone has played it.
        return before if before >= group.today and not players(day) else day

    def recapped(on: date) -> bool:
        """The official app reports a day only once somebody has moved on from it."""
        return game is WORDLE and awaits_app(group, on + _DAY)

    if after <= calendar.newest_live(group.now):
        ahead = players(after)
        if recapped(day) or player in ahead or 2 * len(ahead) > len(players(day)):
            return after
    lingering = before >= calendar.oldest_live(group.now) and not recapped(before)
    return before if lingering and players(before) and not players(day) else day


def left_to_play(group: Group, player: int | None, days: Mapping[Game, date]) -> list[Game]:
    """The games that the server played in the week up to their `days` and the player has not, own habits first."""
    habits = {}
    for game, day in days.items():
        recent = contested(group, game, Period(day - 7 * _DAY, date.max))
        own = recent.of(player)
        if len(recent) and not (own.day >= day.toordinal()).any():
            habits[game] = len(own), len(recent)
    return sorted(habits, key=habits.__getitem__, reverse=True)


def days_behind(group: Group, game: Game, day: date) -> timedelta:
    """A day, if the game's `day` is still being played here at the next noon, as LinkedIn's is in Sydney."""
    noon = datetime.combine(day + _DAY, time(12), group.zone)
    return timedelta(days=game.calendar.day_at(noon, group.zone) <= day)
