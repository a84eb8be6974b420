"""Contests on points: a week, a month or a season, in one game or in all. Arrays are indexed like `Group.players`."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

import numpy as np

from analytics.standings.chances import Outlook, win_chances
from analytics.standings.points import Earnings, League, Played, earnings, league
from analytics.standings.rules import STANDARD, Rule
from analytics.standings.titles import champions, days_needed
from bot.core.periods import Period
from bot.core.seasons import OVERALL, NamedPeriod
from bot.figures.skills import skill_of
from bot.figures.tallies import awaits_app, played_in
from bot.games.description import Game
from bot.games.registry import WORDLE
from bot.games.rules import read_rule
from bot.results.group import Group

FORM_DAYS = 90
"""How far back the skill behind a contest's chances is fitted."""


@dataclass(frozen=True)
class Contest:
    group: Group
    game: Game | None
    """None is all games together."""
    period: NamedPeriod
    rule: Rule
    earned: Earnings
    open_from: date
    """The first day that can still be played."""
    through: date
    """No later result counts."""

    @cached_property
    def table(self) -> League:
        return league(self.earned, len(self.group.players), self.rule, self.open_from.toordinal())

    @cached_property
    def days(self) -> np.ndarray:
        """Those with results, rising."""
        days = np.flatnonzero(np.bincount(self.earned.day - (first := self.period.dates.ordinals[0]))) + first
        return days[days > 0]

    @cached_property
    def table_before(self) -> League:
        """As it stood before the latest day with results."""
        latest = self.days.max(initial=0)
        return league(self.earned.where(self.earned.day < latest), len(self.group.players), self.rule, latest)

    @property
    def finished(self) -> bool:
        return self.period.dates.last < self.open_from

    @property
    def days_left(self) -> int:
        """Today included."""
        return max((self.period.dates.last - max(self.open_from, self.group.today)).days + 1, not self.finished)

    @property
    def has_title(self) -> bool:
        season = self.period.season
        return season.game == key_of(self.game) if season else self.period.unit in ("week", "month")

    @property
    def days_needed(self) -> int:
        return int(days_needed(self.period.dates.days))

    @property
    def champions(self) -> list[int]:
        return champions(self.table, self.period.dates.days) if self.finished and self.has_title else []

    @cached_property
    def chances(self) -> np.ndarray | None:
        """Of winning, while that is open and there is a rival."""
        if self.finished or not self.has_title or len(self.table.standings.order) < 2:
            return None
        group, dates = self.group, self.period.dates
        recent = Period(min(dates.first, self.open_from - timedelta(days=FORM_DAYS)), self.through)
        games = {game: played_in(group, game, recent) for game in games_of(group, self.game)}
        outlooks = [Outlook(skill_of(group, game, recent)[0], one) for game, one in games.items() if len(one.day)]
        return win_chances(outlooks, self.rule, *dates.ordinals, self.open_from.toordinal(), len(group.players))


def key_of(game: Game | None) -> str:
    return game.key if game else OVERALL


def games_of(group: Group, game: Game | None) -> tuple[Game, ...]:
    return (game,) if game else group.games


def open_day(group: Group, game: Game) -> date:
    """The day that the server is playing or, while the official app has yet to report it, the one before."""
    day = game.calendar.day_at(group.now, group.zone)
    return day - timedelta(days=game is WORDLE and awaits_app(group, day - timedelta(days=1)))


def contest_of(group: Group, game: Game | None, period: NamedPeriod, through: date | None = None) -> Contest:
    """As it stands now or, with `through`, as it stood when that day was over."""
    season, games = period.season, games_of(group, game)
    rule = read_rule(season.rule, season.points, game) if season and season.game == key_of(game) else STANDARD
    last = min(period.dates.last, through or date.max)
    played: list[Played] = [played_in(group, one, Period(period.dates.first, last)) for one in games]
    playing = (open_day(group, one) for one, results in zip(games, played, strict=True) if len(results.day))
    open_from = through + timedelta(days=1) if through else min(playing, default=group.today)
    return Contest(group, game, period, rule, earnings(played, rule), open_from, last)
