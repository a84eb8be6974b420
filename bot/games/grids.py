"""The rows of coloured symbols in a share, and the score that they show."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

DAMAGED = -1
"""The ending of rows that are not a whole game."""

Ending = Callable[[list[str]], float | None]
"""The score with which these rows end: None for a failure, or DAMAGED."""

SQUARES = {
    ".": "⬛⬜◼◻", "Y": "🟨", "G": "🟩", "B": "🟦", "P": "🟪", "R": "🟥", "O": "🟧",
}  # fmt: skip
_COLOURS = {"Y": "yellow", "G": "green", "B": "blue", "P": "purple", "R": "red", "O": "orange", "W": "white"}
_NAMED = {"black": "⬛", "white": "⬜"} | {name: SQUARES[letter] for letter, name in _COLOURS.items() if letter != "W"}
_SHORTCODE = re.compile(rf":(?:large_)?({'|'.join(_NAMED)})(?:_large|_medium)?_square:")
_BETWEEN = dict.fromkeys(map(ord, "/,;| \t\r\n\u00a0\ufe0f\u20e3"))


def without_shortcodes(text: str) -> str:
    return _SHORTCODE.sub(lambda code: _NAMED[code[1]], text) if "_square:" in text else text


def squares(letters: str, **others: str) -> dict[str, str]:
    """The usual squares of these letters, and any other symbols by their letter."""
    return {letter: SQUARES[letter] for letter in letters} | others


@dataclass(frozen=True, eq=False)
class Grid:
    symbols: Mapping[str, str]
    """For each letter, the symbols that stand for it, the usual one first. A letter that is no colour's initial is
    drawn in grey."""
    width: int
    shape: str = ".+"
    """A pattern for the letters of a whole game, without the breaks between its rows."""
    ending: Ending | None = None
    """None where the rows do not show the score."""

    @cached_property
    def colours(self) -> dict[str, str]:
        return {letter: _COLOURS.get(letter, "grey") for letter in self.symbols}

    @cached_property
    def _letters(self) -> dict[int, str | None]:
        return _BETWEEN | {ord(symbol): letter for letter, symbols in self.symbols.items() for symbol in symbols}

    @cached_property
    def _run(self) -> re.Pattern[str]:
        symbol = f"[{''.join(self.symbols.values())}]"
        return re.compile(rf"{symbol}(?:(?:(?!{symbol})\W){{0,12}}{symbol})*")

    @cached_property
    def _remarked(self) -> re.Pattern[str]:
        symbol = f"[{''.join(self.symbols.values())}]"
        return re.compile(rf"^({symbol}{{{self.width}}})(?= *+[^\W\d])[^\n#/]++(?=\n{symbol})", re.MULTILINE)

    def without_remarks(self, text: str) -> str:
        """Words typed beside a row would end the grid there."""
        return self._remarked.sub(r"\1", text)

    def rows(self, text: str) -> list[str]:
        """Symbols or letters in rows of the game's width, however their lines were broken."""
        letters = text.translate(self._letters)
        return [letters[start : start + self.width] for start in range(0, len(letters), self.width)]

    def find(self, text: str) -> tuple[str, list[str]]:
        """What comes before the first run of the game's symbols, and that run's rows."""
        if not (run := self._run.search(text)):
            return text, []
        return text[: run.start()], self.rows("".join(symbol for symbol in run[0] if ord(symbol) in self._letters))

    def is_whole(self, rows: list[str]) -> bool:
        letters = "".join(rows)
        if (
            rows != self.rows(letters)
            or not self.symbols.keys() >= set(letters)
            or not re.fullmatch(self.shape, letters)
        ):
            return False
        return not self.ending or self.ending(rows) != DAMAGED

    def agrees(self, rows: list[str], score: float | None) -> bool:
        return self.is_whole(rows) and (not self.ending or self.ending(rows) == score)

    def drawn(self, grid: str) -> str:
        return "\n".join("".join(self.symbols[letter][0] for letter in row) for row in grid.split("/"))


def tally(rows: list[str], **worth: float) -> float:
    return sum(worth.get(letter, 0) for row in rows for letter in row)


def guess_rows(rows: list[str]) -> float | None:
    """A row a guess, the last one all green, or six that are not."""
    if set(rows[-1]) == {"G"}:
        return len(rows)
    return None if len(rows) == 6 else DAMAGED


def first_green(rows: list[str]) -> float | None:
    """A tile a guess, of which the right one is green."""
    return "".join(rows).find("G") + 1 or None


def mixed_rows(rows: list[str]) -> float | None:
    """A mistake for each row of several colours. The game ends on its fourth group or its fourth mistake."""
    groups = [row for row in rows if len(set(row)) == 1]
    mistakes = len(rows) - len(groups)
    if len(set(groups)) == len(groups) == 4 and mistakes < 4 and rows[-1] in groups:
        return mistakes
    return None if mistakes == 4 and len(groups) < 4 and rows[-1] not in groups else DAMAGED
