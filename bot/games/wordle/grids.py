"""A Wordle grid as text (`..GY./GGGGG`) and as the one integer that the database holds."""

from functools import cache

SQUARES = ".YG"
PATTERNS = 3**5
"""Rows are numbered in base 3, first square least significant: 0 absent, 1 present, 2 correct."""


@cache
def _pattern(row: str) -> int:
    return sum(SQUARES.index(square) * 3**place for place, square in enumerate(row))


@cache
def row_text(pattern: int) -> str:
    return "".join(SQUARES[pattern // 3**place % 3] for place in range(5))


def pack(grid: str) -> int:
    """The rows as digits in base 243, first row least significant, under a leading 1."""
    code = 1
    for row in reversed(grid.split("/")):
        code = code * PATTERNS + _pattern(row)
    return code


def unpack(code: int) -> str:
    rows = []
    while code > 1:
        code, pattern = divmod(code, PATTERNS)
        rows.append(row_text(pattern))
    return "/".join(rows)
