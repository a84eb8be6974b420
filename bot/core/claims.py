"""What a message, a picture or a sheet can claim."""

import unicodedata
from dataclasses import dataclass
from datetime import date
from enum import IntEnum

from bot.core.players import Player

LATE_DAYS = 7
"""A share posted more days late than this stays off boards and streaks."""


class Source(IntEnum):
    """Where a submission came from. The lower beats the higher."""

    CORRECTION = 0
    """Made by its player with `/results`."""
    APP_SHARE = 1
    APP_PICTURE = 2
    """A finished game in the picture of the official app's live message."""
    APP_RECAP = 3
    PASTE = 4
    """A member's message, or a command that logs a result."""
    IMPORT = 5


@dataclass(frozen=True, slots=True)
class Claim:
    """One player's result on one puzzle: a row of the submissions table without its player and source."""

    game: str
    """A key of the registry."""
    day: date | None
    """The puzzle's own day. A puzzle in a series has its edition's date, else the day it was posted, and None only
    where a sheet numbers it and gives no date."""
    number: int | None
    """None where the game, or this puzzle of a series, has no numbers."""
    score: float | None
    """In the game's own unit. None is a failure."""
    archive: bool = False
    """Played or posted too late for boards and streaks."""
    grid: str | None = None
    """Rows joined by `/`, in the letters of the game's `tiles`. It always agrees with the score."""
    hard: bool | None = None
    """None where the source does not say."""
    guesses: str | None = None
    """The words played, in lower case, separated by spaces. They give the answer away."""
    series: str = ""
    """As it should be shown. Empty for an unnamed one, and in games without series."""
    repeat: int | None = 0
    """Tells apart one player's unnumbered puzzles of a series and day: 0, 1, 2... None says that no edition was
    named, so that this is a further puzzle and replaces nothing."""
    clues: int | None = None
    seconds: int | None = None
    """How long it took, where the score is not itself a time."""
    completion: bool = False
    """From a share that only ever reports success."""


def series_key(series: str) -> str:
    """The form in which two spellings of one series are equal."""
    return "".join(letter for letter in unicodedata.normalize("NFKC", series).casefold() if letter.isalnum())


@dataclass(frozen=True, slots=True)
class Reading:
    """Everything found in one member's message. Ordinary chat has nothing in any field."""

    claims: tuple[Claim, ...] = ()
    problems: tuple[str, ...] = ()
    """Why something that looks like a result was refused. Never quotes the message."""
    doubtful: tuple[Claim, ...] = ()
    """The claims that could have been misread, and so are read back to their author."""

    def __bool__(self) -> bool:
        return bool(self.claims or self.problems)


@dataclass(frozen=True, slots=True)
class RecapEntry:
    player: Player
    score: int | None
    """None is a failure."""
    grid: str | None = None


@dataclass(frozen=True, slots=True)
class AppRecap:
    """The official app's daily summary of the day before."""

    streak: int | None
    entries: tuple[RecapEntry, ...]
    """In the order of the text."""
    number: int | None = None
    """The puzzle, which only its picture states. Without it `bot.results.placement` works it out."""
