"""A Wordle grid's squares, in every palette, and whether a grid agrees with a score."""

import re

from bot.games.wordle.puzzles import FAIL

SOLVED = "GGGGG"
LETTERS = str.maketrans("⬛⬜◼◻🟨🟦🟩🟧🟪🟥🟫", "....YYGG???", " \t\u00a0\ufe0f*")
"""From squares to `.`, `Y` and `G`. Colours that Wordle never uses become `?`."""
SQUARE = "⬛⬜◼◻🟨🟦🟩🟧🟪🟥🟫"

_COLOURS = {"black": "⬛", "white": "⬜", "yellow": "🟨", "blue": "🟦", "green": "🟩", "orange": "🟧", "purple": "🟪"}
_SHORTCODE = re.compile(rf":(?:large_)?({'|'.join(_COLOURS)})(?:_large|_medium)?_square:")
_ROW = re.compile(r"[.YG]{5}")
_SQUARES = str.maketrans(".YG/", "⬛🟨🟩\n")


def without_shortcodes(text: str) -> str:
    return _SHORTCODE.sub(lambda code: _COLOURS[code[1]], text) if "_square:" in text else text


def agrees(rows: list[str], score: int) -> bool:
    """Whether a game with these rows ends with this score."""
    return (
        0 < len(rows) == min(score, 6)
        and SOLVED not in rows[:-1]
        and (rows[-1] == SOLVED) == (score != FAIL)
        and all(map(_ROW.fullmatch, rows))
    )


def drawn(grid: str) -> str:
    return grid.translate(_SQUARES)
