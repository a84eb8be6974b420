"""The hardest, easiest and most unexpected words on one scale of guesses."""

from analytics.charts import theme
from analytics.charts.canvas import Canvas
from analytics.charts.plot import Plot, ticks
from analytics.study.extremes import Extremes

_ROW = 50
_GAP = 0.45
"""Rows between one list and the next."""


def draw(title: str, footer: str, found: Extremes) -> bytes:
    lists = [
        ("Hardest", theme.RED, found.hardest),
        ("Easiest", theme.BLUE, found.easiest),
        ("Unexpected", theme.YELLOW, found.unexpected),
    ]
    lists = [entry for entry in lists if entry[2]]
    shown = [one for _, _, standouts in lists for one in standouts]
    rows = len(shown) + _GAP * (len(lists) - 1)
    canvas = Canvas(title, footer, height=rows * _ROW + 146)
    body = canvas.body
    values = [value for one in shown for value in (one.low, one.high, one.expected, found.average)]
    limits = (min(values) - 0.15, max(values) + 0.15)
    plot = Plot(canvas, body.inset(left=440, top=54, right=90, bottom=92), limits, (rows - 0.5, -0.5))
    plot.x_axis(ticks(limits), "average guesses, with X as 7", grid=True)
    plot.line([found.average] * 2, plot.y_limits, theme.MUTED, 2, dashed=True)
    canvas.rects(plot.box.left, body.top, plot.box.left + 6, body.top + 32, theme.TEXT)
    key = canvas.text(plot.box.left + 20, body.top + 16, "forecast", theme.SMALL)
    canvas.line([key.right + 40, key.right + 86], [body.top + 16] * 2, theme.MUTED, 2, dashed=True)
    canvas.text(key.right + 100, body.top + 16, "average day", theme.SMALL)

    row = 0.0
    for heading, colour, standouts in lists:
        canvas.text(body.left, float(plot.y(row)), heading, theme.SMALL, colour, bold=True)
        for one in standouts:
            y = float(plot.y(row))
            canvas.text(body.left + 225, y, one.word.upper(), bold=True, room=200)
            canvas.rects(plot.x(one.low), y - 7, plot.x(one.high), y + 7, colour, 0.5)
            canvas.rects(plot.x(one.expected) - 3, y - 16, plot.x(one.expected) + 3, y + 16, theme.TEXT)
            plot.dots(one.mean, row, colour, 12)
            canvas.text(body.right, y, f"{one.mean:.1f}", colour=colour, align="right", bold=True)
            row += 1
        row += _GAP
    return canvas.png()
