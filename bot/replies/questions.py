"""Everything that can be asked about a group. `bot.replies.dispatch` answers each with a `Reply`.

These are plain data, so that the process which talks to Discord never imports a model.
"""

from dataclasses import dataclass
from typing import Literal

from bot.core.periods import Period
from bot.core.players import Player

Game = Literal["wordle", "crossword"]
Ranking = Literal["skill", "average", "wins", "streak"]
View = Literal["turnout", "hard-mode", "words"]


@dataclass(frozen=True, slots=True)
class Needs:
    """The parts of a server's data that a question reads. The rest is not loaded."""

    games: bool = True
    crosswords: bool = False
    grids_from: int | None = None
    """The first puzzle whose grids are wanted."""


EVERYTHING = Needs(crosswords=True, grids_from=0)
_CROSSWORDS = Needs(games=False, crosswords=True)


class Question:
    @property
    def needs(self) -> Needs:
        return Needs()


@dataclass(frozen=True)
class Help(Question):
    sees_content: bool = True

    @property
    def needs(self) -> Needs:
        return Needs(games=False)


@dataclass(frozen=True)
class Score(Question):
    """The result that counts for one player and puzzle."""

    player: Player
    puzzle: int


@dataclass(frozen=True)
class Today(Question):
    puzzle: int
    zone_known: bool = True
    """If not, it may still be the day before for the server."""

    @property
    def needs(self) -> Needs:
        return Needs(grids_from=self.puzzle - 1)


@dataclass(frozen=True)
class Recap(Question):
    """The daily post about `puzzle`. Its reply has no text if nobody played that day."""

    puzzle: int
    after: int
    """The puzzle of the recap before. A week or month that has ended since gets its champions."""
    patient: bool = False
    """Whether it also has none while the official app's recap of that day is awaited."""

    @property
    def needs(self) -> Needs:
        return Needs(crosswords=True)


@dataclass(frozen=True)
class Leaderboard(Question):
    game: Game = "wordle"
    period: Period = "all"
    by: Ranking = "skill"
    caller: Player | None = None
    page: int = 0

    @property
    def needs(self) -> Needs:
        return _CROSSWORDS if self.game == "crossword" else Needs()


@dataclass(frozen=True)
class Stats(Question):
    player: Player

    @property
    def needs(self) -> Needs:
        return Needs(crosswords=True)


@dataclass(frozen=True)
class Compare(Question):
    player: Player
    other: Player
    game: Game = "wordle"
    period: Period = "all"

    @property
    def needs(self) -> Needs:
        return _CROSSWORDS if self.game == "crossword" else Needs()


@dataclass(frozen=True)
class Predict(Question):
    subject: str | int
    """A word as it was typed, or a puzzle that has begun."""
    player: Player | None = None


@dataclass(frozen=True)
class Difficulty(Question):
    subject: str | int
    """A word as it was typed, or a puzzle that has begun."""

    @property
    def needs(self) -> Needs:
        return Needs(games=False)


@dataclass(frozen=True)
class Form(Question):
    player: Player

    @property
    def needs(self) -> Needs:
        return Needs(grids_from=0)


@dataclass(frozen=True)
class Trends(Question):
    view: View = "turnout"


@dataclass(frozen=True)
class CrosswordFit(Question):
    player: Player
    series: str | None = None

    @property
    def needs(self) -> Needs:
        return _CROSSWORDS


@dataclass(frozen=True)
class CrosswordEstimate(Question):
    puzzles: int
    perfect: int
    one_short: int

    @property
    def needs(self) -> Needs:
        return Needs(games=False)


@dataclass(frozen=True)
class CrosswordPuzzles(Question):
    series: str | None = None

    @property
    def needs(self) -> Needs:
        return _CROSSWORDS
