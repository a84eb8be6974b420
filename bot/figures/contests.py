"""Contests on points: a week, a month or a season, in one game or in all. Arrays are indexed like `Group.players`."""

from dataclasses import dataclass
from datetime import date, timedelta, timezone
from functools import cached_property, partial

import numpy as np

from analytics.players.interface import Skill
from analytics.standings.chances import Outlook, win_chances
from analytics.standings.places import distinct
from analytics.standings.points import Earnings, League, by_day, earnings, league
from analytics.standings.rules import STANDARD, Rule
from analytics.standings.titles import champions, days_needed
from bot.core.periods import Period
from bot.core.seasons import OVERALL, NamedPeriod, Season, month_of, of_season, week_of
from bot.figures.days import days_behind
from bot.figures.skills import skill_of
from bot.figures.tallies import awaits_app, games_of, played_in, widest_scope
from bot.games.description import Game
from bot.games.registry import WORDLE
from bot.games.rules import read_rule
from bot.results.group import Group
from bot.store import seasons

FORM_DAYS = 90
"""How far back the skill behind a contest's chances is fitted."""
LAST_DAYS = 3
_LATE_ZONE = timezone(timedelta(hours=-8))
"""A server that has not said where it is has until midnight in Los Angeles to finish a day."""
_OLD_NEWS = timedelta(days=7)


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
        days = distinct(self.earned.day)
        return days[days > 0]

    @cached_property
    def table_before(self) -> League:
        """As it stood before the latest day with results."""
        latest = self.days.max(initial=0)
        if latest and any(game.has_series for game in games_of(self.group, self.game)):
            # A crossword solved that day also changed what its earlier solvers had earned.
            return contest_of(self.group, self.game, self.period, date.fromordinal(latest - 1)).table
        return league(self.earned.where(self.earned.day < latest), len(self.group.players), self.rule, latest)

    def days_played(self, player: int) -> int:
        return len(distinct(self.earned.day[self.earned.player == player]))

    def by_day(self, players: list[int], days: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Tables of players by days: their best score as `Scale.badness` or, across games, their points; and whether
        they won a puzzle or, across games, earned the day's most points. NaN is a day not played."""
        earned = self.earned.where(self.earned.day >= days[0])
        if self.game is None:
            everyone = by_day(earned.player, earned.day, earned.points, range(len(self.group.players)), days, np.add)
            contested_days = np.isin(days, earned.day[earned.contested])
            return everyone[players], (everyone[players] == np.fmax.reduce(everyone)) & contested_days
        played = played_in(self.group, self.game, Period(date.fromordinal(days[0]), self.through))
        scores = by_day(played.player, played.day, played.scale.badness(played.score), players, days, np.minimum)
        return scores, by_day(earned.player, earned.day, earned.won, players, days, np.maximum) == 1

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
    def winnable(self) -> bool:
        """Whether it is running, and has enough days left for a title."""
        if self.finished or not self.has_title:
            return False
        over = self.earned.contested & (self.earned.day < self.open_from.toordinal())
        to_come = Period(max(self.open_from, self.period.dates.first), self.period.dates.last)
        return len(distinct(self.earned.day[over])) + to_come.days >= self.days_needed

    @property
    def champions(self) -> list[int]:
        return champions(self.table, self.period.dates.days) if self.finished and self.has_title else []

    @cached_property
    def chances(self) -> np.ndarray | None:
        """Of winning, while that is open and there is a rival."""
        if not self.winnable or len(self.table.standings.order) < 2:
            return None
        group, dates = self.group, self.period.dates
        recent = Period(min(dates.first, self.open_from - timedelta(days=FORM_DAYS)), self.through)

        def fitted(game: Game) -> Skill:
            return skill_of(group, game, recent)[0]

        outlooks = [
            Outlook(partial(fitted, game), played_in(group, game, recent)) for game in games_of(group, self.game)
        ]
        return win_chances(outlooks, self.rule, *dates.ordinals, self.open_from.toordinal(), len(group.players))


def key_of(game: Game | None) -> str:
    return game.key if game else OVERALL


def game_keyed(group: Group, key: str | None) -> Game | None:
    """The game of a `game` option that also takes `overall`."""
    return None if key == OVERALL else group.game(key)


def open_day(group: Group, game: Game) -> date:
    """The day that the server is playing or, while the official app has yet to report it, the one before."""
    day = min(game.calendar.day_at(group.now, group.zone if group.zone_known else _LATE_ZONE), group.today)
    return day - timedelta(days=game is WORDLE and awaits_app(group, day - timedelta(days=1)))


def contest_of(group: Group, game: Game | None, period: NamedPeriod, through: date | None = None) -> Contest:
    """As it stands now or, with `through`, as it stood when that day was over."""
    season, games = period.season, games_of(group, game)
    rule = read_rule(season.rule, season.points, game) if season and season.game == key_of(game) else STANDARD
    last = min(period.dates.last, through or date.max)
    played = [played_in(group, one, Period(period.dates.first, last)) for one in games]
    playing = (open_day(group, one) for one, results in zip(games, played, strict=True) if len(results.day))
    open_from = through + timedelta(days=1) if through else min(playing, default=group.today)
    return Contest(group, game, period, rule, earnings(played, rule), open_from, last)


def _last_whole_day(group: Group, game: Game | None, day: date) -> date:
    return day - max((days_behind(group, one, day) for one in games_of(group, game)), default=timedelta())


def _contests(group: Group, day: date) -> list[tuple[Game | None, NamedPeriod, date]]:
    """Each season, and the month and week of everything that the server plays, with its last whole day as of `day`."""
    named = [(game_keyed(group, season.game), of_season(season)) for season in seasons.stored(group.snapshot)]
    through = _last_whole_day(group, scope := widest_scope(group), day)
    usual = [(scope, unit(through, group.today), through) for unit in (month_of, week_of)]
    return [(game, period, _last_whole_day(group, game, day)) for game, period in named] + usual


def races_on(group: Group, day: date) -> list[Contest]:
    """The two contests that matter most once `day` is over: first any in its last days, and else the grandest."""
    running = (contest_of(group, *one) for one in _contests(group, day) if one[2] in one[1].dates)
    races: dict[tuple[Game | None, Season | None, int], Contest] = {}
    for race in sorted(running, key=lambda race: (not race.winnable, race.days_left > LAST_DAYS)):
        # A month that has had no more results than the week would only say the same again.
        if len(race.table.standings.order) > 1:
            races.setdefault((race.game, race.period.season, len(race.earned.day)), race)
    return list(races.values())[:2]


def ended_contests(group: Group, after: date, day: date) -> list[Contest]:
    """Those with champions that ended later than `after`, up to `day`. Of weeks and months, only the latest."""
    ended = []
    for game, period, through in _contests(group, day):
        if period.season is None and period.dates.last > through:
            unit = week_of if period.unit == "week" else month_of
            period = unit(period.dates.first - timedelta(days=1), group.today)
        if max(after, day - _OLD_NEWS) + (through - day) < period.dates.last <= through:
            ended.append(contest_of(group, game, period, period.dates.last))
    return [contest for contest in reversed(ended) if contest.champions]
