"""A player's latest games against expectation, and their next score."""

import numpy as np

from analytics.charts import theme
from analytics.charts.canvas import Box, Canvas
from analytics.charts.plot import Plot

_LEVEL = 0.05
"""A game this close to expectation is a dot, since its bar would not show."""


def draw(title: str, subtitle: str, footer: str, scores: np.ndarray, beaten: np.ndarray, forecast: np.ndarray) -> bytes:
    """`beaten` is by how many guesses each of the `scores`, oldest first, beat expectation."""
    canvas = Canvas(title, footer, subtitle, height=470)
    left, right = canvas.body.split(0.58, gap=60)
    _run(canvas, left, scores, beaten)
    _next(canvas, right, forecast)
    return canvas.png()


def _run(canvas: Canvas, box: Box, scores: np.ndarray, beaten: np.ndarray) -> None:
    canvas.legend(box.left, box.top + 16, [("Beat expectation", theme.BLUE), ("Fell short", theme.ORANGE)], box.width)
    games, reach = np.arange(len(scores)), max(float(np.abs(beaten).max()), 1.05)
    middle, half = (len(scores) - 1) / 2, max(len(scores), 6) / 2
    plot = Plot(canvas, box.inset(left=56, top=66, bottom=90), (middle - half, middle + half), (-reach, reach))
    step = 1 if reach < 3 else 2
    plot.y_axis((guesses, str(abs(guesses))) for guesses in range(-int(reach // step) * step, int(reach) + 1, step))
    plot.x_axis(zip(games, (theme.SCORES[score - 1] for score in scores), strict=True), "Latest scores, oldest first")
    plot.line(plot.x_limits, [0, 0], theme.MUTED, 2)
    for rows, colour in ((beaten >= _LEVEL, theme.BLUE), (beaten <= -_LEVEL, theme.ORANGE)):
        plot.bars(games[rows], beaten[rows], colour)
    level = games[np.abs(beaten) < _LEVEL]
    plot.dots(level, np.zeros(len(level)), theme.MUTED)


def _next(canvas: Canvas, box: Box, forecast: np.ndarray) -> None:
    scores = np.arange(1, 8)
    canvas.text(box.centre[0], box.top + 16, "Next game, in %", theme.SMALL, align="centre")
    plot = Plot(canvas, box.inset(top=100, bottom=90), (0.5, 7.5), (0, forecast.max()))
    plot.x_axis(zip(scores, theme.SCORES, strict=True), "Guesses")
    plot.bars(scores, forecast, theme.GREEN)
    for x, y, share in zip(plot.x(scores), plot.y(forecast), forecast, strict=True):
        canvas.text(x, y - 22, f"{min(100 * share, 99):.0f}" if share >= 0.005 else "<1", theme.SMALL, align="centre")
