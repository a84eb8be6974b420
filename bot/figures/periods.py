"""The days that a `period` option stands for."""

from bot.core.seasons import USUAL, NamedPeriod, calendar_period, of_season, read_period
from bot.results.group import Group
from bot.store import seasons


def period_named(group: Group, text: str) -> NamedPeriod:
    """`week`, `last-week`, `month`, `last-month`, `year`, `all`, `2026-10`, `october`, `2026` or a season's name."""
    named = [] if calendar_period(text, group.today) else seasons.stored(group.snapshot)
    return read_period(text, group.today, named)


def periods_offered(group: Group) -> list[NamedPeriod]:
    """The usual ones, then the latest seasons."""
    named = [of_season(season) for season in seasons.stored(group.snapshot)[:10]]
    return [read_period(key, group.today, ()) for key in USUAL] + named
