"""A champion's picture: a cup, confetti, the name in large letters, and panels on how it was won."""

from collections.abc import Sequence

import numpy as np

from analytics.charts import lettering, theme
from analytics.charts import panels as charts
from analytics.charts.canvas import Box, Canvas
from analytics.charts.panels import Panel

_STAGE = 400
_CONFETTI = (theme.BLUE, theme.PINK, theme.GREEN, theme.YELLOW, theme.ORANGE)
_NAME_SIZES = (110, 84, theme.HUGE, theme.TITLE)


def draw(honour: str, names: Sequence[str], feat: str, panels: Sequence[Panel], seed: int) -> bytes:
    """`names` is at most three lines. `seed` scatters the confetti, so that no two titles look the same."""
    canvas = Canvas("", height=_STAGE + charts.height(panels))
    body = canvas.body
    words = Box(body.left + 390, body.top, body.right, body.top + _STAGE - 20)
    fitting = (size for size in _NAME_SIZES if all(lettering.width(one, size, True) <= words.width for one in names))
    size = next((size for size in fitting if size * len(names) <= 200), theme.TITLE)
    honours = lettering.wrap(honour, words.width, theme.BODY)
    lines = [(one, theme.BODY, theme.TEXT) for one in honours] + [(name, size, theme.ORANGE) for name in names]
    lines += [(one, theme.BODY, theme.TEXT) for one in lettering.wrap(feat, words.width, theme.BODY)]
    y = words.centre[1] - sum(size * 1.3 for _, size, _ in lines) / 2
    for text, size, colour in lines:
        bold = colour == theme.ORANGE
        canvas.text(words.centre[0], y + size * 0.6, text, size, colour, align="centre", bold=bold, room=words.width)
        y += size * 1.3
    _confetti(canvas, Box(14, 14, theme.WIDTH - 14, body.top + _STAGE), seed)
    _cup(canvas, body.left + 200, body.top + 26)
    charts.place(canvas, body.top + _STAGE, panels)
    return canvas.png()


def _confetti(canvas: Canvas, box: Box, seed: int) -> None:
    """Clear of the words."""
    rng = np.random.default_rng(seed)
    xs, ys, turns = rng.uniform((box.left, box.top, 0), (box.right, box.bottom, np.pi), (70, 3)).T
    clear = np.ones(len(xs), bool)
    for _, words, *_ in canvas.labels:
        clear &= (xs < words.left - 24) | (xs > words.right + 24) | (ys < words.top - 24) | (ys > words.bottom + 24)
    pieces = (xs + 1j * ys)[clear, None] + np.exp(1j * turns[clear, None]) * [-11 - 5j, 11 - 5j, 11 + 5j, -11 + 5j]
    for at, piece in enumerate(pieces):
        canvas.polygon(piece.real, piece.imag, _CONFETTI[at % len(_CONFETTI)])


def _cup(canvas: Canvas, x: float, top: float) -> None:
    canvas.dots(x, top + 165, theme.PANEL, 190)
    half_turn = np.linspace(0, np.pi, 40)
    for side in (-1, 1):
        handle = (
            x + side * (66 + 76 * np.sin(half_turn) + 26 * np.cos(half_turn / 2)),
            top + 98 - 56 * np.cos(half_turn),
        )
        canvas.line(*handle, theme.ORANGE, 16)
    canvas.polygon(x + 102 * np.cos(half_turn), top + 30 + 180 * np.sin(half_turn), theme.ORANGE)
    canvas.polygon(
        x + np.array([-14, 14, 22, 56, -56, -22]), top + np.array([200, 200, 250, 272, 272, 250]), theme.ORANGE
    )
    canvas.rect(Box(x - 112, top + 16, x + 112, top + 34), theme.YELLOW)
    canvas.rect(Box(x - 80, top + 272, x + 80, top + 310), theme.GRID)
    canvas.rect(Box(x - 40, top + 284, x + 40, top + 298), theme.YELLOW)
    points = np.tile([48, 20], 5) * np.exp(1j * (np.arange(10) * np.pi / 5 - np.pi / 2))
    canvas.polygon(x + points.real, top + 108 + points.imag, theme.TEXT)
