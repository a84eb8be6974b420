"""The hardest crosswords, and under them whole series, on one scale of clues unsolved."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.charts import lettering, theme
from analytics.charts.canvas import Canvas
from analytics.charts.plot import Plot, ticks

_ROW = 56
_GAP = 0.4
"""Rows between the crosswords and the series."""
_NAMES = 450


@dataclass(frozen=True)
class Row:
    series: str
    edition: str
    value: float
    low: float
    high: float


def name(row: Row) -> str:
    """The series is cut to fit, never the edition."""
    room = _NAMES - lettering.width(f" {row.edition}", theme.SMALL)
    return f"{lettering.shorten(row.series, room, theme.SMALL)} {row.edition}".rstrip()


def draw(title: str, subtitle: str, puzzles: Sequence[Row], series: Sequence[Row]) -> bytes:
    rows = [*puzzles, *series]
    places = [place + _GAP * (place >= len(puzzles)) for place in range(len(rows))]
    canvas = Canvas(title, "Bars are the likely range.", subtitle, height=(places[-1] + 1) * _ROW + 46)
    body, names = canvas.body, max(lettering.width(name(row), theme.SMALL) for row in rows)
    limits = (0, min(max(row.high for row in rows), 2.5 * max(row.value for row in rows)) * 1.03)
    plot = Plot(canvas, body.inset(left=names + 36, right=150, bottom=46), limits, (places[-1] + 0.5, -0.5))
    plot.x_axis(ticks(limits, most=4), grid=True)
    for place, row in zip(places, rows, strict=True):
        y, colour = (
            float(plot.y(place)),
            theme.MUTED if place >= len(puzzles) else theme.BLUE if place else theme.ORANGE,
        )
        ink = theme.TEXT if colour == theme.BLUE else colour
        canvas.text(body.left, y, name(row), theme.SMALL, ink)
        canvas.rects(plot.x(row.low), y - 7, plot.x(row.high), y + 7, colour, 0.5)
        plot.dots(row.value, place, colour, 12)
        canvas.text(body.right, y, f"{row.value:.1f}", colour=ink, align="right", bold=True)
    return canvas.png()
