"""Wordle's calendar by puzzle number, which is how its words and their models are indexed."""

from datetime import date, datetime, tzinfo

from bot.games.calendars import Calendar

LAUNCH = date(2021, 6, 19)
CALENDAR = Calendar(LAUNCH, 0)
FAIL = 7
"""The score of a game that ends in X, where a number is needed."""

date_of = CALENDAR.day_of


def puzzle_on(day: date) -> int:
    return (day - LAUNCH).days


def puzzle_at(moment: datetime, zone: tzinfo) -> int:
    """The puzzle that someone in `zone` is playing."""
    return puzzle_on(CALENDAR.day_at(moment, zone))


def score_text(score: int) -> str:
    return "X" if score == FAIL else str(score)
