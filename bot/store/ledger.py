"""One server's submissions as the store hands them to `bot.results`: a few long strings, cheap to read and to send."""

from dataclasses import dataclass
from enum import IntEnum

from bot.core.players import Player


class Source(IntEnum):
    """Where a Wordle submission came from. The lower beats the higher."""

    APP_SHARE = 0
    APP_RECAP = 1
    PASTE = 2
    IMPORT = 3


WORDLE_BITS = {"puzzle": 15, "seat": 20, "archive": 1, "source": 2, "hard": 2, "score": 3}
"""A `code` word's fields and their widths, most significant first. `hard` is 0 unknown, 1 no, 2 yes."""
RECAP_BITS = {"seat": 20, "score": 3}
CROSSWORD_BITS = (
    {"series": 17, "number": 27},
    {"seat": 20, "day": 20, "unsolved": 10, "clues": 10, "completion": 1},
    {"repeat": 20},
)


@dataclass(frozen=True, slots=True)
class Ledger:
    timezone: str | None = None
    players: str = "[]"
    """JSON rows of seat, key, name, username, linked_to."""
    answers: str = "{}"
    """JSON, words by puzzle."""
    wordles: str = ""
    """Codes in order of puzzle, then message."""
    grids: str = ""
    """Comma-separated packed grids, for as many of the last `wordles` as were asked for."""
    recaps: str = "[]"
    """JSON rows of message, channel, streak and its scores' codes, oldest first."""
    strikes: str = "[]"
    """JSON rows of seat, puzzle."""
    series: str = "[]"
    """JSON rows of series, name, in order of key."""
    crosswords: str = ""
    """Codes in order of message, so imports come first."""


@dataclass(frozen=True, slots=True)
class Imported:
    """What an import added to a ledger."""

    wordles: int
    crosswords: int
    changed: int
    """How many of them were new, or corrected an earlier import."""
    opted_out: int
    """Rows left out because their player has asked not to be tracked."""
    players: tuple[Player, ...]
