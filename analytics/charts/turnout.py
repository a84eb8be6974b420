"""A daily count, and its forecast with a band."""

import numpy as np

from analytics.charts import lettering, theme
from analytics.charts.canvas import Canvas
from analytics.charts.plot import Plot, date_ticks, ticks
from analytics.turnout import Turnout

_FEW = 60
"""Counts up to this are drawn as bars."""


def draw(title: str, footer: str, today: int, counts: np.ndarray, made: Turnout | None, unit: str) -> bytes:
    """`counts` end on the day before the `date.toordinal()` `today`, on which the forecast begins."""
    canvas = Canvas(title, footer)
    ahead = len(made.expected) if made else 0
    past, future = np.arange(today - len(counts), today), np.arange(today, today + ahead)
    highest = float(np.fmax.reduce(counts, initial=1))
    if made:  # A band that runs away is cut off, so that the counts stay readable.
        highest = max(highest, min(made.high.max(), 2.5 * highest))
    limits = (0, highest * 1.08)
    marks = ticks(limits, "{:,.0f}".format, whole=True)
    box = canvas.body.inset(left=lettering.width(marks[-1][1], theme.SMALL) + 16, top=62, bottom=48)
    plot = Plot(canvas, box, (past[0] - 0.5, today + ahead - 0.5), limits)
    plot.y_axis(marks)
    plot.x_axis(date_ticks(int(past[0]), today + ahead - 1))

    known = ~np.isnan(counts)
    if highest <= _FEW:
        plot.bars(past[known], counts[known], theme.BLUE, 0.75)
    else:
        plot.line(past[known], counts[known], theme.BLUE)
    if made:
        days = np.r_[today - 0.5, future, future[-1] + 0.5]
        expected, low, high = (np.pad(values, 1, "edge") for values in (made.expected, made.low, made.high))
        plot.band(days, low, high, theme.ORANGE)
        plot.line(days, expected, theme.ORANGE, 6)
    entries = [(unit, theme.BLUE), ("forecast, and its likely range", theme.ORANGE)]
    canvas.legend(canvas.body.left, canvas.body.top + 16, entries[: 2 if made else 1])
    return canvas.png()
