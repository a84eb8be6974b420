"""Questions about players, words and crosswords."""

from dataclasses import dataclass
from typing import Literal

from bot.core.players import Player
from bot.replies.questions import Question

View = Literal["turnout", "hard-mode", "words"]


@dataclass(frozen=True)
class Help(Question):
    sees_content: bool = True


@dataclass(frozen=True)
class Stats(Question):
    player: Player
    game: str | None = None


@dataclass(frozen=True)
class Compare(Question):
    player: Player
    other: Player
    game: str | None = None
    period: str = "all"


@dataclass(frozen=True)
class Form(Question):
    player: Player
    game: str | None = None


@dataclass(frozen=True)
class Predict(Question):
    subject: str | int
    """A word as it was typed, or a puzzle that has begun."""
    player: Player | None = None


@dataclass(frozen=True)
class Difficulty(Question):
    subject: str | int
    """A word as it was typed, or a puzzle that has begun."""


@dataclass(frozen=True)
class Trends(Question):
    view: View = "turnout"
    game: str | None = None
    """Whose turnout. The other views are about Wordle."""


@dataclass(frozen=True)
class CrosswordFit(Question):
    player: Player
    series: str | None = None


@dataclass(frozen=True)
class CrosswordEstimate(Question):
    puzzles: int
    perfect: int
    one_short: int


@dataclass(frozen=True)
class CrosswordPuzzles(Question):
    series: str | None = None
