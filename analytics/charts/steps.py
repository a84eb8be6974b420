"""How the bot is used, in three steps."""

from collections.abc import Sequence

import numpy as np

from analytics.charts import theme
from analytics.charts.canvas import Box, Canvas

_EXAMPLE = (".Y..Y", "Y.G..", ".GGG.", "GGGGG")
_TILES = {".": "grey", "Y": "yellow", "G": "green"}


def draw(title: str, footer: str, captions: Sequence[str]) -> bytes:
    canvas = Canvas(title, footer, height=310)
    body = canvas.body
    boxes = [Box(left, body.top, left + 350, body.bottom) for left in np.linspace(body.left, body.right - 350, 3)]
    for number, (box, caption) in enumerate(zip(boxes, captions, strict=True), 1):
        canvas.rect(box, theme.PANEL)
        canvas.text(box.centre[0], box.bottom - 40, f"{number}. {caption}", align="centre", room=box.width - 16)
    (paste, tick, board), y = (box.centre[0] for box in boxes), body.top + 128
    canvas.tiles(paste - 120, y - 96, 48, [[_TILES[letter] for letter in row] for row in _EXAMPLE])
    canvas.dots(tick, y, theme.GREEN, 88)
    canvas.line(tick + np.array([-42, -12, 44]), y + np.array([2, 34, -32]), theme.TEXT, 18)
    for place, (shift, colour) in enumerate([(-55, theme.ORANGE), (0, theme.BLUE), (60, theme.BLUE)]):
        middle = y + 62 * (place - 1)
        canvas.rects(board + shift - 70, middle - 8, board + shift + 70, middle + 8, colour, 0.5)
        canvas.dots(board + shift, middle, colour, 16)
    return canvas.png()
