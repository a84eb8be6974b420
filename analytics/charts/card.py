"""A player's card in any game. A first week shows the games themselves; more show their spread and their course."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics.charts import lettering, theme
from analytics.charts.canvas import Box, Canvas
from analytics.charts.plot import Plot, date_ticks, score_ticks
from analytics.players.interface import Course
from analytics.players.scores import Spread
from analytics.scales import Scale

_WEEKS = 53
_GRADES = (theme.BLUE, theme.GREEN, theme.ORANGE, theme.TEXT)
_GAP = 12
_TILE = 120
_LINE = 50
_MOST_WIDE_LINES = 8


@dataclass(frozen=True)
class Played:
    """One game."""

    heading: str
    score: str
    note: str
    won: bool
    grid: Sequence[Sequence[str]] = ()
    """Rows of keys of `theme.TILES`."""


@dataclass(frozen=True)
class History:
    scale: Scale
    mark: Callable[[float], str]
    spread: Spread
    course: Course


@dataclass(frozen=True)
class Calendar:
    heading: str
    last: int
    days: np.ndarray
    """Both as `date.toordinal()`."""
    grades: np.ndarray
    """For each day, from 0 for the best third of scores to 2, and 3 for a failure."""
    legend: dict[int, str]


Section = tuple[float, Callable[[Canvas, Box], None]]
"""A height, and what draws in a box that tall."""


def draw(
    title: str,
    subtitle: str,
    figures: Sequence[tuple[str, str]],
    *,
    notes: Sequence[str] = (),
    history: History | None = None,
    latest: Sequence[Played] = (),
    calendar: Calendar | None = None,
    others: Sequence[tuple[str, str, str, str]] = (),
) -> bytes:
    """`figures` are (value, label). `others` are the player's other games: name, games played, average and best."""
    rows = min(max((len(one.grid) for one in latest), default=0), 8)
    strip = 150 + (34 if len(latest) > 4 else 46) * rows + 10 * bool(rows)
    sections: list[Section] = [(_TILE, lambda canvas, box: figure_tiles(canvas, box, figures, len(figures)))]
    beside = 0 < len(latest) <= (2 if rows else 1)
    if beside:
        tall = max(strip, 2 * _TILE + _GAP if len(latest) > 1 else 96 * len(figures))
        sections = [(tall, lambda canvas, box: _first_games(canvas, box, latest, figures))]
    if notes:
        sections.append((40 * len(notes) - 8, lambda canvas, box: _notes(canvas, box, notes)))
    if history:
        sections.append((350, lambda canvas, box: _history(canvas, box, history)))
    if latest and not beside:
        sections.append((strip, lambda canvas, box: _latest(canvas, box, latest)))
    if calendar:
        sections.append((232, lambda canvas, box: _calendar(canvas, box, calendar)))
    if others:
        lines = len(others) if len(others) <= _MOST_WIDE_LINES else (len(others) + 1) // 2
        sections.append((_LINE * (lines + 1), lambda canvas, box: _others(canvas, box, others, lines)))
    footer = "Dots are results, and the band is the likely level. Up is better." if history else ""
    canvas = Canvas(title, footer, subtitle, height=sum(height + 24 for height, _ in sections) - 24)
    top = canvas.body.top
    for height, section in sections:
        section(canvas, Box(canvas.body.left, top, canvas.body.right, top + height))
        top += height + 24
    return canvas.png()


def figure_tiles(canvas: Canvas, box: Box, figures: Sequence[tuple[str, str]], across: int) -> None:
    """Each (value, label) on a panel of its own."""
    lines = [figures[start : start + across] for start in range(0, len(figures), across)]
    room, sizes = (box.width + _GAP) / across - _GAP - 8, (theme.TITLE, theme.BODY, theme.SMALL)
    size = lettering.size_to_fit([value for value, _ in figures], room, sizes, bold=True)
    for line, band in zip(lines, box.rows(len(lines), _GAP), strict=True):
        for (value, label), tile in zip(line, band.columns(len(line), _GAP), strict=True):
            canvas.rect(tile, theme.PANEL)
            x, y = tile.centre
            canvas.text(x, y - 18, value, size, align="centre", bold=True, room=tile.width - 8)
            canvas.text(x, y + 32, label, theme.SMALL, theme.MUTED, align="centre", room=tile.width - 8)


