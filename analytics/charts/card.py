"""A player's card: a row of figures, their scores against the group's, their skill over time, and a calendar."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics.charts import theme
from analytics.charts.canvas import Box, Canvas
from analytics.charts.plot import Plot, date_ticks, ticks
from analytics.players.course import Course

_WEEKS = 53
_GRADES = (theme.BLUE, theme.GREEN, theme.ORANGE, theme.TEXT)


@dataclass(frozen=True)
class Spread:
    heading: str
    labels: Sequence[str]
    own: np.ndarray
    others: np.ndarray
    """Counts. All zero where nobody else has played."""


@dataclass(frozen=True)
class Calendar:
    heading: str
    last: int
    days: np.ndarray
    """Both as `date.toordinal()`."""
    grades: np.ndarray
    """For each day, an index into `legend`."""
    legend: tuple[str, str, str, str]
    """Best first."""


def draw(
    title: str,
    subtitle: str,
    footer: str,
    figures: Sequence[tuple[str, str]],
    spread: Spread,
    course: Course | None,
    calendar: Calendar | None,
) -> bytes:
    """`figures` are (value, label). The course's days are `date.toordinal()` values."""
    canvas = Canvas(title, footer, subtitle, height=735 if calendar else 490)
    body = canvas.body
    width = (body.width + 12) / len(figures)
    for place, (value, label) in enumerate(figures):
        tile = Box(body.left + place * width, body.top, body.left + (place + 1) * width - 12, body.top + 120)
        canvas.rect(tile, theme.PANEL)
        canvas.text(tile.centre[0], tile.top + 42, value, theme.TITLE, align="centre", bold=True, room=tile.width)
        canvas.text(tile.centre[0], tile.top + 92, label, theme.SMALL, theme.MUTED, align="centre", room=tile.width)
    middle = Box(body.left, body.top + 160, body.right, body.top + 435)
    if course:
        middle, right = middle.split(gap=44)
        _course(canvas, right, course)
    _spread(canvas, middle, spread)
    if calendar:
        _calendar(canvas, body.inset(top=526), calendar)
    return canvas.png()


def _spread(canvas: Canvas, box: Box, spread: Spread) -> None:
    heading = canvas.text(box.left, box.top, spread.heading, theme.SMALL, bold=True)
    own, others = (counts / max(counts.sum(), 1) for counts in (spread.own, spread.others))
    places: np.ndarray = np.arange(len(own))
    plot = Plot(canvas, box.inset(top=70), (-0.5, len(own) - 0.5), (0, max(own.max(), others.max())))
    plot.x_axis(enumerate(spread.labels))
    if others.any():
        places = places - 0.15
        canvas.legend(heading.right + 30, box.top, [("the others", theme.GRID)], room=box.right - heading.right - 30)
        plot.bars(places + 0.41, others, theme.GRID, 0.3)
        plot.bars(places, own, theme.BLUE, 0.52)
    else:
        plot.bars(places, own, theme.BLUE, 0.7)
    for place in np.flatnonzero(own):
        x, y = float(plot.x(places[place])), float(plot.y(own[place]))
        canvas.text(x, y - 22, str(spread.own[place]), theme.SMALL, theme.BLUE, align="centre")


def _course(canvas: Canvas, box: Box, course: Course) -> None:
    canvas.text(box.left, box.top, "Skill over time (up is better)", theme.SMALL, bold=True)
    played = ~np.isnan(course.played)
    days = course.days + np.array([-0.5, 0.5]) if len(played) == 1 else course.days
    reach = np.concatenate([course.low, course.high, course.played[played]])
    margin = max(np.ptp(reach) * 0.06, 0.1)
    limits = (reach.max() + margin, reach.min() - margin)
    plot = Plot(canvas, box.inset(66, 40, 10), (days[0], days[-1]), limits)
    plot.y_axis(ticks(limits, "{:.1f}".format, most=6))
    plot.x_axis(date_ticks(int(np.ceil(days[0])), int(days[-1]), most=4))
    plot.band(days, course.low, course.high, theme.BLUE)
    plot.dots(course.days[played], course.played[played], theme.MUTED, 5)
    plot.line(days, np.broadcast_to(course.skill, days.shape), theme.BLUE, 6)


def _calendar(canvas: Canvas, box: Box, calendar: Calendar) -> None:
    heading = canvas.text(box.left, box.top, calendar.heading, theme.SMALL, bold=True)
    canvas.legend(heading.right + 40, box.top, list(zip(calendar.legend, _GRADES, strict=True)))
    first = calendar.last - date.fromordinal(calendar.last).weekday() - 7 * (_WEEKS - 1)
    cell, top = box.width // _WEEKS, box.top + 28
    grades = np.full(calendar.last - first + 1, -1)
    shown = (calendar.days >= first) & (calendar.days <= calendar.last)
    np.maximum.at(grades, calendar.days[shown] - first, calendar.grades[shown])
    for grade, colour in enumerate((theme.PANEL, *_GRADES), -1):
        week, weekday = np.divmod(np.flatnonzero(grades == grade), 7)
        x, y = box.left + week * cell, top + weekday * cell
        canvas.rects(x, y, x + cell - 3, y + cell - 3, colour)
    for day, label in date_ticks(first, calendar.last - 21, most=6):
        canvas.text(box.left + (day - first) // 7 * cell, top + 7 * cell + 20, label, theme.SMALL, theme.MUTED)
