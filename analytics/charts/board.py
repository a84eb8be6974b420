"""A leaderboard for any game: ranks, movement, names, and each value as a bar or as a dot with its interval."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.charts import lettering, theme
from analytics.charts.canvas import Box, Canvas
from analytics.charts.plot import Plot, ticks

_ROW = 58
_HEADER = 46
_BREAK = 22
_GAP = 28


@dataclass(frozen=True)
class Row:
    rank: int
    """0 for someone with too few games."""
    name: str
    value: float
    cells: tuple[str, ...]
    """The text under each heading. The first is the value."""
    interval: tuple[float, float] | None = None
    climb: int | None = None
    caller: bool = False
    apart: bool = False
    """Whether the row comes from another page."""


def draw(title: str, subtitle: str, footer: str, headings: Sequence[str], rows: Sequence[Row]) -> bytes:
    ranges = [row.interval for row in rows if row.interval]
    table = _HEADER + _ROW * len(rows) + _BREAK * sum(row.apart for row in rows)
    canvas = Canvas(title, footer, subtitle, height=table + (50 if ranges else 6))
    body = canvas.body

    right, columns = body.right - 12, []
    for column, heading in reversed(list(enumerate(headings))):
        columns.append(right)
        head = canvas.text(right, body.top + 16, heading, theme.SMALL, theme.MUTED, align="right")
        right -= max(head.width, *(lettering.width(row.cells[column], theme.BODY, not column) for row in rows)) + _GAP
    rank_right = body.left + 12 + max(lettering.width(_rank(row), theme.BODY, True) for row in rows)
    name_left = rank_right + 18 + max(_climb_width(row.climb) for row in rows)
    widest = max(lettering.width(row.name, theme.BODY) for row in rows)
    name_room = min(widest, max(right - name_left - 290, 200))
    area = Box(name_left + name_room + _GAP, body.top + _HEADER, right - 8, body.top + table)
    if ranges:
        low, high = min(low for low, _ in ranges), max(high for _, high in ranges)
        margin = max((high - low) * 0.04, 0.02)
        limits = (low - margin, high + margin)
    else:
        limits = (0, max(1, *(row.value for row in rows)))
    plot = Plot(canvas, area, limits, (0, 1))

    middles, top = [], area.top
    for row in rows:
        top += _BREAK * row.apart
        middles.append(top + _ROW / 2)
        if row.caller:
            canvas.rect(Box(body.left, top + 3, body.right, top + _ROW - 3), theme.PANEL)
        if row.apart:
            canvas.line([body.left, body.right], [top - _BREAK / 2] * 2, theme.GRID, 2, dashed=True)
        top += _ROW
    if ranges:
        plot.x_axis(ticks(limits, most=4), grid=True)

    for row, y in zip(rows, middles, strict=True):
        colour = {0: theme.MUTED, 1: theme.ORANGE}.get(row.rank, theme.BLUE)
        ink = theme.TEXT if row.rank > 1 else colour
        canvas.text(rank_right, y, _rank(row), colour=ink, align="right", bold=True)
        _climb(canvas, rank_right + 16, y, row.climb)
        canvas.text(name_left, y, row.name, colour=ink, room=name_room)
        for column, (x, cell) in enumerate(zip(reversed(columns), row.cells, strict=True)):
            canvas.text(x, y, cell, colour=theme.MUTED if column else ink, align="right", bold=not column)
        if row.interval:
            canvas.rects(plot.x(row.interval[0]), y - 7, plot.x(row.interval[1]), y + 7, colour, 0.5)
            canvas.dots(plot.x(row.value), y, colour, 12)
        else:
            canvas.rects(area.left - 3, y - 15, plot.x(row.value), y + 15, colour)
    return canvas.png()


def _rank(row: Row) -> str:
    return str(row.rank or "–")


def _climb_width(climb: int | None) -> float:
    return 42 + lettering.width(str(abs(climb)), theme.SMALL) if climb else 0


def _climb(canvas: Canvas, x: float, y: float, climb: int | None) -> None:
    if climb:
        colour, tip = (theme.GREEN, -10) if climb > 0 else (theme.RED, 10)
        canvas.polygon([x, x + 22, x + 11], [y - tip, y - tip, y + tip], colour)
        canvas.text(x + 26, y, str(abs(climb)), theme.SMALL, colour)
