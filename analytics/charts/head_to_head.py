"""Two players in any game: their real record, then a first week's scores or else the curves of who is better."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from analytics.charts import lettering, theme
from analytics.charts.canvas import Box, Canvas
from analytics.charts.plot import Plot, score_ticks
from analytics.players.head_to_head import HeadToHead, Record
from analytics.players.interface import Curve
from analytics.scales import Scale

_COLOURS = (theme.BLUE, theme.ORANGE)
_RECORD = 150
_ROW = 72


@dataclass(frozen=True)
class Meeting:
    """A puzzle that one or both played."""

    heading: str
    scores: tuple[str, str]
    winner: int | None


@dataclass(frozen=True)
class Levels:
    found: HeadToHead
    scale: Scale
    mark: Callable[[float], str]
    estimates: tuple[str, str]
    chances: tuple[str, str]
    """That each is the better."""


def draw(title: str, subtitle: str, names: tuple[str, str], record: Record, shown: Sequence[Meeting] | Levels) -> bytes:
    if isinstance(shown, Levels):
        top = _RECORD if record.shared else 56
        footer = "The higher a curve, the likelier that value. Bars are the likely range."
        canvas = Canvas(title, footer, subtitle, height=top + 440)
        left, right = canvas.body.inset(10, top + 130, 10, 46).split(gap=70)
        _players(canvas, left, shown)
        _gap(canvas, right, shown)
    else:
        top = _RECORD if record.shared > 2 else 0
        canvas = Canvas(title, "", subtitle, height=_RECORD + 52 + 2 * _ROW if top else 52 + 3 * _ROW)
        _meetings(canvas, canvas.body.inset(top=top), names, shown)
    if top:
        _record(canvas, canvas.body, names, record)
    return canvas.png()


def _record(canvas: Canvas, box: Box, names: tuple[str, str], record: Record) -> None:
    room = box.width / 2 - 110
    canvas.text(box.left, box.top + 18, names[0], colour=_COLOURS[0], bold=True, room=room)
    canvas.text(box.right, box.top + 18, names[1], colour=_COLOURS[1], align="right", bold=True, room=room)
    counts = np.array([record.won, record.drawn, record.lost])
    if not record.shared:
        return
    if record.drawn:
        canvas.text(box.centre[0], box.top + 18, f"{record.drawn:,} drawn", theme.SMALL, theme.MUTED, align="centre")
    least = np.array([lettering.width(f"{wins:,}", theme.TITLE, True) + 40 for wins in counts.tolist()]) * [1, 0, 1]
    shares = np.maximum(counts / record.shared * box.width, least)
    edges = box.left + np.append(0, shares.cumsum()) / shares.sum() * box.width
    for place, colour in enumerate((_COLOURS[0], theme.GRID, _COLOURS[1])):
        canvas.rects(
            edges[place], box.top + 48, edges[place + 1], box.top + 124, colour if counts[place] else theme.PANEL
        )
    inks = [theme.BACKGROUND if wins else theme.MUTED for wins in counts]
    canvas.text(box.left + 18, box.top + 86, f"{record.won:,}", theme.TITLE, inks[0], bold=True)
    canvas.text(box.right - 18, box.top + 86, f"{record.lost:,}", theme.TITLE, inks[2], align="right", bold=True)


def _meetings(canvas: Canvas, box: Box, names: tuple[str, str], meetings: Sequence[Meeting]) -> None:
    widest = max(lettering.width(name, theme.BODY, True) for name in names)
    room, row = min(widest, max(box.width - 150 * len(meetings), 210)), (box.height - 52) / 2
    cells = box.inset(left=room + 20).columns(len(meetings), 8)
    sizes = [size for size in (theme.HUGE, theme.BODY, theme.SMALL) if size < 0.7 * row]
    size = lettering.size_to_fit([text for one in meetings for text in one.scores], cells[0].width - 8, sizes, True)
    for side, (name, colour) in enumerate(zip(names, _COLOURS, strict=True)):
        y = box.top + 52 + row * (side + 0.5)
        canvas.text(box.left, y, name, colour=colour, bold=True, room=room)
        for meeting, cell in zip(meetings, cells, strict=True):
            won, text = meeting.winner == side, meeting.scores[side]
            canvas.rects(cell.left, y - row / 2 + 4, cell.right, y + row / 2 - 4, colour if won else theme.PANEL)
            ink = theme.BACKGROUND if won else theme.TEXT
            canvas.text(cell.centre[0], y, text, size, ink, align="centre", bold=True, room=cell.width)
    for meeting, cell in zip(meetings, cells, strict=True):
        canvas.text(
            cell.centre[0], box.top + 24, meeting.heading, theme.SMALL, theme.MUTED, align="centre", room=cell.width
        )


def _players(canvas: Canvas, box: Box, levels: Levels) -> None:
    """Each curve is scaled to its own peak, since a sure player's spike would flatten the other's."""
    curves = levels.found.one, levels.found.other
    low, high = min(_reach(curve)[0] for curve in curves), max(_reach(curve)[1] for curve in curves)
    limits = (low - 0.01, high + 0.01)
    plot = Plot(canvas, box.inset(bottom=52), limits, (0, 1))
    marks = [mark for mark in score_ticks(limits, levels.scale, levels.mark, 4) if mark[0] >= levels.scale.lowest]
    Plot(canvas, box, limits, (0, 1)).x_axis(marks, grid=True)
    canvas.text(box.centre[0], box.top - 100, "Estimated level", theme.SMALL, align="centre", bold=True)
    first_is_left = curves[0].estimate <= curves[1].estimate
    for place, (curve, colour) in enumerate(zip(curves, _COLOURS, strict=True)):
        inside = (curve.values >= limits[0]) & (curve.values <= limits[1])
        values, heights = curve.values[inside], curve.density[inside] / curve.density.max()
        plot.band(values, 0, heights, colour)
        plot.line(values, heights, colour)
        _interval(plot, curve, box.bottom - 36 + 22 * place, colour)
        _figure(canvas, box, levels.estimates[place], colour, on_left=first_is_left != place)


def _reach(curve: Curve) -> tuple[float, float]:
    """A long thin tail is left out."""
    margin = (curve.high - curve.low) * 0.3
    return max(curve.values[0], curve.low - margin), min(curve.values[-1], curve.high + margin)


def _gap(canvas: Canvas, box: Box, levels: Levels) -> None:
    """The first player's side is on the left, whichever way the game counts."""
    gap, way = levels.found.gap, -1 if levels.scale.higher_is_better else 1
    reach = max(*np.abs(_reach(gap)), 0.02) * 1.04
    limits = (-way * reach, way * reach)
    plot = Plot(canvas, box.inset(bottom=52), limits, (0, gap.density.max()))
    marks = score_ticks(limits, levels.scale, lambda value: levels.mark(abs(value)) if value else "level", 4)
    Plot(canvas, box, limits, (0, 1)).x_axis(marks, grid=True)
    canvas.text(box.centre[0], box.top - 100, "Who is better, by how much", theme.SMALL, align="centre", bold=True)
    for place, (side, colour) in enumerate(zip((np.minimum, np.maximum)[::way], _COLOURS, strict=True)):
        values = side(gap.values, 0)
        plot.band(values, 0, np.interp(values, gap.values, gap.density), colour, 0.75)
        _figure(canvas, box, levels.chances[place], colour, on_left=not place)
    plot.line(gap.values, gap.density, theme.TEXT, 3)
    canvas.line([box.centre[0]] * 2, [box.top - 10, box.bottom], theme.MUTED, 3, dashed=True)
    _interval(plot, gap, box.bottom - 26, theme.TEXT)


def _interval(plot: Plot, curve: Curve, y: float, colour: str) -> None:
    plot.canvas.rects(plot.x(curve.low), y - 4, plot.x(curve.high), y + 4, colour)
    plot.canvas.dots(plot.x(curve.estimate), y, colour, 10)


def _figure(canvas: Canvas, box: Box, text: str, colour: str, on_left: bool) -> None:
    x = box.left + box.width * (0.24 if on_left else 0.76)
    canvas.text(x, box.top - 44, text, theme.BODY + 4, colour, align="centre", bold=True)
