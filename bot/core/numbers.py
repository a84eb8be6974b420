"""Whole numbers as any locale writes them, and lengths of time."""

import re

NUMBER = r"(?:\d{1,3}(?:[,.'’‘ʼ`´ \u00a0\u2009\u202f٬،，]\d{3}){1,2}|\d{1,9})(?!\d)"
"""A pattern for up to nine digits of any script, with or without thousands separators."""

CLOCK = r"\d{1,3}(?::[0-5]\d){1,2}(?!:?\d)"
"""A pattern for M:SS and H:MM:SS."""
DURATION = (
    rf"(?:{CLOCK}|(?=\d{{1,4}} ?[hms])(?:\d\d? ?h(?:(?:ou)?rs?)?)?(?: ?\d{{1,3}} ?m(?:in(?:ute)?s?)?)?"
    r"(?: ?\d{1,4} ?s(?:ec(?:ond)?s?)?)?(?<=[a-z])\b)"
)
"""A pattern for those, and for `40 mins`, `1h 5m` and `6m 12s`."""

_DURATION = re.compile(DURATION, re.IGNORECASE)
_TIME_PART = re.compile(r"(\d+) ?([hms])")
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_WHOLE = re.compile(rf"\+?({NUMBER})(?:[.,]0+)?")
_PUZZLE_LABEL = re.compile(r"(?:wordle|puzzle)?\s?(?:#|no\.?|№)?\s?", re.IGNORECASE)


def value_of(number: str) -> int:
    """The value of text that matches NUMBER."""
    return int(number if number.isdecimal() else "".join(filter(str.isdecimal, number)))


def whole_number(text: str) -> int | None:
    """`1835`, `1,835`, `1.835` or `1835.0`; None for anything else."""
    match = _WHOLE.fullmatch(text)
    return value_of(match[1]) if match else None


def seconds_in(text: str) -> int | None:
    """The length of text that matches DURATION; None for anything else."""
    if not _DURATION.fullmatch(text):
        return None
    if ":" in text:
        return sum(int(part) * 60**place for place, part in enumerate(reversed(text.split(":"))))
    return sum(int(count) * _SECONDS[unit] for count, unit in _TIME_PART.findall(text.casefold()))


def puzzle_number(text: str) -> int | None:
    """A whole number, which may follow a label such as `#` or `Wordle`."""
    return whole_number(_PUZZLE_LABEL.sub("", text, count=1))
