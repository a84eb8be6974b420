"""Ranges of dates, which mean the same in every game."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True)
class Period:
    first: date
    last: date
    """Both included."""

    @classmethod
    def of(cls, day: date) -> "Period":
        return cls(day, day)

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def ordinals(self) -> tuple[int, int]:
        """The first and last day as `date.toordinal()`. All time starts at 0, the day of undated results."""
        return 0 if self.first == date.min else self.first.toordinal(), self.last.toordinal()


ALWAYS = Period(date.min, date.max)
