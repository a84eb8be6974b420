"""A game as data. Store, results, boards, cards, sheets and reminders work from this and nothing else."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, tzinfo

from analytics.scales import Scale
from bot.core.claims import Claim
from bot.core.dates import written
from bot.games.calendars import Calendar


@dataclass(frozen=True, slots=True)
class Posting:
    """What a reader may know besides the text."""

    sent_at: datetime
    zone: tzinfo
    series: Mapping[str, str]
    """The shown name, by key, of each series that the server has logged."""


Reader = Callable[["Game", str, Posting], Iterable[Claim | str]]
"""Each result of the game in a message's text, or the reason it is refused."""


@dataclass(frozen=True, eq=False)
class Game:
    key: str
    name: str
    calendar: Calendar
    scale: Scale
    unit: tuple[str, str]
    """What the score counts, one and many: guess, guesses."""
    read: Reader
    tiles: Mapping[str, str] = field(default_factory=dict)
    """For each letter of a grid, its colour: grey, yellow, green, blue, purple, red, orange or white."""
    out_of: int | None = None
    """Set where players write a score as `4/6`."""
    completes: str | None = None
    """The crossword series in which a result of this game also counts as a completion."""
    example: str = ""
    """How to record a result, where pasting its share is not the way."""

    @property
    def has_series(self) -> bool:
        return self.scale.kind == "unsolved"

    def title(self, number: int | None, day: date | None, series: str = "") -> str:
        """`Connections 1,040`, `Guardian 29,412` or `Globle of 3 Jan 2027`, as plain text."""
        name = series or self.name
        if number is not None:
            return f"{name} {number:,}"
        return f"{name} of {written(day)}" if day else name

    def mark(self, score: float | None) -> str:
        """A real score in a table's cell: `4`, `X`, `1:07`, `36,204`. None and NaN are failures."""
        if score is None or score != score:
            return "X"
        return _clock(score) if self.scale.kind == "time" else f"{score:,g}"

    def write(self, score: float | None) -> str:
        """A real score in a sentence: `4/6`, `1 mistake`, `1:07`."""
        if self.out_of:
            return f"{self.mark(score)}/{self.out_of}"
        if score is None or score != score or self.scale.kind == "time":
            return self.mark(score)
        return f"{self.mark(score)} {self.unit[score != 1]}"

    def figure(self, value: float) -> str:
        """An average or an estimate in a table's cell: `3.85`, `1:07`, `36,204`."""
        if self.scale.kind == "time":
            return _clock(value)
        return f"{value:,.{self.decimals}f}"

    def describe(self, value: float) -> str:
        """An average or an estimate in a sentence: `3.85 guesses`, `1:07`."""
        return self.figure(value) if self.scale.kind == "time" else f"{self.figure(value)} {self.unit[1]}"

    @property
    def decimals(self) -> int:
        """How finely averages are shown. Two that agree so far are tied."""
        if self.scale.kind == "time" or (self.scale.kind == "points" and self.scale.highest >= 200):
            return 0
        return 1 if self.scale.kind == "points" and self.scale.highest > 10 else 2


def _clock(seconds: float) -> str:
    minutes, second = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}" if minutes >= 60 else f"{minutes}:{second:02}"
