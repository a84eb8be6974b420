"""Grids that are not plain squares: Strands' themed symbols, and the numbered boards of Quordle and Octordle."""

import re
from collections import Counter

from bot.games.grids import Grid, tally

STRANDS = Grid({"B": "🔵", "Y": "🟡", "W": "💡🕯"}, 4, "(?=(.*?B){3})[BW]*Y[BW]*", lambda rows: tally(rows, W=1))
"""A theme word, the spangram and a hint."""

_EMOJI = re.compile("[🇦-🇿]{2}|[⌀-⯿🀀-🫿][🏻-🏿]?")
_THEME = re.compile(r"\s*+[“\"„«][^\n🔵]{0,80}[”\"“»]")
_THEME_LINE = re.compile(r"[^\n]*\n\s*[“\"„«][^\n]*[”\"“»][^\S\n]*\n")
_RUN = re.compile(rf"(?:(?:{_EMOJI.pattern})\s{{0,4}}){{5,}}")
_FEWEST_WORDS = 3

_TALLIES = "123456789TUVZ"


def strands_rows(text: str) -> list[str]:
    """On a holiday board the commonest symbol is a theme word, and the one that comes once is the spangram."""
    theme = _THEME_LINE.match(text) or _THEME.match(text)
    text = text[theme.end() :] if theme else text
    if not (run := _RUN.search(text)) or any(map(str.isalnum, text[: run.start()])):
        return []
    symbols = _EMOJI.findall(run[0])
    if {"🔵", "🟡"} <= set(symbols):
        return STRANDS.find(run[0])[1]
    if not theme:
        return []
    # A short row is the last, and so is one before a blank line.
    symbols = []
    for line in run[0].split("\n\n")[0].split("\n"):
        symbols += (row := _EMOJI.findall(line))
        if len(row) % STRANDS.width:
            break
    (word, words), *others = Counter(one for one in symbols if one not in STRANDS.symbols["W"]).most_common() or [
        ("", 0)
    ]
    if words < _FEWEST_WORDS or not others:
        return []
    # Where the hint has changed too, it is the third kind of symbol.
    spangram = min(others, key=lambda other: other[1])[0]
    themed = len(others) == 2 and "💡" not in symbols
    letters = {word: "B", spangram: "Y"} | dict.fromkeys(STRANDS.symbols["W"], "W")
    return STRANDS.rows("".join(letters.get(symbol, "W" if themed else "B") for symbol in symbols))


def boards(count: int) -> Grid:
    """For each board the guess that solved it, 10 to 13 being T, U, V and Z, or R. The score is their sum."""

    def total(rows: list[str]) -> float | None:
        return None if "R" in (letters := "".join(rows)) else sum(_TALLIES.index(letter) + 1 for letter in letters)

    return Grid(dict(zip(_TALLIES + "R", "123456789🔟🕚🕛🕐🟥", strict=True)), 2, f".{{{count}}}", total)
