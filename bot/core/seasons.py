"""Periods as people name them: weeks, months, years, and the seasons that an admin starts."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from hashlib import blake2s
from typing import Literal

from analytics.errors import InputError
from bot.core.dates import EARLIEST, MONTHS
from bot.core.periods import ALWAYS, Period
from bot.core.players import fold

Unit = Literal["week", "month", "year", "all", "season"]
RuleName = Literal["places", "golf", "table"]
OVERALL = "overall"
"""In place of a game's key: all games together."""
USUAL = ("week", "last-week", "month", "last-month", "year", "all")


@dataclass(frozen=True, slots=True)
class Season:
    name: str
    dates: Period
    game: str
    """A key of the registry, or `overall`."""
    rule: RuleName = "places"
    points: str = ""
    """The rule's own settings, as `bot.games.rules` reads them."""

    @property
    def key(self) -> str:
        """A short stand-in for the name, for a button's id."""
        return f"#{blake2s(fold(self.name).encode(), digest_size=4).hexdigest()}"


@dataclass(frozen=True, slots=True)
class NamedPeriod:
    key: str
    """What a `period` option takes for it."""
    dates: Period
    unit: Unit
    name: str
    """Stands alone: "This week", "March 2026". It is plain text, and a season's name is a user's."""
    label: str
    """Fits after a verb: "Ada leads this week", "Ada won in March 2026"."""
    season: Season | None = None

    @property
    def lasting_key(self) -> str:
        """A key that will mean the same days however long a message keeps it."""
        form = {"week": "%G-W%V", "month": "%Y-%m", "year": "%Y"}.get(self.unit)
        return f"{self.dates.first:{form}}" if form else self.key


ALL_TIME = NamedPeriod("all", ALWAYS, "all", "All time", "of all time")


def of_season(season: Season) -> NamedPeriod:
    return NamedPeriod(season.key, season.dates, "season", season.name, f"in {season.name}", season)


def week_of(day: date, today: date) -> NamedPeriod:
    """Weeks begin on Monday."""
    monday = day - timedelta(days=day.weekday())
    dates = Period(monday, monday + timedelta(days=6))
    if today in dates:
        return NamedPeriod("week", dates, "week", "This week", "this week")
    if today - timedelta(days=7) in dates:
        return NamedPeriod("last-week", dates, "week", "Last week", "last week")
    name = f"of {monday.day} {monday:%B %Y}"
    return NamedPeriod(f"{monday:%G-W%V}", dates, "week", f"Week {name}", f"in the week {name}")


def month_of(day: date, today: date) -> NamedPeriod:
    first = day.replace(day=1)
    dates = Period(first, (first + timedelta(days=31)).replace(day=1) - timedelta(days=1))
    if today in dates:
        return NamedPeriod("month", dates, "month", f"{first:%B %Y}", "this month")
    key = "last-month" if today.replace(day=1) - timedelta(days=1) in dates else f"{first:%Y-%m}"
    return NamedPeriod(key, dates, "month", f"{first:%B %Y}", f"in {first:%B %Y}")


def year_of(day: date, today: date) -> NamedPeriod:
    dates, year = Period(day.replace(month=1, day=1), day.replace(month=12, day=31)), str(day.year)
    key, label = ("year", "this year") if today in dates else (year, f"in {year}")
    return NamedPeriod(key, dates, "year", year, label)


def calendar_period(text: str, today: date) -> NamedPeriod | None:
    """A month named without its year is the latest that has begun."""
    words = re.sub(r"^this ", "", " ".join(re.split(r"[-_/, ]+", fold(text))).strip())
    units = {"week": week_of, "month": month_of, "year": year_of}
    if words in ("all", "all time"):
        return ALL_TIME
    if unit := units.get(words.removeprefix("last ")):
        current = unit(today, today)
        return unit(current.dates.first - timedelta(days=1), today) if words.startswith("last ") else current
    with suppress(ValueError, OverflowError):
        if re.fullmatch(r"\d{4}", words):
            return year_of(date(int(words), 1, 1), today)
        if match := re.fullmatch(r"(\d{4}) (w?)(\d\d?)", words):
            year, number = int(match[1]), int(match[3])
            if match[2]:
                return week_of(date.fromisocalendar(year, number, 1), today)
            return month_of(date(year, number, 1), today)
        if match := re.fullmatch(r"([a-z]{3,9})(?: (\d{4}))?", words):
            month = [name.startswith(match[1]) for name in MONTHS].index(True) + 1
            return month_of(date(int(match[2] or today.year - (month > today.month)), month, 1), today)
    return None


def read_period(text: str, today: date, seasons: Iterable[Season]) -> NamedPeriod:
    named = calendar_period(text, today)
    if named is None:
        named = next((of_season(season) for season in seasons if fold(text) in (fold(season.name), season.key)), None)
    if named is None or named.dates.last < EARLIEST:
        raise InputError(
            "That is not a period I know. Try `week`, `last-week`, `month`, `last-month`, `year`, `all`, "
            "a month such as `october` or `2026-10`, a year, or a season's name."
        )
    if named.season is None and named.dates.first > today + timedelta(days=1):
        raise InputError(f"{named.name} has not begun yet.")
    return named
