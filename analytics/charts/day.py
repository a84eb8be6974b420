"""One day's results: how many got each score, against what was expected, and who they were."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.charts import lettering, theme
from analytics.charts.canvas import Box, Canvas
from analytics.charts.plot import Plot

_ROW = 64


@dataclass(frozen=True)
class Row:
    label: str
    names: Sequence[str]
    expected: float | None = None
    best: bool = False


def draw(title: str, subtitle: str, footer: str, rows: Sequence[Row]) -> bytes:
    canvas = Canvas(title, footer, subtitle, height=_ROW * len(rows))
    body = canvas.body
    most = max(max(len(row.names), row.expected or 0) for row in rows)
    left = body.left + 22 + max(lettering.width(row.label, theme.BODY, True) for row in rows)
    plot = Plot(canvas, Box(left, body.top, left + 250, body.bottom), (0, most), (0, 1))
    for place, row in enumerate(rows):
        y = body.top + _ROW * (place + 0.5)
        colour = theme.ORANGE if row.best else theme.BLUE
        ink = theme.ORANGE if row.best else theme.TEXT if row.names else theme.MUTED
        canvas.text(left - 20, y, row.label, colour=ink, align="right", bold=True)
        canvas.rects(left, y - 22, plot.box.right, y + 22, theme.PANEL)
        canvas.rects(left, y - 22, plot.x(len(row.names)), y + 22, colour)
        if row.expected is not None:
            canvas.rects(plot.x(row.expected) - 2.5, y - 28, plot.x(row.expected) + 2.5, y + 28, theme.TEXT)
        _names(canvas, plot.box.right + 24, y, row.names, ink)
    return canvas.png()


def _names(canvas: Canvas, x: float, y: float, names: Sequence[str], colour: str) -> None:
    """As many names as fit, and a count of the rest."""
    for place, name in enumerate(names):
        rest = len(names) - place - 1
        room = canvas.body.right - x - (110 if rest else 0)
        text = name + ("," if rest else "")
        if place and lettering.width(text, theme.BODY) > room:
            canvas.text(x, y, f"+{rest + 1}", colour=theme.MUTED)
            return
        x = canvas.text(x, y, text, colour=colour, room=room).right + 12
