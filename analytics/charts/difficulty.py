"""Where one word stands among all likely answers, and why."""

from collections.abc import Sequence

import numpy as np

from analytics.charts import lettering, theme
from analytics.charts.canvas import Canvas
from analytics.charts.plot import Plot, ticks
from analytics.words import Forecast, Landscape, Reason

_REASON = 54
_PLOT = 370


def draw(title: str, subtitle: str, landscape: Landscape, forecast: Forecast, reasons: Sequence[Reason]) -> bytes:
    footer = "The white bar is the likely range."
    canvas = Canvas(title, footer, subtitle, height=_PLOT + (24 + _REASON * len(reasons) if reasons else 0))
    body, edges = canvas.body, landscape.edges
    limits = (min(edges[0], forecast.mean_low), max(edges[-1], forecast.mean_high))
    area = body.inset(left=12, top=100, right=12, bottom=body.height - _PLOT + 90)
    plot = Plot(canvas, area, limits, (0, landscape.shares.max()))
    plot.x_axis(ticks(limits, "{:.1f}".format, most=7), "Expected guesses, for every likely answer")
    bounds = (edges[0], *landscape.cuts, edges[-1])
    for colour, low, high in zip(theme.DIFFICULTY.values(), bounds, bounds[1:], strict=False):
        cut = plot.x(np.clip(edges, low, high))
        canvas.rects(cut[:-1], plot.y(landscape.shares), cut[1:], area.bottom, colour)
    legend = [(name.capitalize(), colour) for name, colour in theme.DIFFICULTY.items()]
    canvas.legend(body.left, body.top + 14, legend)

    x, y = float(plot.x(forecast.mean)), area.top - 32
    canvas.line([x, x], [y, area.bottom], theme.BACKGROUND, 11)
    canvas.line([x, x], [y, area.bottom], theme.TEXT, 5)
    left, right = plot.x([forecast.mean_low, forecast.mean_high]).tolist()
    canvas.rects(left, y - 4, right, y + 4, theme.TEXT)
    canvas.dots(x, y, theme.TEXT, 13)
    label = f"{'This word' if forecast.word else 'Words like it'}: {forecast.mean:.1f}"
    if right + 16 + lettering.width(label, theme.SMALL, True) < body.right:
        canvas.text(right + 16, y, label, theme.SMALL, bold=True)
    else:
        canvas.text(left - 16, y, label, theme.SMALL, bold=True, align="right")

    for place, reason in enumerate(reasons):
        y = body.top + _PLOT + 24 + _REASON * (place + 0.5)
        colour = theme.DIFFICULTY["hard" if reason.harder else "easy"]
        canvas.text(body.left, y, "▲ Harder" if reason.harder else "▼ Easier", colour=colour, bold=True)
        canvas.text(body.left + 215, y, reason.text, room=body.width - 215)
    return canvas.png()
