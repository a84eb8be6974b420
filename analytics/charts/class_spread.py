"""How hard the words of each class really were, by two ways of classing them."""

from collections.abc import Mapping

import numpy as np

from analytics.charts import theme
from analytics.charts.canvas import Canvas
from analytics.charts.plot import Plot, ticks

_GOLDEN = 0.618034
"""Steps of this scatter dots evenly across a row."""


def draw(title: str, footer: str, scores: np.ndarray, ways: Mapping[str, np.ndarray]) -> bytes:
    """`ways` holds two captions, each with every word's class from 0 to 2."""
    canvas = Canvas(title, footer)
    limits = (scores.min() - 0.1, scores.max() + 0.1)
    scatter = (np.arange(len(scores)) * _GOLDEN % 1 - 0.5) * 0.7
    for box, (caption, labels) in zip(canvas.body.inset(left=150).split(), ways.items(), strict=True):
        canvas.text(box.left, box.top + 16, caption, theme.SMALL, room=box.width)
        plot = Plot(canvas, box.inset(top=50, bottom=88), limits, (2.5, -0.5))
        plot.x_axis(ticks(limits, most=4), "guesses, with X as 8", grid=True)
        for label, colour in enumerate(theme.DIFFICULTY.values()):
            plot.dots(scores[labels == label], label + scatter[labels == label], colour, 5, 0.7)
    for label, (name, colour) in enumerate(theme.DIFFICULTY.items()):
        canvas.text(canvas.body.left, float(plot.y(label)), name, theme.SMALL, colour, bold=True)
    return canvas.png()
