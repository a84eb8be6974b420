"""A word's expected scores for up to three populations, and what a group really scored."""

from collections.abc import Sequence

import numpy as np

from analytics.charts import theme
from analytics.charts.canvas import Canvas
from analytics.charts.plot import Plot, ticks

_COLOURS = (theme.BLUE, theme.ORANGE, theme.PINK)
_SCORES = np.arange(1, 8)
_ENOUGH_FOR_SHARES = 8


def draw(
    title: str,
    subtitle: str,
    populations: Sequence[tuple[str, np.ndarray]],
    world_range: tuple[np.ndarray, np.ndarray],
    scored: np.ndarray | None = None,
) -> bytes:
    """The first population is the world's. `scored` counts the group's games by score."""
    footer = "A model of play fitted to NYT's players. Whiskers: where the world lands on 9 days in 10."
    canvas = Canvas(title, footer, subtitle, height=470 if scored is None else 510)
    body = canvas.body
    observed = scored / scored.sum() if scored is not None and scored.sum() >= _ENOUGH_FOR_SHARES else None
    peak = max(
        shares.max()
        for shares in [world_range[1], *(shares for _, shares in populations), observed]
        if shares is not None
    )
    area = body.inset(left=120, top=62, bottom=90 if scored is None else 125)
    plot = Plot(canvas, area, (0.5, 7.5), (0, peak * 1.14))
    plot.y_axis(ticks((0, min(plot.y_limits[1], 0.99)), "{:.0%}".format, most=4))
    plot.x_axis(zip(_SCORES, theme.SCORES, strict=True), "Guesses" if scored is None else "")
    width = 0.84 / len(populations)
    centres = _SCORES[:, None] - 0.42 + width * (np.arange(len(populations)) + 0.5)
    for place, (_, shares) in enumerate(populations):
        plot.bars(centres[:, place], shares, _COLOURS[place], width * 0.94)
    plot.whiskers(centres[:, 0], *world_range)
    legend = [(name, colour) for (name, _), colour in zip(populations, _COLOURS, strict=False)]
    if len(populations) == 1:
        for score, share, high in zip(_SCORES, populations[0][1], world_range[1], strict=True):
            text = f"{share:.0%}" if share >= 0.005 else "<1%"
            canvas.text(float(plot.x(score)), float(plot.y(high)) - 24, text, theme.SMALL, align="centre")
    if observed is not None:
        plot.dots(_SCORES, observed, theme.BACKGROUND, 17)
        plot.dots(_SCORES, observed, theme.GREEN, 13)
        legend.append(("Scored", theme.GREEN))
    canvas.legend(body.left, body.top + 16, legend)
    if scored is not None:
        y = area.bottom + 90
        canvas.text(body.left, y, "Scored", theme.SMALL, theme.GREEN, bold=True)
        for x, games in zip(plot.x(_SCORES), scored.tolist(), strict=True):
            canvas.rects(x - 56, y - 26, x + 56, y + 26, theme.GREEN if games else theme.PANEL)
            ink = theme.BACKGROUND if games else theme.MUTED
            canvas.text(x, y, str(games or "–"), colour=ink, align="centre", bold=True)
    return canvas.png()
