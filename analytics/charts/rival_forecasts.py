"""One word's scores by our forecast and by our rebuild of the paper's chain."""

import numpy as np

from analytics.charts import theme
from analytics.charts.canvas import Canvas
from analytics.charts.plot import Plot, ticks
from analytics.words import Forecast


def draw(title: str, footer: str, ours: Forecast, paper: np.ndarray) -> bytes:
    canvas = Canvas(title, footer)
    limits, scores = (0, min(max(ours.high.max(), paper.max()) * 1.08, 0.99)), np.arange(7)
    plot = Plot(canvas, canvas.body.inset(left=84, top=62, bottom=88), (-0.5, 6.5), limits)
    plot.y_axis(ticks(limits, "{:.0%}".format))
    plot.x_axis(enumerate(theme.SCORES), "guesses")
    plot.bars(scores - 0.2, ours.distribution, theme.BLUE, 0.38)
    plot.bars(scores + 0.2, paper, theme.ORANGE, 0.38)
    plot.whiskers(scores - 0.2, ours.low, ours.high)
    entries = [("our forecast, 90% ranges", theme.BLUE), ("our rebuild of the paper's chain", theme.ORANGE)]
    canvas.legend(canvas.body.left, canvas.body.top + 16, entries)
    return canvas.png()
