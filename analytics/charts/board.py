"""A table of players: rank, movement, name and figures, with the days' scores, a bar or an interval between them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from analytics.charts import lettering, theme
from analytics.charts.canvas import Box, Canvas
from analytics.charts.plot import Plot, Ticks, ticks

_HEADER = 46
_BREAK = 22
_GAP = 26
_LEAST_NAME, _MOST_NAME = 190, 330
_LEAST_BAR = 150

Axis = Callable[[tuple[float, float]], Ticks]


@dataclass(frozen=True)
class Day:
    text: str = ""
    """Empty where the player did not play."""
    won: bool = False


@dataclass(frozen=True)
class Row:
    rank: int
    """0 for none."""
    name: str
    cells: tuple[str, ...]
    """The text under each heading. The first is what the table is ranked by."""
    value: float | None = None
    """Drawn as a dot within `interval`, or else as a bar."""
    interval: tuple[float, float] | None = None
    days: tuple[Day, ...] = ()
    climb: int = 0
    caller: bool = False
    apart: bool = False
    """Whether the row comes from another page."""


def draw(
    title: str,
    subtitle: str,
    footer: str,
    headings: Sequence[str],
    rows: Sequence[Row],
    days: Sequence[str] = (),
    axis: Axis = ticks,
) -> bytes:
    """`days` heads the rows' days, of which the latest that fit are shown. `axis` marks the intervals' scale."""
    step = 76 if len(rows) <= 4 else 60
    intervals = any(row.interval and row.rank for row in rows)
    table = _HEADER + step * len(rows) + _BREAK * sum(row.apart for row in rows)
    canvas = Canvas(title, footer, subtitle, height=table + 50 * intervals)
    body = canvas.body
    middles, top = [], body.top + _HEADER
    for row in rows:
        top += _BREAK * row.apart
        middles.append(top + step / 2)
        if row.caller:
            canvas.rect(Box(body.left - 16, top + 1, body.right + 16, top + step - 1), theme.PANEL)
            canvas.rect(Box(body.left - 22, top + 1, body.left - 14, top + step - 1), theme.BLUE)
        if row.apart:
            canvas.line([body.left, body.right], [top - _BREAK / 2] * 2, theme.GRID, 2, dashed=True)
        top += step

    rank_right = body.left + max(lettering.width(_rank(row), theme.BODY, True) for row in rows)
    left = rank_right + 18 + max(_climb_width(row.climb) for row in rows)
    widest = min(max(lettering.width(row.name, theme.BODY) for row in rows), _MOST_NAME)
    barred = any(row.value is not None and not row.interval for row in rows)
    drawn = bool(days) or intervals or barred
    right = _columns(canvas, headings, rows, middles, None if drawn else left + widest + _GAP)
    texts = {*days, *(day.text for row in rows for day in row.days)}
    cell: float = max([58, *(lettering.width(text, theme.SMALL) + 20 for text in texts)])
    wanted = cell * min(len(days), 7) or 300 * drawn
    name_room = min(widest, max(right - left - _GAP - wanted, _LEAST_NAME))
    area = Box(left + name_room + _GAP, body.top + _HEADER, right, body.top + table)
    for row, y in zip(rows, middles, strict=True):
        canvas.text(rank_right, y, _rank(row), colour=_ink(row), align="right", bold=True)
        _climb(canvas, rank_right + 14, y, row.climb)
        canvas.text(left, y, row.name, colour=_ink(row), room=name_room)

    if shown := min(len(days), int(area.width // cell)):
        bars = area.width - shown * cell >= _LEAST_BAR + _GAP and barred
        cell = max(cell, min((area.width - bars * (_LEAST_BAR + _GAP)) / shown, 100)) if bars else area.width / shown
        _days(canvas, area.left, cell, step, days[-shown:], rows, middles)
        area = area.inset(left=shown * cell + _GAP)
    if intervals:
        _intervals(canvas, area.inset(right=10), rows, middles, axis)
    elif barred and area.width >= _LEAST_BAR - 1:
        _bars(canvas, area, rows, middles)
    return canvas.png()


def _columns(
    canvas: Canvas, headings: Sequence[str], rows: Sequence[Row], middles: Sequence[float], spread_to: float | None
) -> float:
    """Writes the figures from the right, close together or spread out, and returns where they leave off."""
    widths = [
        max(
            lettering.width(heading, theme.SMALL), *(lettering.width(row.cells[at], theme.BODY, not at) for row in rows)
        )
        for at, heading in enumerate(headings)
    ]
    right = canvas.body.right
    gap = _GAP if spread_to is None else max((right - spread_to - sum(widths)) / len(widths), _GAP)
    for at in reversed(range(len(headings))):
        canvas.text(right, canvas.body.top + 18, headings[at], theme.SMALL, theme.MUTED, align="right")
        for row, y in zip(rows, middles, strict=True):
            canvas.text(right, y, row.cells[at], colour=theme.MUTED if at else _ink(row), align="right", bold=not at)
        right -= widths[at] + gap
    return right + gap - _GAP if spread_to is None else spread_to


def _days(
    canvas: Canvas,
    left: float,
    cell: float,
    step: int,
    headings: Sequence[str],
    rows: Sequence[Row],
    middles: Sequence[float],
) -> None:
    tiles: dict[str, list[tuple[float, float]]] = {theme.GRID: [], theme.ORANGE: [], theme.MUTED: []}
    for at, heading in enumerate(headings):
        x = left + (at + 0.5) * cell
        canvas.text(x, canvas.body.top + 18, heading, theme.SMALL, theme.MUTED, align="centre")
        for row, y in zip(rows, middles, strict=True):
            day = row.days[at - len(headings)]
            tiles[theme.ORANGE if day.won else theme.GRID if day.text else theme.MUTED].append((x, y))
            canvas.text(x, y, day.text, theme.SMALL, theme.BACKGROUND if day.won else theme.TEXT, align="centre")
    for colour, centres in tiles.items():
        wide, tall = (3, 3) if colour == theme.MUTED else (cell / 2 - 3, step / 2 - 6)
        xs, ys = np.reshape(centres, (-1, 2)).T
        canvas.rects(xs - wide, ys - tall, xs + wide, ys + tall, colour)


def _intervals(canvas: Canvas, area: Box, rows: Sequence[Row], middles: Sequence[float], axis: Axis) -> None:
    """Those without a rank have too few games for an estimate, and get none."""
    ends = [end for row in rows if row.rank for end in row.interval or ()]
    margin = max((max(ends) - min(ends)) * 0.04, 0.02)
    plot = Plot(canvas, area, (min(ends) - margin, max(ends) + margin), (0, 1))
    plot.x_axis(axis(plot.x_limits), grid=True)
    for row, y in zip(rows, middles, strict=True):
        if row.interval and row.rank:
            canvas.rects(plot.x(row.interval[0]), y - 7, plot.x(row.interval[1]), y + 7, _colour(row), 0.5)
            canvas.dots(plot.x(row.value or 0), y, _colour(row), 12)


def _bars(canvas: Canvas, area: Box, rows: Sequence[Row], middles: Sequence[float]) -> None:
    values = [0, *(row.value or 0 for row in rows)]
    plot = Plot(canvas, area.inset(left=2), (min(values), max(values)), (0, 1))
    for row, y in zip(rows, middles, strict=True):
        if row.value is not None:
            start, end = sorted(plot.x([0, row.value]))
            canvas.rects(start - 2, y - 15, end + 2, y + 15, _colour(row))


def _colour(row: Row) -> str:
    return {0: theme.MUTED, 1: theme.ORANGE}.get(row.rank, theme.BLUE)


def _ink(row: Row) -> str:
    return theme.ORANGE if row.rank == 1 else theme.TEXT


def _rank(row: Row) -> str:
    return str(row.rank or "–")


def _climb_width(climb: int) -> float:
    return 36 + lettering.width(str(abs(climb)), theme.SMALL) if climb else 0


def _climb(canvas: Canvas, x: float, y: float, climb: int) -> None:
    if climb:
        colour, tip = (theme.GREEN, -9) if climb > 0 else (theme.MUTED, 9)
        canvas.polygon([x, x + 20, x + 10], [y - tip, y - tip, y + tip], colour)
        canvas.text(x + 23, y, str(abs(climb)), theme.SMALL, colour)
