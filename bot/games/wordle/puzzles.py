"""Wordle's calendar: which puzzle belongs to which day, and which are live."""

from datetime import UTC, date, datetime, timedelta, tzinfo

LAUNCH = date(2021, 6, 19)
FAIL = 7
"""The score of a game that ends in X."""
LATE_DAYS = 7
"""A share posted more days late than this stays off boards and streaks."""

_FIRST_ZONE = timedelta(hours=14)
_LAST_ZONE = timedelta(hours=-12)


def puzzle_on(day: date) -> int:
    return (day - LAUNCH).days


def date_of(puzzle: int) -> date:
    return LAUNCH + timedelta(days=puzzle)


def puzzle_at(moment: datetime, zone: tzinfo) -> int:
    """The puzzle that someone in `zone` is playing."""
    return puzzle_on(moment.astimezone(zone).date())


def newest_live(moment: datetime) -> int:
    """The newest puzzle that has begun anywhere (UTC+14)."""
    return puzzle_at(moment + _FIRST_ZONE, UTC)


def oldest_live(moment: datetime) -> int:
    """The oldest puzzle still being played somewhere (UTC−12). Only the words of earlier ones may be shown."""
    return puzzle_at(moment + _LAST_ZONE, UTC)


def score_text(score: int) -> str:
    return "X" if score == FAIL else str(score)
