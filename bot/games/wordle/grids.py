"""A Wordle row as a number: base 3, first square least significant, with 0 absent, 1 present and 2 correct."""

SQUARES = ".YG"


def row_text(pattern: int) -> str:
    return "".join(SQUARES[pattern // 3**place % 3] for place in range(5))
