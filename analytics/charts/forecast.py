"""A word's expected scores: bars for one population, and under them a row of figures for each of the others."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analytics.charts import lettering, theme
from analytics.charts.canvas import Canvas
from analytics.charts.plot import Plot

_SCORES = np.arange(1, 8)
_ROW = 62
_BARS = 340


@dataclass(frozen=True)
class Population:
    name: str
    shares: np.ndarray
    labels: Sequence[str]
    """One for each score."""
    mean: float
    real: bool = False
    """Whether it is what happened, rather than a forecast."""


def draw(
    title: str,
    subtitle: str,
    bars: Population,
    ranges: tuple[np.ndarray, np.ndarray] | None,
    rows: Sequence[Population],
) -> bytes:
    footer = "White lines are the likely range." if ranges else ""
    canvas = Canvas(title, footer, subtitle, height=_BARS + 50 + _ROW * len(rows))
    body, tops = canvas.body, ranges[1] if ranges else bars.shares
    names = min(max(lettering.width(one.name, theme.SMALL, True) for one in (bars, *rows)), 250) if rows else 0
    area = body.inset(names and names + 16, 44, 130 if rows else 0, body.height - _BARS)
    plot = Plot(canvas, area, (0.5, 7.5), (0, tops.max()))
    plot.x_axis(zip(_SCORES, theme.SCORES, strict=True))
    plot.bars(_SCORES, bars.shares, theme.BLUE, 0.8)
    if ranges:
        plot.whiskers(_SCORES, *ranges)
    for x, y, label in zip(plot.x(_SCORES), plot.y(tops), bars.labels, strict=True):
        canvas.text(x, y - 24, label, theme.SMALL, align="centre", bold=True)
    if rows:
        canvas.text(body.right, area.bottom + 28, "Average", theme.SMALL, theme.MUTED, align="right")
    half = area.width / 14 - 3
    for place, one in enumerate([bars, *rows] if rows else ()):
        y = area.bottom + 50 + _ROW * (place - 0.5) if place else area.bottom - 30
        colour = theme.GREEN if one.real else theme.TEXT if place else theme.BLUE
        canvas.text(body.left, y, one.name, theme.SMALL, colour, bold=True, room=names)
        canvas.text(body.right, y, f"{one.mean:.1f}", colour=colour, align="right", bold=True)
        for x, share, label in zip(plot.x(_SCORES), one.shares, one.labels, strict=True) if place else ():
            canvas.rects(x - half, y - 27, x + half, y + 27, theme.PANEL)
            shade = 0.6 * share / one.shares.max()
            canvas.rects(x - half, y - 27, x + half, y + 27, theme.GREEN if one.real else theme.BLUE, shade)
            canvas.text(x, y, label, theme.SMALL, theme.TEXT if share >= 0.005 else theme.MUTED, align="centre")
    return canvas.png()
