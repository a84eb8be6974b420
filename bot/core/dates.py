"""Dates as people type them and as spreadsheets save them. The order of day and month is never guessed."""

import re
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from functools import cache, lru_cache

from analytics.errors import InputError

WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
MONTHS = [
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
]  # fmt: skip
EARLIEST = date(1900, 1, 1)

_LONGEST = 60
_MONTH_NUMBERS = {name[:size]: number for number, name in enumerate(MONTHS, 1) for size in range(3, 10)}
_NOISE = {name[:size] for name in WEEKDAYS for size in range(3, 10)} | {"st", "nd", "rd", "th", "of", "the", *"年月日"}
_CLOCK = re.compile(
    r"(?:t|,? (?:at )?)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)? ?"
    r"(?:z|utc|msk|[a-z]{1,3}t\b(?<!oct|sat)(?<!sept))?(?:[+-][\d:]+)?"
)
_PARTS = re.compile(r"\d+|[^\W\d]+|[^\s,./'’\-‐‑–]")
_SERIAL = re.compile(r"([2-6]\d{4})(?:[.,]\d+)?")
_SERIAL_ZERO = date(1899, 12, 30)
_DAYS_AGO = {"today": 0, "yesterday": 1, "tomorrow": -1}


def readings(text: str, today: date | None = None) -> list[date]:
    """The dates that `text` can mean: none, one, or two with the day-first reading first.

    A date without a year is read only when `today` is given, as the latest such day up to tomorrow.
    """
    return list(dict.fromkeys(day for day in _by_order(text, today) if day))


def _by_order(text: str, today: date | None = None) -> tuple[date | None, date | None]:
    """The text read with the day first and with the month first."""
    if len(text) > _LONGEST:
        return None, None
    parts = [part for part in _PARTS.findall(_CLOCK.sub(" ", text.lower())) if part not in _NOISE]
    numbers = [part for part in parts if part.isdecimal()]
    months = [_MONTH_NUMBERS[part] for part in parts if part in _MONTH_NUMBERS]
    if len(numbers) + len(months) < len(parts):
        return None, None
    match months, numbers:
        case [], [digits] if len(digits) == 8:
            only = _date(digits[:4], int(digits[4:6]), digits[6:], None)
        case [], [year, month, day] if len(year) == 4:
            only = _date(year, int(month), day, None)
        case [], [first, second, *rest] if len(rest) < 2:
            year = "".join(rest)
            return _date(year, int(second), first, today), _date(year, int(first), second, today)
        case [named], [year, day] if len(year) == 4:
            only = _date(year, named, day, None)
        case [named], [day, *rest] if len(rest) < 2:
            only = _date("".join(rest), named, day, today)
        case _:
            only = None
    return only, only


def _date(year: str, month: int, day: str, today: date | None) -> date | None:
    try:
        if not year and today:
            tomorrow = today + timedelta(days=1)
            return date(tomorrow.year - ((month, int(day)) > (tomorrow.month, tomorrow.day)), month, int(day))
        if len(year) == 2:
            return date(int(year) + (2000 if int(year) < 69 else 1900), month, int(day))
        return date(int(year), month, int(day)) if int(year) >= EARLIEST.year else None
    except (ValueError, OverflowError):
        return None


def written(day: date) -> str:
    """`3 Jan 2027`, in any locale."""
    return f"{day.day} {MONTHS[day.month - 1][:3].title()} {day.year}"


def either(days: list[date]) -> str:
    """Asks for an ambiguous date to be written again."""
    return f"That date could be {written(days[0])} or {written(days[1])}. Write it as {days[0]} or {days[1]}."


def relative_day(word: str, today: date) -> date | None:
    """`today`, `yesterday`, `tomorrow`, or the latest day with that weekday's name."""
    if word in WEEKDAYS:
        return today - timedelta(days=(today.weekday() - WEEKDAYS.index(word)) % 7)
    return today - timedelta(days=_DAYS_AGO[word]) if word in _DAYS_AGO else None


def read_date(text: str, today: date) -> date:
    """A date typed as a command's option."""
    return typed_date(text, today, f"I could not read that date. Write it as {today}, {written(today)} or yesterday.")


def typed_date(text: str, today: date, advice: str) -> date:
    if day := relative_day(text.strip().lower(), today):
        return day
    days = readings(text, today)
    if len(days) != 1:
        raise InputError(either(days) if days else advice)
    return days[0]


def date_reader(column: Iterable[str]) -> Callable[[str], date]:
    """A reader for the cells of one column, whose order of day and month is settled by the column as a whole.

    The column is gone through only if a date needs it. A spreadsheet's serial numbers are taken too.
    Its InputError names the cause, and the caller adds the row.
    """
    by_order = lru_cache(50_000)(_by_order)

    def both(cell: str) -> tuple[date | None, date | None]:
        return by_order(_CLOCK.sub(" ", cell[: _LONGEST + 1].lower()))

    @cache
    def orders() -> tuple[bool, bool]:
        """Whether some date can only have its day first, and whether some can only have its month first."""
        pairs = set(map(both, column))
        return any(first and not second for first, second in pairs), any(
            second and not first for first, second in pairs
        )

    @lru_cache(50_000)
    def read(cell: str) -> date:
        if serial := _SERIAL.fullmatch(cell):
            return _SERIAL_ZERO + timedelta(days=int(serial[1]))
        first, second = both(cell)
        if not (first and second and first != second):
            if day := first or second:
                return day
            raise InputError("the date cannot be read. Write dates with their year, as in 2026-03-31.")
        day_first, month_first = orders()
        if day_first != month_first:
            return first if day_first else second
        cause = "the file mixes both orders" if day_first else "no other date settles the order"
        raise InputError(
            f"the date is ambiguous: {written(first)} or {written(second)}, and {cause} of day and month. "
            "Write dates as YYYY-MM-DD."
        )

    return read
