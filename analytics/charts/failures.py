"""A solver's counts of unsolved clues against the law fitted to them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from analytics.charts import theme
from analytics.charts.canvas import Canvas
from analytics.charts.plot import Plot

_WIDEST_BIN = 10


def draw(
    title: str,
    subtitle: str,
    edges: np.ndarray,
    bars: np.ndarray,
    labels: Sequence[str],
    interval: np.ndarray,
    law: np.ndarray | None = None,
) -> bytes:
    """Shares of bins that start at `edges`. `interval` has the lows and highs of the `law`, or else of the bars."""
    footer = "Bars are real crosswords. Dots are the fitted curve, with its likely range."
    canvas = Canvas(title, "White lines are the likely range." if law is None else footer, subtitle, height=450)
    bins, tops = np.arange(len(edges)), np.maximum(bars, interval[1])
    plot = Plot(canvas, canvas.body.inset(top=44, bottom=90), (-0.5, len(edges) - 0.5), (0, tops.max()))
    plot.x_axis(zip(bins, bin_names(edges), strict=True), "Clues unsolved")
    plot.bars(bins, bars, theme.BLUE, alpha=1 if law is None else 0.55)
    plot.whiskers(bins, interval[0], interval[1], theme.TEXT if law is None else theme.ORANGE)
    if law is not None:
        plot.line(bins, law, theme.ORANGE, 3)
        plot.dots(bins, law, theme.ORANGE, 11)
    for x, y, label in zip(plot.x(bins), plot.y(tops), labels, strict=True):
        canvas.text(x, y - 28, label, theme.SMALL, theme.BLUE, align="centre", bold=True)
    return canvas.png()


def bins_to(reach: int) -> np.ndarray:
    """Bins for counts up to `reach`: one each while they fit, then of equal width, with clean solves always apart."""
    if reach <= 10:
        return np.arange(max(reach, 4) + 1)
    width = min(-(-reach // 7), _WIDEST_BIN)
    return np.append(0, np.arange(1, reach + width, width)[:8])


def bin_names(edges: np.ndarray) -> list[str]:
    closed = [str(low) if high == low + 1 else f"{low}–{high - 1}" for low, high in pairwise(edges.tolist())]
    return [*closed, f"{edges[-1]}+"]
