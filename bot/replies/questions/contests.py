"""Questions about a day, a board or a contest."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from bot.replies.questions import Question

Ranking = Literal["points", "skill", "average", "wins", "streak"]
RecordsView = Literal["records", "champions", "bests"]


@dataclass(frozen=True)
class Today(Question):
    game: str | None = None
    """None is every game played that day."""
    day: date | None = None


@dataclass(frozen=True)
class Recap(Question):
    """The daily post about `day`. Its reply has no text if nobody played."""

    day: date
    after: date
    """The day of the recap before. A contest that has ended since gets its champions."""
    patient: bool = False
    """Whether it also has none while the official app's recap of that day is awaited."""


@dataclass(frozen=True)
class Leaderboard(Question):
    game: str | None = None
    """It may also be `overall`, here and below."""
    period: str = "all"
    by: Ranking | None = None
    page: int = 0


@dataclass(frozen=True)
class Champion(Question):
    """The picture of a finished contest's winners."""

    game: str
    period: str


@dataclass(frozen=True)
class Records(Question):
    game: str | None = None
    view: RecordsView = "records"
    page: int = 0
