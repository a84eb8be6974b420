"""A pair of linear axes on part of a canvas."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from analytics.charts import lettering, theme
from analytics.charts.canvas import Box, Canvas
from analytics.players.scores import round_width
from analytics.scales import Scale

Ticks = Iterable[tuple[float, str]]


def ticks(
    limits: tuple[float, float], text: Callable[[float], str] = "{:g}".format, most: int = 5, whole: bool = False
) -> list[tuple[float, str]]:
    """Round values within `limits`, each with its label."""
    low, high = sorted(limits)
    values = np.round(MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole).tick_values(low, high), 10) + 0.0
    return [(value, text(value)) for value in values.tolist() if low <= value <= high]


def score_ticks(
    limits: tuple[float, float], scale: Scale, text: Callable[[float], str], most: int = 5
) -> list[tuple[float, str]]:
    """The same in a game's unit: times fall on round minutes and seconds."""
    if scale.kind != "time":
        return ticks(limits, text, most)
    low, high = sorted(limits)
    width = round_width(scale, high - low, most)
    return [(value, text(value)) for value in np.arange(np.ceil(low / width) * width, high, width).tolist()]


def date_ticks(first: int, last: int, most: int = 5) -> list[tuple[float, str]]:
    """Days, month starts or new years between two `date.toordinal()` values."""
    start, end = date.fromordinal(first), date.fromordinal(last)
    if last - first < 75:
        days = map(date.fromordinal, range(first, last + 1, (last - first) // most + 1))
        return [(day.toordinal(), f"{day.day} {day:%b}") for day in days]
    months = range(start.year * 12 + start.month, end.year * 12 + end.month)
    step = next((step for step in (1, 2, 3, 6, 12, 24, 60) if len(months) <= step * most), 240)
    starts = [date(month // 12, month % 12 + 1, 1) for month in months if month % step == 0]
    return [(day.toordinal(), f"{day:%Y}" if day.month == 1 else f"{day:%b}") for day in starts]


@dataclass(frozen=True)
class Plot:
    """Data drawn inside `box`. Labels fall outside it: leave 50 px below (90 with a caption) and room to the left.

    Draw the axes first, so that their grid lies under the data. Limits given high to low turn an axis around.
    """

    canvas: Canvas
    box: Box
    x_limits: tuple[float, float]
    y_limits: tuple[float, float]

    def x(self, values: ArrayLike) -> NDArray[np.float64]:
        return self.box.left + self.box.width * _share(values, self.x_limits)

    def y(self, values: ArrayLike) -> NDArray[np.float64]:
        return self.box.bottom - self.box.height * _share(values, self.y_limits)

    def x_axis(self, marks: Ticks, caption: str = "", grid: bool = False) -> None:
        """A label that would touch the one before it is left out."""
        box = self.box
        self.canvas.line([box.left, box.right], [box.bottom, box.bottom], theme.GRID, 2)
        taken = 8.0
        for x, text in sorted((float(self.x(value)), text) for value, text in marks):
            if grid:
                self.canvas.line([x, x], [box.top, box.bottom], theme.PANEL, 2)
            half = lettering.width(text, theme.SMALL) / 2
            if x - half >= taken and x + half <= theme.WIDTH - 8:
                self.canvas.text(x, box.bottom + 28, text, theme.SMALL, theme.MUTED, align="centre")
                taken = x + half + 16
        self.canvas.text(
            box.centre[0], box.bottom + 70, caption, theme.SMALL, theme.MUTED, align="centre", room=box.width + 40
        )

    def y_axis(self, marks: Ticks) -> None:
        for value, text in marks:
            y = float(self.y(value))
            self.canvas.line([self.box.left, self.box.right], [y, y], theme.PANEL, 2)
            self.canvas.text(self.box.left - 12, y, text, theme.SMALL, theme.MUTED, align="right")

    def bars(self, xs: ArrayLike, heights: ArrayLike, colour: str, width: float = 0.8, alpha: float = 1) -> None:
        left, right = (self.x(np.add(xs, side * width / 2)) for side in (-1, 1))
        self.canvas.rects(left, self.y(heights), right, self.y(0), colour, alpha)

    def line(self, xs: ArrayLike, ys: ArrayLike, colour: str, width: float = 4, dashed: bool = False) -> None:
        self.canvas.line(self.x(xs), self.y(ys), colour, width, dashed)

    def dots(self, xs: ArrayLike, ys: ArrayLike, colour: str, radius: float = 9, alpha: float = 1) -> None:
        self.canvas.dots(self.x(xs), self.y(ys), colour, radius, alpha)

    def band(self, xs: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str, alpha: float = 0.3) -> None:
        x, bottom, top = np.broadcast_arrays(self.x(xs), self.y(low), self.y(high))
        self.canvas.polygon(np.concatenate([x, x[::-1]]), np.concatenate([bottom, top[::-1]]), colour, alpha)

    def whiskers(self, xs: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str = theme.TEXT) -> None:
        """Upright intervals with caps."""
        x, bottom, top = self.x(xs), self.y(low), self.y(high)
        self.canvas.rects(x - 1.5, top, x + 1.5, bottom, colour)
        for end in (bottom, top):
            self.canvas.rects(x - 8, end - 1.5, x + 8, end + 1.5, colour)


def _share(values: ArrayLike, limits: tuple[float, float]) -> NDArray[np.float64]:
    """How far along the axis each value lies. Values past its ends stop there, so nothing is drawn outside the box."""
    return np.clip((np.asarray(values, dtype=np.float64) - limits[0]) / (limits[1] - limits[0] or 1), 0, 1)
