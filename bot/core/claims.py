"""What a message or a sheet can claim."""

import unicodedata
from dataclasses import dataclass, field
from datetime import date

from bot.core.players import Player

MAX_CLUES = 1000
"""The most clues, and so the most unsolved, that one crossword may have."""
MAX_EDITION = 99_999_999
MAX_SERIES_LENGTH = 60


@dataclass(frozen=True, slots=True)
class WordleClaim:
    puzzle: int
    score: int
    """1 to 6, or 7 for X."""
    hard: bool | None = None
    """None where the source does not say."""
    grid: str | None = None
    """Rows of `G`, `Y` and `.`, joined by `/`. It always agrees with the score."""
    archive: bool = False
    """Played or posted too late for boards and streaks."""


@dataclass(frozen=True, slots=True)
class CrosswordClaim:
    """One attempt. The crossword is its series and number or, without a number, its series, day and repeat."""

    series: str
    """As it should be shown. Empty for an unnamed crossword."""
    number: int | None
    day: date | None
    """The edition's date, else the day it was posted. None only for a sheet's numbered row without a date."""
    unsolved: int
    clues: int | None = None
    completion: bool = False
    """From a share that only ever reports success."""
    repeat: int = 0
    """Tells apart a sheet's unnumbered crosswords of one solver, series and day: 0, 1, 2..."""


def series_key(series: str) -> str:
    """The form in which two spellings of one series are equal."""
    return "".join(letter for letter in unicodedata.normalize("NFKC", series).casefold() if letter.isalnum())


@dataclass(frozen=True, slots=True)
class Reading:
    """Everything found in one member's message. Ordinary chat has nothing in any field."""

    wordles: tuple[WordleClaim, ...] = ()
    crosswords: tuple[CrosswordClaim, ...] = ()
    problems: tuple[str, ...] = ()
    """Why something that looks like a result was refused. Never quotes the message."""

    def __bool__(self) -> bool:
        return bool(self.wordles or self.crosswords or self.problems)


@dataclass(frozen=True, slots=True)
class RecapClaim:
    """The official app's daily recap. Its puzzle is not stated: `bot.results.placement` works it out."""

    streak: int | None
    scores: tuple[tuple[Player, int], ...]


@dataclass(frozen=True, slots=True)
class Sheet:
    wordles: list[tuple[Player, WordleClaim]] = field(default_factory=list)
    crosswords: list[tuple[Player, CrosswordClaim]] = field(default_factory=list)
    words: dict[int, str] = field(default_factory=dict)
    """Answers by puzzle, from a `word` column."""
