"""Players' grids side by side, as tiles."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analytics.charts import theme
from analytics.charts.canvas import Box, Canvas

MOST_CARDS = 12
_GAP = 18
_HEAD = 104


@dataclass(frozen=True)
class Card:
    name: str
    score: int
    hard: bool
    rows: Sequence[int]
    """Row patterns in base 3, first square least significant. Empty when only the score is known."""
    ahead: bool


def draw(title: str, subtitle: str, footer: str, cards: Sequence[Card]) -> bytes:
    columns = 3 if len(cards) in (1, 2, 3, 5, 6, 9) else 4
    width = (theme.WIDTH - 2 * theme.MARGIN + _GAP) / columns - _GAP
    tile = 52 if len(cards) <= 3 else 40 if len(cards) <= 8 else 34
    lines = [cards[start : start + columns] for start in range(0, len(cards), columns)]
    heights = [_HEAD + tile * min(6, max(card.score for card in line)) + 14 for line in lines]
    canvas = Canvas(title, footer, subtitle, height=sum(heights) + _GAP * (len(lines) - 1))
    top = canvas.body.top
    squares: list[tuple[float, float, int]] = []
    for line, height in zip(lines, heights, strict=True):
        for place, card in enumerate(line):
            left = canvas.body.left + place * (width + _GAP)
            box = Box(left, top, left + width, top + height)
            _frame(canvas, box, card)
            # Without a grid the rows are blank, but for the last of a solved game.
            rows = card.rows or [-1] * (card.score - 1) + [242] * (card.score < 7)
            for row, pattern in enumerate(rows):
                for square in range(5):
                    x, y = box.centre[0] + (square - 2.5) * tile, top + _HEAD + row * tile
                    squares.append((x, y, pattern // 3**square % 3 if pattern >= 0 else 3))
        top += height + _GAP
    xs, ys, kinds = np.array(squares).T
    for kind, colour in enumerate([*theme.TILES, theme.BACKGROUND]):
        left, upper = xs[kinds == kind], ys[kinds == kind]
        canvas.rects(left + 2, upper + 2, left + tile - 2, upper + tile - 2, colour)
    return canvas.png()


def _frame(canvas: Canvas, box: Box, card: Card) -> None:
    if card.ahead:
        canvas.rect(box, theme.ORANGE)
    canvas.rect(box.inset(4, 4, 4, 4) if card.ahead else box, theme.PANEL)
    x, colour = box.centre[0], theme.ORANGE if card.ahead else theme.TEXT
    canvas.text(x, box.top + 32, card.name, theme.SMALL, align="centre", room=box.width - 20)
    score = f"{theme.SCORES[card.score - 1]}/6{'*' * card.hard}"
    canvas.text(x, box.top + 76, score, theme.BODY, colour, align="centre", bold=True)
