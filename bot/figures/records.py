"""Past champions, records and personal bests. Arrays are indexed like `Group.players`."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

import numpy as np

from analytics.standings.places import distinct
from analytics.standings.points import Earnings, League, Played, earnings, league
from analytics.standings.records import Bests, Highlights, bests, highlights
from analytics.standings.titles import titles
from bot.core.periods import ALWAYS, Period
from bot.core.seasons import NamedPeriod, month_of, of_season, week_of
from bot.figures.contests import contest_of, key_of, open_day
from bot.figures.tallies import games_of, played_in
from bot.games.description import Game
from bot.results.group import Group
from bot.store import seasons


@dataclass(frozen=True)
class Title:
    period: NamedPeriod
    champions: list[int]
    points: float


@dataclass(frozen=True)
class Honours:
    titles: list[Title]
    """Newest first."""
    title_counts: np.ndarray
    table: League
    """Of all time."""

    def best(self, unit: str) -> Title | None:
        """The week or month that was won with most points, the first time that they were reached."""
        return max((one for one in self.titles[::-1] if one.period.unit == unit), key=_points, default=None)


def _points(title: Title) -> float:
    return title.points


def honours_of(group: Group, game: Game | None) -> Honours:
    players, played = len(group.players), {one: played_in(group, one) for one in games_of(group, game)}
    earned = earnings(list(played.values()))
    found = [title for unit in (month_of, week_of) for title in _titles(group, played, earned, unit)]
    for season in seasons.stored(group.snapshot):
        if season.game == key_of(game) and (contest := contest_of(group, game, of_season(season))).champions:
            found.append(Title(contest.period, contest.champions, contest.table.points[contest.champions[0]]))
    found.sort(key=lambda title: (title.period.dates.last, title.period.dates.days), reverse=True)
    counts = np.bincount(np.array([one for title in found for one in title.champions], int), minlength=players)
    return Honours(found, counts, league(earned, players))


def _titles(
    group: Group, played: dict[Game, Played], earned: Earnings, unit: Callable[[date, date], NamedPeriod]
) -> Sequence[Title]:
    """Of each finished week or month in which anyone played."""
    days = distinct(earned.day)
    open_from = min((open_day(group, game) for game in played), default=group.today)
    periods: list[NamedPeriod] = []
    at = int(np.searchsorted(days, 1))
    while at < len(days) and (period := unit(date.fromordinal(days[at]), group.today)).dates.last < open_from:
        periods.append(period)
        at = int(days.searchsorted((period.dates.last + timedelta(days=1)).toordinal()))
    if not periods:
        return []
    edges = np.unique(np.array([period.dates.ordinals for period in periods]) + np.array([0, 1]))
    if any(game.has_series for game in played):
        # Those who solve one crossword in different weeks are not rivals in either.
        apart = [
            replace(own, puzzle=own.puzzle * (len(edges) + 1) + edges.searchsorted(own.day, "right"))
            if game.has_series
            else own
            for game, own in played.items()
        ]
        earned = earnings(apart)
    won = titles(earned, edges)
    by_start = {period.dates.first.toordinal(): period for period in periods}
    champions = defaultdict(list)
    for start, player, points in zip(edges[won.period].tolist(), won.player.tolist(), won.points.tolist(), strict=True):
        champions[start, points].append(player)
    return [Title(by_start[start], players, points) for (start, points), players in champions.items()]


def personal_bests(group: Group, game: Game, period: Period = ALWAYS) -> Bests:
    return bests(played_in(group, game, period), len(group.players))


def highlights_of(group: Group, game: Game, day: date) -> Highlights:
    return highlights(played_in(group, game, Period(date.min, day)), len(group.players), day.toordinal())
