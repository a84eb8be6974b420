"""A game as data. Store, results, boards, cards, sheets and reminders work from this and nothing else."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, tzinfo

from analytics.errors import InputError
from analytics.scales import Scale
from bot.core.claims import Claim
from bot.core.dates import readings, typed_date, written
from bot.core.numbers import puzzle_number, seconds_in, whole_number
from bot.games.calendars import Calendar
from bot.games.grids import Grid

_LARGEST_SCORE = 1_000_000
_FAILURES = {"x", "fail", "failed", "lost", "loss", "dnf", "❌"}
_FRACTION = re.compile(r"\d{1,6}[.,]\d\d?")


@dataclass(frozen=True, slots=True)
class Posting:
    """What a reader may know besides the text."""

    sent_at: datetime
    zone: tzinfo
    series: Mapping[str, str]
    """The shown name, by key, of each series that the server has logged."""


@dataclass(frozen=True, slots=True)
class Doubtful:
    """A claim that could have been misread."""

    claim: Claim


Finding = Claim | Doubtful | str
Reader = Callable[["Game", str, Posting], Iterable[Finding]]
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
    grid: Grid | None = None
    out_of: int | None = None
    """Set where players write a score as `4/6`."""
    completes: str | None = None
    """The crossword series in which a result of this game also counts as a completion."""
    example: str = ""
    """How to record a result, where pasting its share is not the way."""
    blind_start: bool = False
    """Whether the first guess is made with no clue at all, so that getting it right is a rare feat."""
    cues: tuple[str, ...] = ()
    """Lower-case words or emoji, one of them in every share, so that chat is passed over. By default, the name."""

    @property
    def tiles(self) -> Mapping[str, str]:
        """For each letter of a grid, its colour: grey, yellow, green, blue, purple, red, orange or white."""
        return self.grid.colours if self.grid else {}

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
        return f"{self.mark(score)} {self.unit[bool(score != 1)]}"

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

    def read_score(self, text: str) -> float | None:
        """A score as it is typed, saved or shared: `4`, `4/6`, `X`, `1:07`, `36,204`. None is a failure."""
        scale = self.scale
        figure, slash, limit = (part.strip() for part in text.lower().rstrip("* ").partition("/"))
        score: float | None = seconds_in(figure) if scale.kind == "time" else None
        if score is None:
            score = float(figure.replace(",", ".")) if _FRACTION.fullmatch(figure) else whole_number(figure)
        out_of = whole_number(limit) or 0
        if not slash or (scale.kind != "time" and (score or 1) <= out_of <= scale.highest):
            # Sheets write a failure as the step after the last: 7 guesses, 4 mistakes.
            past_last = scale.kind == "steps" and not slash and score == scale.failure
            if scale.can_fail and (figure in _FAILURES or past_last):
                return None
            if score is not None and score <= _LARGEST_SCORE and scale.holds(float(score)):
                return int(score) if score == int(score) else score
        raise InputError(f"A score in {self.name} is {self.scores}.")

    @property
    def scores(self) -> str:
        """The scores there are: `from 1 to 6 guesses, or X for a failure`."""
        scale = self.scale
        if scale.kind == "time":
            return "a time such as 1:07, or a number of seconds"
        if scale.highest > _LARGEST_SCORE:
            span = f"a number of {self.unit[1]} from {scale.lowest:g} up"
        else:
            span = f"from {scale.lowest:g} to {scale.highest:,g} {self.unit[1]}"
        return span + ", or X for a failure" * scale.can_fail

    def read_puzzle(self, text: str, today: date) -> date:
        """The day of a puzzle typed by its number or its date. It may be still to come."""
        calendar, number = self.calendar, puzzle_number(text.strip())
        if calendar.numbered and number is not None and not readings(text):
            day = calendar.day_of(number)
        else:
            by_number = f"a number such as {calendar.number_on(today):,} or " if calendar.numbered else ""
            day = typed_date(text, today, f"Give the puzzle as {by_number}a date such as {today}.")
        if day < calendar.first_day:
            raise InputError(f"{self.name} began on {written(calendar.first_day)}, so there is no such puzzle.")
        return day

    def read_grid(self, text: str, score: float | None) -> str:
        """A sheet's grid, in letters or in the game's own symbols, as `Claim.grid` holds it."""
        if not self.grid:
            raise InputError(f"{self.name} has no grid.")
        rows = self.grid.rows(text.upper())
        if not self.grid.agrees(rows, score):
            raise InputError("The grid does not match the score.")
        return "/".join(rows)


def _clock(seconds: float) -> str:
    minutes, second = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}" if minutes >= 60 else f"{minutes}:{second:02}"
