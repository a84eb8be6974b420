"""A solver's counts of unsolved clues against the laws fitted to them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from analytics.charts import theme
from analytics.charts.canvas import Canvas
from analytics.charts.plot import Plot, ticks

_COLOURS = (theme.ORANGE, theme.PINK, theme.TEXT)
_WIDEST_BIN = 10


def draw(
    title: str,
    subtitle: str,
    footer: str,
    edges: np.ndarray,
    bars: tuple[str, np.ndarray],
    laws: Sequence[tuple[str, np.ndarray]],
    interval: np.ndarray,
) -> bytes:
    """Shares of bins that start at `edges`. `interval` has the lows and highs of the first law, or else the bars."""
    canvas = Canvas(title, footer, subtitle, height=490)
    body, bins = canvas.body, np.arange(len(edges))
    peak = max(bars[1].max(), interval.max(), *(shares.max() for _, shares in laws))
    plot = Plot(canvas, body.inset(left=100, top=62, bottom=90), (-0.6, len(edges) - 0.4), (0, peak * 1.12))
    plot.y_axis(ticks((0, min(plot.y_limits[1], 0.99)), "{:.0%}".format, most=4))
    plot.x_axis(zip(bins, bin_names(edges), strict=True), "Clues unsolved")
    plot.bars(bins, bars[1], theme.BLUE, alpha=0.5)
    for (_, shares), colour in reversed(list(zip(laws[1:], _COLOURS[1:], strict=False))):
        plot.line(bins, shares, colour, 5, dashed=True)
    plot.whiskers(bins, interval[0], interval[1], _COLOURS[0] if laws else theme.TEXT)
    if laws:
        plot.dots(bins, laws[0][1], theme.BACKGROUND, 15)
        plot.dots(bins, laws[0][1], _COLOURS[0], 12)
    else:
        for x, y, share in zip(plot.x(bins), plot.y(interval[1]), bars[1], strict=True):
            canvas.text(x, y - 24, f"{min(share, 0.99):.0%}" if share >= 0.005 else "<1%", theme.SMALL, align="centre")
    keys = [(name, colour) for (name, _), colour in zip(laws, _COLOURS, strict=False)]
    canvas.legend(body.left, body.top + 16, [(bars[0], theme.BLUE), *keys])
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
