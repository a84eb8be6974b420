"""A share from day to day with its trend and, beside it, how far each of a word's attributes moves it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analytics.charts import lettering, theme
from analytics.charts.canvas import Box, Canvas
from analytics.charts.plot import Plot, date_ticks, ticks


@dataclass(frozen=True)
class Course:
    caption: str
    days: np.ndarray
    """Rising `date.toordinal()` values."""
    shares: np.ndarray
    trend_days: np.ndarray
    trend: np.ndarray
    spread: np.ndarray | None = None
    """Half the width of a band around the trend."""


@dataclass(frozen=True)
class Effect:
    name: str
    points: float
    margin: float


def draw(title: str, footer: str, course: Course, effects: Sequence[Effect] = ()) -> bytes:
    canvas = Canvas(title, footer)
    left, right = canvas.body.split(0.54, 40)
    _course(canvas, left if effects else canvas.body, course)
    if effects:
        _effects(canvas, right, effects)
    return canvas.png()


def _course(canvas: Canvas, box: Box, course: Course) -> None:
    canvas.text(box.left, box.top + 16, course.caption, theme.SMALL, room=box.width)
    limits = (0, min(max(course.shares.max(), course.trend.max(), 0.05) * 1.1, 1))
    first, last = int(course.trend_days[0]), int(course.trend_days[-1])
    plot = Plot(canvas, box.inset(left=100, top=66, right=24, bottom=48), (first, last), limits)
    # A share of everyone is "all": the product never says 100%.
    plot.y_axis(ticks(limits, lambda share: f"{100 * share:g}%" if share < 1 else "all"))
    plot.x_axis(date_ticks(first, last, 4))
    if course.spread is not None:
        plot.band(course.trend_days, course.trend - course.spread, course.trend + course.spread, theme.ORANGE)
    plot.dots(course.days, course.shares, theme.BLUE, 7 if len(course.days) <= 100 else 4, 0.75)
    plot.line(course.trend_days, course.trend, theme.ORANGE, 6)


def _effects(canvas: Canvas, box: Box, effects: Sequence[Effect]) -> None:
    canvas.text(box.left, box.top + 16, "Change when the word is…", theme.SMALL, room=box.width)
    names = max(lettering.width(effect.name, theme.SMALL) for effect in effects)
    reach = max(0.01, *(abs(effect.points) + effect.margin for effect in effects)) * 1.08
    area = box.inset(left=names + 20, top=56, right=10, bottom=48)
    plot = Plot(canvas, area, (-reach, reach), (len(effects) - 0.5, -0.5))
    plot.x_axis(ticks((-reach, reach), lambda points: f"{points:+g}%" if points else "0", 3))
    plot.line([0, 0], plot.y_limits, theme.MUTED, 2)
    for row, effect in enumerate(effects):
        y, colour = float(plot.y(row)), theme.ORANGE if abs(effect.points) > effect.margin else theme.MUTED
        canvas.text(box.left, y, effect.name, theme.SMALL, colour)
        ends = plot.x([effect.points - effect.margin, effect.points + effect.margin])
        canvas.rects(ends[0], y - 6, ends[1], y + 6, colour, 0.5)
        plot.dots(effect.points, row, colour, 10)
