"""The stretches of days that boards cover. A puzzle belongs to its own date, so periods are ranges of puzzles."""

from dataclasses import dataclass
from typing import Literal

from bot.games.wordle.puzzles import date_of, puzzle_on

Period = Literal["week", "last-week", "month", "last-month", "year", "all"]

_ALWAYS = (-40_000, 40_000)


@dataclass(frozen=True, slots=True)
class Window:
    first: int
    last: int
    """Both included. Negative numbers are the days before Wordle, for crosswords."""
    label: str
    """Fits after a verb: "Ada leads this week", "Ada won in March 2026"."""
    finished: bool

    @property
    def ordinals(self) -> tuple[int, int]:
        """The first and last day as `date.toordinal()`; from 0 for all time, which takes in undated crosswords."""
        return 0 if self.first == _ALWAYS[0] else date_of(self.first).toordinal(), date_of(self.last).toordinal()


def _span(period: Period, puzzle: int) -> tuple[int, int]:
    """The week (from Monday), month or year that holds `puzzle`."""
    day = date_of(puzzle)
    if period == "year":
        return puzzle_on(day.replace(month=1, day=1)), puzzle_on(day.replace(month=12, day=31))
    if period in ("month", "last-month"):
        first = puzzle_on(day.replace(day=1))
        return first, puzzle_on(date_of(first + 31).replace(day=1)) - 1
    return puzzle - day.weekday(), puzzle - day.weekday() + 6


def window(period: Period, today: int) -> Window:
    if period == "all":
        return Window(*_ALWAYS, "overall", finished=False)
    first, last = _span(period, today)
    if not period.startswith("last-"):
        return Window(first, last, f"this {period}", finished=False)
    first, last = _span(period, first - 1)
    return Window(first, last, "last week" if period == "last-week" else f"in {date_of(first):%B %Y}", finished=True)


def previous(period: Period, today: int) -> Window:
    """What a board's movement is measured against: the period before or, for all time, the board of a week ago."""
    if period == "all":
        return Window(_ALWAYS[0], today - 7, "a week ago", finished=True)
    unit = period.removeprefix("last-")
    return Window(*_span(period, window(period, today).first - 1), f"the {unit} before", finished=True)
