"""How far each constant moves a result when it is halved and doubled."""

from collections.abc import Sequence

from analytics.charts import lettering, theme
from analytics.charts.canvas import Canvas
from analytics.charts.plot import Plot, ticks

_ROW = 58


def draw(title: str, footer: str, changes: Sequence[tuple[str, float, float]]) -> bytes:
    """Each row is a constant, and the result's relative change when it is lower and higher."""
    canvas = Canvas(title, footer, height=len(changes) * _ROW + 146)
    body = canvas.body
    reach = max(0.02, *(abs(change) for _, *pair in changes for change in pair)) * 1.1
    names = max(lettering.width(name, theme.SMALL) for name, *_ in changes)
    box = body.inset(left=names + 30, top=54, right=20, bottom=92)
    plot = Plot(canvas, box, (-reach, reach), (len(changes) - 0.5, -0.5))
    marks = ticks((-reach, reach), lambda change: f"{100 * change:+g}%" if change else "0")
    plot.x_axis(marks, "change in the result", grid=True)
    plot.line([0, 0], plot.y_limits, theme.MUTED, 2)
    for row, (name, lower, higher) in enumerate(changes):
        y = float(plot.y(row))
        canvas.text(body.left, y, name, theme.SMALL)
        canvas.rects(plot.x(0), y - 21, plot.x(lower), y - 1, theme.BLUE)
        canvas.rects(plot.x(0), y + 1, plot.x(higher), y + 21, theme.ORANGE)
    canvas.legend(box.left, body.top + 16, [("halved", theme.BLUE), ("doubled", theme.ORANGE)])
    return canvas.png()
