"""A player's latest games against what was expected of them, and their next score."""

from collections.abc import Callable, Sequence

import numpy as np

from analytics.charts import theme
from analytics.charts.canvas import Box, Canvas
from analytics.charts.plot import Plot
from analytics.players.form import NextGame, PlayerForm

_LEAST_HEIGHT = 5
_NEXT = 230


def draw(title: str, subtitle: str, form: PlayerForm, mark: Callable[[float], str], chances: Sequence[str]) -> bytes:
    """`chances` label the next game's scores, in a game with few. Without them its range is drawn."""
    beside = len(form.scores) <= 3
    footer = "Blue is better than expected that day, and orange is worse."
    canvas = Canvas(title, footer, subtitle, height=330 if beside else 330 + _NEXT)
    run, coming = canvas.body.inset(bottom=_NEXT + 20), canvas.body.inset(top=330)
    if beside:
        run, coming = canvas.body.split(0.14 + 0.08 * len(form.scores))
    _run(canvas, run, form, mark)
    canvas.text(coming.left, coming.top + 16, "Next game", theme.SMALL, bold=True)
    if chances:
        _chances(canvas, coming.inset(top=76, bottom=46), form.next_game, mark, chances)
    else:
        _range(canvas, coming.inset(top=40), form.next_game, mark)
    return canvas.png()


def _run(canvas: Canvas, box: Box, form: PlayerForm, mark: Callable[[float], str]) -> None:
    """One freak game is cut short, so that it does not flatten the rest."""
    games, sizes = len(form.scores), np.abs(form.beaten)
    heading = "Last game" if games == 1 else f"Last {games} games" + ", newest on the right" * (games > 3)
    canvas.text(box.left, box.top + 16, heading, theme.SMALL, bold=True)
    reach = max(min(sizes.max(), 4 * np.median(sizes)), form.usual_swing)
    beaten, places = form.beaten.clip(-reach, reach), np.arange(games)
    limits = (min(beaten.min(), -0.2 * reach), max(beaten.max(), 0.2 * reach))
    spare = (1.2 * reach - (limits[1] - limits[0])) / 2
    limits = (limits[0] - max(spare, 0), limits[1] + max(spare, 0))
    plot = Plot(canvas, box.inset(top=90, bottom=44), (-0.5, games - 0.5), limits)
    level = float(plot.y(0))
    plot.line(plot.x_limits, [0, 0], theme.MUTED, 2)
    for place, score, end in zip(places.tolist(), form.scores.tolist(), plot.y(beaten).tolist(), strict=True):
        way, colour = (-1, theme.BLUE) if beaten[place] >= 0 else (1, theme.ORANGE)
        end = level + way * max(abs(end - level), _LEAST_HEIGHT)
        canvas.rects(plot.x(place - 0.36), level, plot.x(place + 0.36), end, colour)
        size = theme.BODY if len(mark(score)) < 5 else theme.SMALL
        room = box.width / games
        canvas.text(float(plot.x(place)), end + way * 24, mark(score), size, align="centre", bold=size > 30, room=room)


def _chances(canvas: Canvas, box: Box, game: NextGame, mark: Callable[[float], str], chances: Sequence[str]) -> None:
    places = np.arange(len(chances))
    plot = Plot(canvas, box, (-0.5, len(chances) - 0.5), (0, game.chances.max()))
    plot.x_axis(enumerate(map(mark, game.scores.tolist())))
    plot.bars(places, game.chances, theme.GREEN, 0.72)
    for x, y, text in zip(plot.x(places), plot.y(game.chances), chances, strict=True):
        canvas.text(x, y - 22, text, theme.SMALL, align="centre")


def _range(canvas: Canvas, box: Box, game: NextGame, mark: Callable[[float], str]) -> None:
    captions = ("a good day", "a usual one", "a hard one")
    for cell, score, caption in zip(box.columns(3, 12), game.usual_range, captions, strict=True):
        canvas.rect(cell, theme.PANEL)
        x, y = cell.centre
        canvas.text(x, y - 18, mark(score), theme.TITLE, theme.GREEN, align="centre", bold=True, room=cell.width)
        canvas.text(x, y + 32, caption, theme.SMALL, theme.MUTED, align="centre", room=cell.width)
