"""Whole numbers as any locale writes them."""

import re

NUMBER = r"(?:\d{1,3}(?:[,.'’‘ʼ`´ \u00a0\u2009\u202f٬،，]\d{3}){1,2}|\d{1,9})(?!\d)"
"""A pattern for up to nine digits of any script, with or without thousands separators."""

_WHOLE = re.compile(rf"\+?({NUMBER})(?:[.,]0+)?")
_PUZZLE_LABEL = re.compile(r"(?:wordle|puzzle)?\s?(?:#|no\.?|№)?\s?", re.IGNORECASE)


def value_of(number: str) -> int:
    """The value of text that matches NUMBER."""
    return int(number if number.isdecimal() else "".join(filter(str.isdecimal, number)))


def whole_number(text: str) -> int | None:
    """`1835`, `1,835`, `1.835` or `1835.0`; None for anything else."""
    match = _WHOLE.fullmatch(text)
    return value_of(match[1]) if match else None


def puzzle_number(text: str) -> int | None:
    """A whole number, which may follow a label such as `#` or `Wordle`."""
    return whole_number(_PUZZLE_LABEL.sub("", text, count=1))
