"""Two players in any game where lower is better: each one's posterior, and the posterior of the gap."""

from dataclasses import dataclass

import numpy as np

from analytics.charts import theme
from analytics.charts.canvas import Box, Canvas
from analytics.charts.plot import Plot, ticks

_COLOURS = (theme.BLUE, theme.ORANGE)


@dataclass(frozen=True)
class Curve:
    """A density at rising `values`, with its estimate and 95% interval."""

    values: np.ndarray
    density: np.ndarray
    estimate: float
    low: float
    high: float


def draw(
    title: str,
    subtitle: str,
    footer: str,
    names: tuple[str, str],
    players: tuple[Curve, Curve],
    gap: Curve,
    shares: tuple[str, str],
    captions: tuple[str, str],
) -> bytes:
    """`gap` is the first player less the second, and `shares` says how much of it lies below and above zero."""
    canvas = Canvas(title, footer, subtitle, height=500)
    canvas.legend(canvas.body.left, canvas.body.top + 18, list(zip(names, _COLOURS, strict=True)))
    left, right = canvas.body.inset(10, 124, 10, 92).split(gap=70)
    _players(canvas, left, players, captions[0])
    _gap(canvas, right, gap, shares, captions[1])
    return canvas.png()


def _players(canvas: Canvas, box: Box, curves: tuple[Curve, Curve], caption: str) -> None:
    low, high = min(curve.values[0] for curve in curves), max(curve.values[-1] for curve in curves)
    limits = (low - 0.01, high + 0.01)
    plot = Plot(canvas, box.inset(bottom=52), limits, (0, max(curve.density.max() for curve in curves)))
    Plot(canvas, box, limits, (0, 1)).x_axis(ticks(limits, most=4), caption, grid=True)
    first_is_left = curves[0].estimate <= curves[1].estimate
    for place, (curve, colour) in enumerate(zip(curves, _COLOURS, strict=True)):
        plot.band(curve.values, 0, curve.density, colour)
        plot.line(curve.values, curve.density, colour)
        _interval(plot, curve, box.bottom - 36 + 22 * place, colour)
        _figure(canvas, box, f"{curve.estimate:.2f}", colour, on_left=first_is_left != place)


def _gap(canvas: Canvas, box: Box, gap: Curve, shares: tuple[str, str], caption: str) -> None:
    reach = max(-gap.values[0], gap.values[-1], 0.02) * 1.04
    limits = (-reach, reach)
    plot = Plot(canvas, box.inset(bottom=52), limits, (0, gap.density.max()))
    marks = ticks(limits, lambda value: f"{abs(value):g}" if value else "level", most=4)
    Plot(canvas, box, limits, (0, 1)).x_axis(marks, caption, grid=True)
    for place, (side, colour) in enumerate(zip((np.minimum, np.maximum), _COLOURS, strict=True)):
        values = side(gap.values, 0)
        plot.band(values, 0, np.interp(values, gap.values, gap.density), colour, 0.75)
        _figure(canvas, box, shares[place], colour, on_left=not place)
    plot.line(gap.values, gap.density, theme.TEXT, 3)
    canvas.line([box.centre[0]] * 2, [box.top - 10, box.bottom], theme.MUTED, 3, dashed=True)
    _interval(plot, gap, box.bottom - 26, theme.TEXT)


def _interval(plot: Plot, curve: Curve, y: float, colour: str) -> None:
    plot.canvas.rects(plot.x(curve.low), y - 4, plot.x(curve.high), y + 4, colour)
    plot.canvas.dots(plot.x(curve.estimate), y, colour, 10)


def _figure(canvas: Canvas, box: Box, text: str, colour: str, on_left: bool) -> None:
    x = box.left + box.width * (0.24 if on_left else 0.76)
    canvas.text(x, box.top - 40, text, theme.BODY + 4, colour, align="centre", bold=True)
