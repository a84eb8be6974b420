"""A player's latest games against what was expected of them, and their next score."""

from collections.abc import Callable, Sequence

import numpy as np

from analytics.charts import lettering, theme
from analytics.charts.canvas import Box, Canvas
from analytics.charts.card import figure_tiles
from analytics.charts.plot import Plot
from analytics.players.form import FEWEST_JUDGED, NextGame, PlayerForm

_LEAST_HEIGHT = 5
_RUN = 310


def draw(
    title: str,
    subtitle: str,
    form: PlayerForm,
    mark: Callable[[float], str],
    chances: Sequence[str],
    outlook: Sequence[tuple[str, str]],
) -> bytes:
    """`chances` label the next game's scores, in a game with few. Without them the `outlook`'s figures are shown."""
    games = len(form.scores)
    if games < FEWEST_JUDGED:
        canvas = Canvas(title, "", subtitle, height=330 if chances else 220)
        run, coming = canvas.body.split(0.1 + 0.13 * games, 30)
        canvas.text(run.left, run.top + 16, "So far", theme.SMALL, bold=True)
        tiles = [(mark(score), f"game {number}") for number, score in enumerate(form.scores.tolist(), 1)]
        figure_tiles(canvas, run.inset(top=44), tiles, games)
    else:
        footer = "Blue is better than expected that day, and orange is worse."
        canvas = Canvas(title, footer, subtitle, height=_RUN + (250 if chances else 190))
        coming = canvas.body.inset(top=_RUN + 20)
        _run(canvas, canvas.body.inset(bottom=canvas.body.height - _RUN), form, mark)
    canvas.text(coming.left, coming.top + 16, "Next game, by estimate", theme.SMALL, bold=True)
    if chances:
        _chances(canvas, coming.inset(top=82, bottom=46), form.next_game, mark, chances)
    else:
        figure_tiles(canvas, coming.inset(top=44), outlook, len(outlook))
    return canvas.png()


def _run(canvas: Canvas, box: Box, form: PlayerForm, mark: Callable[[float], str]) -> None:
    """One freak game is cut short, so that it does not flatten the rest."""
    games, sizes = len(form.scores), np.abs(form.beaten)
    canvas.text(box.left, box.top + 16, f"Last {games} games, newest on the right", theme.SMALL, bold=True)
    reach = max(min(sizes.max(), 4 * np.median(sizes)), form.usual_swing)
    beaten, places = form.beaten.clip(-reach, reach), np.arange(games)
    limits = (min(beaten.min(), -0.2 * reach), max(beaten.max(), 0.2 * reach))
    spare = (1.2 * reach - (limits[1] - limits[0])) / 2
    limits = (limits[0] - max(spare, 0), limits[1] + max(spare, 0))
    plot = Plot(canvas, box.inset(top=90, bottom=44), (-0.5, games - 0.5), limits)
    room = box.width / games
    size = lettering.size_to_fit(list(map(mark, form.scores.tolist())), room - 8, (theme.BODY, theme.SMALL))
    level = float(plot.y(0))
    plot.line(plot.x_limits, [0, 0], theme.MUTED, 2)
    for place, score, end in zip(places.tolist(), form.scores.tolist(), plot.y(beaten).tolist(), strict=True):
        way, colour = (-1, theme.BLUE) if beaten[place] >= 0 else (1, theme.ORANGE)
        end = level + way * max(abs(end - level), _LEAST_HEIGHT)
        canvas.rects(plot.x(place - 0.36), level, plot.x(place + 0.36), end, colour)
        canvas.text(float(plot.x(place)), end + way * 24, mark(score), size, align="centre", room=room)


def _chances(canvas: Canvas, box: Box, game: NextGame, mark: Callable[[float], str], chances: Sequence[str]) -> None:
    places = np.arange(len(chances))
    plot = Plot(canvas, box, (-0.5, len(chances) - 0.5), (0, game.chances.max()))
    plot.x_axis(enumerate(map(mark, game.scores.tolist())))
    plot.bars(places, game.chances, theme.GREEN, 0.72)
    for x, y, text in zip(plot.x(places), plot.y(game.chances), chances, strict=True):
        canvas.text(x, y - 22, text, theme.SMALL, align="centre")
