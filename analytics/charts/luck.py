"""One Wordle row by row: the words that were left, what chance gave or took, and how the score adds up."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.charts import theme
from analytics.charts.canvas import Box, Canvas

_SIDE, _HEADINGS, _SUM = 84, 50, 160


@dataclass(frozen=True)
class LuckRow:
    tiles: Sequence[str]
    """Keys of `theme.TILES`."""
    word: str
    left: str
    note: str
    luck: float


def draw(title: str, subtitle: str, footer: str, rows: Sequence[LuckRow], terms: Sequence[tuple[str, str]]) -> bytes:
    """`terms` are the figure and the label of par, skill, luck and the score. Without `rows` only they are drawn."""
    table = _HEADINGS + _SIDE * len(rows) + 26 if rows else 0
    canvas = Canvas(title, footer, subtitle, table + _SUM)
    if rows:
        _table(canvas, rows)
    for place, (box, (figure, label)) in enumerate(
        zip(canvas.body.inset(top=table).columns(4, 12), terms, strict=True)
    ):
        canvas.rect(box, theme.PANEL)
        colour = {"−": theme.BLUE, "+": theme.ORANGE}.get(figure[0], theme.TEXT) if place else theme.TEXT
        canvas.text(box.centre[0], box.top + 58, figure, theme.HUGE, colour, align="centre", bold=True)
        canvas.text(box.centre[0], box.bottom - 36, label, theme.SMALL, theme.MUTED, align="centre")
    return canvas.png()


def _table(canvas: Canvas, rows: Sequence[LuckRow]) -> None:
    body = canvas.body
    top, words, middle = body.top + _HEADINGS, body.left + 5 * _SIDE + 150, body.right - 200
    canvas.text(words, body.top + 18, "Words left", theme.SMALL, theme.MUTED, align="centre")
    canvas.text(middle, body.top + 18, "Luck, in guesses", theme.SMALL, theme.MUTED, align="centre")
    canvas.tiles(body.left, top, _SIDE, [row.tiles for row in rows])
    canvas.rect(Box(middle - 1, top, middle + 1, top + _SIDE * len(rows)), theme.GRID)
    scale = 200 / max(1, *(abs(row.luck) for row in rows))
    for place, row in enumerate(rows):
        y = top + _SIDE * (place + 0.5)
        for column, letter in enumerate(row.word):
            ink = theme.TEXT if row.tiles[column] == "grey" else theme.BACKGROUND
            canvas.text(body.left + _SIDE * (column + 0.5), y, letter, theme.TITLE, ink, align="centre", bold=True)
        canvas.text(words, y - 19 * bool(row.note), row.left, align="centre")
        canvas.text(words, y + 21, row.note, theme.SMALL, theme.YELLOW, align="centre")
        end, colour = middle + scale * row.luck, theme.BLUE if row.luck > 0 else theme.ORANGE
        canvas.rect(Box(min(middle, end), y - 22, max(middle, end), y + 22), colour)
        if row.luck > 0:
            canvas.text(middle - 14, y, f"saved {row.luck:.1f}", colour=colour, align="right")
        elif row.luck < 0:
            canvas.text(middle + 14, y, f"cost {-row.luck:.1f}", colour=colour)
        else:
            canvas.text(middle + 14, y, "none", colour=theme.MUTED)
