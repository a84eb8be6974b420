"""One day: a podium on which each player's grid stands, and panels beside and below it."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.charts import lettering, theme
from analytics.charts import panels as charts
from analytics.charts.canvas import Box, Canvas
from analytics.charts.panels import GAP, Panel

ROW = 6
"""The most players who stand side by side."""
_STEPS = (156, 124, 98, 60)
_NAME = 50
_MOST_GRID_ROWS = 9


@dataclass(frozen=True)
class Stand:
    name: str
    score: str
    mark: str
    """The score without its unit, for when anyone's is too wide."""
    place: str
    """`2nd`. Empty for a failure, or a player with no rival."""
    step: int
    """0 for the best score, 1 for the next, and so on."""
    won: bool
    grid: Sequence[Sequence[str]]
    """Rows of `theme.TILES` names. Empty where only the score is known."""


def draw(title: str, subtitle: str, footer: str, stands: Sequence[Stand], panels: Sequence[Panel]) -> bytes:
    """`stands` is best first, and fills one row or two."""
    front = len(stands) if len(stands) <= ROW else len(stands) // 2
    # The best stand in the middle, and the last at the right, where the eye does not begin.
    rows = [
        [*stands[front - 2 :: -2][: front // 2], *stands[(front + 1) % 2 : front : 2]],
        *filter(None, [stands[front:]]),
    ]
    narrow = [panel for panel in panels if not panel.wide and len(stands) <= 3]
    width = (theme.WIDTH - 2 * theme.MARGIN) * (0.5 + 0.04 * (len(stands) == 3) if narrow else 1)
    across = max([1, *(len(row) for stand in stands for row in stand.grid)])
    down = min(max(len(stand.grid) for stand in stands), _MOST_GRID_ROWS)
    tile = int(min((width / max(map(len, rows)) - 30) / across, 250 / max(down, 1), 44 if len(stands) <= 3 else 36))
    heights = [max(_height(stand, tile, bool(at)) for stand in row) for at, row in enumerate(rows)]
    beside = narrow[: 2 if sum(panel.height for panel in narrow[:2]) < heights[0] + 90 else 1]
    below = [panel for panel in panels if panel not in beside]
    heights[0] = max(heights[0], sum(panel.height + GAP for panel in beside) - GAP)
    canvas = Canvas(title, footer, subtitle, height=sum(heights) + GAP * (len(rows) - 1) + charts.height(below))
    body, top = canvas.body, canvas.body.top
    if beside:
        charts.stack(canvas, Box(body.left + width + GAP / 2, top, body.right, top + heights[0]), beside)
    span = width + (-GAP / 2 if beside else 0) + 8
    worded = all(lettering.width(one.score, theme.BODY, True) <= span / max(map(len, rows)) - 24 for one in stands)
    for at, (row, height) in enumerate(zip(rows, heights, strict=True)):
        column = span / len(row)
        for place, stand in enumerate(row):
            left, floor = body.left + place * column, top + height
            box = Box(left, floor - _step(stand, bool(at)), left + column - 8, floor)
            _pedestal(canvas, box, stand, stand.score if worded else stand.mark)
            x, head = box.centre[0], floor - _height(stand, tile, bool(at))
            ink = theme.ORANGE if stand.won else theme.TEXT
            size = theme.BODY if column > 240 else theme.SMALL
            canvas.text(x, head + 22, stand.name, size, ink, align="centre", room=box.width)
            canvas.tiles(x - tile * across / 2, head + _NAME, tile, stand.grid[-_MOST_GRID_ROWS:])
        top += height + GAP
    charts.place(canvas, top - GAP, below)
    return canvas.png()


def _step(stand: Stand, behind: bool) -> int:
    return _STEPS[-1 if behind else min(stand.step, len(_STEPS) - 1)]


def _height(stand: Stand, tile: int, behind: bool) -> int:
    return _NAME + (min(len(stand.grid), _MOST_GRID_ROWS) * tile + 8) * bool(stand.grid) + _step(stand, behind)


def _pedestal(canvas: Canvas, box: Box, stand: Stand, score: str) -> None:
    tall = box.height > _STEPS[-1]
    canvas.rect(box, theme.ORANGE if stand.won else theme.GRID if tall else theme.PANEL)
    (x, y), ink = box.centre, theme.BACKGROUND if stand.won else theme.TEXT
    sizes = [theme.TITLE] * (box.height == _STEPS[0]) + [theme.BODY, theme.SMALL]
    size = lettering.size_to_fit([score], box.width - 16, sizes, bold=True)
    placed = tall and bool(stand.place)
    canvas.text(x, y - 0.55 * size * placed, score, size, ink, align="centre", bold=True, room=box.width - 8)
    if placed:
        canvas.text(x, y + 0.6 * size + 2, stand.place, theme.SMALL, ink if stand.won else theme.MUTED, align="centre")