def _first_games(canvas: Canvas, box: Box, latest: Sequence[Played], figures: Sequence[tuple[str, str]]) -> None:
    left, right = box.split(0.42 if len(latest) == 1 else 0.56, _GAP)
    _latest(canvas, left, latest)
    if len(latest) > 1:
        figure_tiles(canvas, right, figures, 2)
        return
    for (value, label), tile in zip(figures, right.rows(len(figures), _GAP), strict=True):
        canvas.rect(tile, theme.PANEL)
        canvas.text(tile.left + 210, tile.centre[1], value, theme.TITLE, align="right", bold=True, room=200)
        canvas.text(tile.left + 234, tile.centre[1], label, theme.BODY, theme.MUTED, room=tile.width - 240)


def _notes(canvas: Canvas, box: Box, notes: Sequence[str]) -> None:
    for place, note in enumerate(notes):
        canvas.text(box.left, box.top + 16 + 40 * place, note, theme.SMALL, room=box.width)


def _latest(canvas: Canvas, box: Box, latest: Sequence[Played]) -> None:
    cells, grids = box.columns(len(latest), _GAP), [one.grid for one in latest if one.grid]
    room = cells[0].width - 14
    sizes = (theme.HUGE, theme.TITLE) if len(latest) == 1 and not grids else (theme.TITLE, theme.BODY)
    size = lettering.size_to_fit([one.score for one in latest], room, (*sizes, theme.SMALL), bold=True)
    tallest, widest = max(map(len, grids), default=1), max((len(row) for grid in grids for row in grid), default=1)
    side = min((box.height - 160) // tallest, (room - 4) // widest, 56)
    for one, cell in zip(latest, cells, strict=True):
        if one.won:
            canvas.rect(cell, theme.ORANGE)
        canvas.rect(cell.inset(4, 4, 4, 4) if one.won else cell, theme.PANEL)
        x, ink = cell.centre[0], theme.ORANGE if one.won else theme.BLUE if len(latest) == 1 else theme.TEXT
        canvas.text(x, cell.top + 28, one.heading, theme.SMALL, theme.MUTED, align="centre", room=room)
        y = cell.top + 78 if one.grid else cell.centre[1]
        canvas.text(x, y, one.score, size, ink, align="centre", bold=True, room=room)
        canvas.text(
            x, cell.bottom - 27, one.note, theme.SMALL, ink if one.won else theme.MUTED, align="centre", room=room
        )
        canvas.tiles(x - side * widest / 2, cell.top + 112, side, one.grid)


def _history(canvas: Canvas, box: Box, history: History) -> None:
    box, right = box.split(gap=40)
    _course(canvas, right, history)
    spread, mark = history.spread, history.mark
    heading = canvas.text(box.left, box.top + 16, "Scores", theme.SMALL, bold=True)
    own, others = (counts / max(counts.sum(), 1) for counts in (spread.own, spread.others))
    places, bins = np.arange(len(own), dtype=float), len(spread.starts)
    plot = Plot(canvas, box.inset(top=84, bottom=46), (-0.5, len(own) - 0.5), (0, max(own.max(), others.max())))
    marks = [(place - 0.5 * (not spread.single), mark(start)) for place, start in enumerate(spread.starts.tolist())]
    if spread.single and spread.open_ended:
        marks[-1] = (bins - 1, f"{marks[-1][1]}+")
    plot.x_axis([*marks[not spread.single :], *[(bins, "X")] * (len(own) > bins)])
    if others.any():
        places -= 0.15
        canvas.legend(heading.right + 30, box.top + 16, [("the others", theme.GRID)], box.right - heading.right - 30)
        plot.bars(places + 0.41, others, theme.GRID, 0.3)
    plot.bars(places, own, theme.BLUE, 0.52 if others.any() else 0.7)
    counts = [str(count) if count < 1000 else f"{count / 1000:.1f}k" for count in spread.own.tolist()]
    for place in np.flatnonzero(own).tolist():
        x, y = float(plot.x(places[place])), float(plot.y(own[place]))
        canvas.text(x, y - 22, counts[place], theme.SMALL, theme.BLUE, align="centre")


def _course(canvas: Canvas, box: Box, history: History) -> None:
    canvas.text(box.left, box.top + 16, "Level over time", theme.SMALL, bold=True)
    scale, course, played = history.scale, history.course, ~np.isnan(history.course.played)
    days = course.days + np.array([-0.5, 0.5]) if len(played) == 1 else course.days
    reach = np.concatenate(
        [course.low, course.high, np.quantile(course.played[played], [0.04, 0.96], method="nearest")]
    )
    margin = max(np.ptp(reach) * 0.06, 0.1 * scale.step)
    limits = (max(reach.min(), scale.lowest) - margin, reach.max() + margin)
    marks = [mark for mark in score_ticks(limits, scale, history.mark) if scale.lowest <= mark[0]]
    left = max((lettering.width(text, theme.SMALL) for _, text in marks), default=0) + 14
    upright = limits if scale.higher_is_better else limits[::-1]
    plot = Plot(canvas, box.inset(left, 62, 10, 46), (days[0], days[-1]), upright)
    plot.y_axis(marks)
    plot.x_axis(date_ticks(int(np.ceil(days[0])), int(days[-1]), most=4))
    plot.band(days, course.low, course.high, theme.BLUE)
    plot.dots(course.days[played], course.played[played], theme.MUTED, 6)
    plot.line(days, np.broadcast_to(course.skill, days.shape), theme.BLUE, 6)


def _calendar(canvas: Canvas, box: Box, calendar: Calendar) -> None:
    heading = canvas.text(box.left, box.top + 16, calendar.heading, theme.SMALL, bold=True)
    canvas.legend(heading.right + 30, box.top + 16, [(text, _GRADES[grade]) for grade, text in calendar.legend.items()])
    first = calendar.last - date.fromordinal(calendar.last).weekday() - 7 * (_WEEKS - 1)
    cell, top = box.width // _WEEKS, box.top + 46
    grades = np.full(calendar.last - first + 1, -1)
    shown = (calendar.days >= first) & (calendar.days <= calendar.last)
    np.maximum.at(grades, calendar.days[shown] - first, calendar.grades[shown])
    for grade, colour in enumerate((theme.PANEL, *_GRADES), -1):
        week, weekday = np.divmod(np.flatnonzero(grades == grade), 7)
        x, y = box.left + week * cell, top + weekday * cell
        canvas.rects(x, y, x + cell - 3, y + cell - 3, colour)
    for day, label in date_ticks(first, calendar.last - 21, most=6):
        canvas.text(box.left + (day - first) // 7 * cell, top + 7 * cell + 20, label, theme.SMALL, theme.MUTED)


def _others(canvas: Canvas, box: Box, others: Sequence[tuple[str, str, str, str]], lines: int) -> None:
    """Many games go in two columns, without their bests."""
    halves = box.columns(-(-len(others) // lines), 40)
    ends = (440, 220, 12) if len(halves) == 1 else (160, 12)
    for place, half in enumerate(halves):
        table = [("Other games", "Played", "Average", "Best"), *others[place * lines : (place + 1) * lines]]
        for line, (name, *cells) in enumerate(table):
            y, ink = half.top + _LINE * (line + 0.5), theme.TEXT if line else theme.MUTED
            if line % 2:
                canvas.rect(Box(half.left, y - _LINE / 2, half.right, y + _LINE / 2), theme.PANEL)
            canvas.text(half.left + 12, y, name, theme.SMALL, ink, room=half.width - ends[0] - 120)
            for column, (end, cell) in enumerate(zip(ends, cells, strict=False)):
                canvas.text(half.right - end, y, cell, theme.SMALL, ink, align="right", bold=line > 0 and column == 1)
