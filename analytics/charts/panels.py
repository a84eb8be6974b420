"""Small titled lists, two abreast: what the recap, the records and a champion's picture are made of."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.charts import lettering, theme
from analytics.charts.canvas import Box, Canvas

GAP = 20
_HEAD = 58
_LINE = 48
_PAD = 20


@dataclass(frozen=True)
class Line:
    label: str
    value: str = ""
    note: str = ""
    """Between the two in a wide panel, and after the value in a narrow one."""
    share: float | None = None
    """Drawn as a bar behind the text."""
    lead: bool = False


@dataclass(frozen=True)
class Panel:
    heading: str
    lines: Sequence[Line]
    aside: str = ""
    """At the right of the heading."""
    wide: bool = False

    @property
    def height(self) -> int:
        return _HEAD + _LINE * len(self.lines) + 12


def _rows(panels: Sequence[Panel]) -> list[list[Panel]]:
    """A narrow panel shares its row with the next narrow one, and else fills it."""
    rows: list[list[Panel]] = []
    single: list[Panel] = []
    for panel in panels:
        if len(single) == 1 and not panel.wide:
            single.append(panel)
        else:
            rows.append([panel])
            single = single if panel.wide else rows[-1]
    return rows


def height(panels: Sequence[Panel]) -> int:
    """With a gap above each row."""
    return sum(max(panel.height for panel in row) + GAP for row in _rows(panels))


def place(canvas: Canvas, top: float, panels: Sequence[Panel]) -> None:
    for row in _rows(panels):
        box = Box(canvas.body.left, top + GAP, canvas.body.right, top + GAP + max(panel.height for panel in row))
        for panel, part in zip(row, box.split(gap=GAP) if len(row) == 2 else [box], strict=True):
            _fill(canvas, part, panel)
        top = box.bottom


def stack(canvas: Canvas, box: Box, panels: Sequence[Panel]) -> None:
    stretch = (box.height - GAP * (len(panels) - 1)) / sum(panel.height for panel in panels)
    for panel in panels:
        _fill(canvas, box.inset(bottom=box.height - panel.height * stretch), panel)
        box = box.inset(top=panel.height * stretch + GAP)


def _fill(canvas: Canvas, box: Box, panel: Panel) -> None:
    """The lines spread out over a box that is taller than they need."""
    canvas.rect(box, theme.PANEL)
    left, right, size = box.left + _PAD, box.right - _PAD, theme.SMALL
    aside = canvas.text(right, box.top + 32, panel.aside, size, theme.MUTED, align="right")
    canvas.text(left, box.top + 32, panel.heading, size, theme.BLUE, bold=True, room=aside.left - left - 12)
    step = (box.height - _HEAD - 12) / len(panel.lines)
    half = min(step / 2 - 3, 0.4 * step + 2)
    notes = max(lettering.width(line.note, size) for line in panel.lines)
    labels = min(max(lettering.width(line.label, size) for line in panel.lines), 340)
    values_right = right - (notes + 22 if notes and not panel.wide else 0)
    for at, line in enumerate(panel.lines):
        y, ink = box.top + _HEAD + (at + 0.5) * step, theme.ORANGE if line.lead else theme.TEXT
        if line.share is not None:
            end = left - 4 + (values_right - left + 12) * line.share
            canvas.rect(Box(left - 8, y - half, end, y + half), theme.GRID)
        value = canvas.text(values_right, y, line.value, size, ink, align="right", bold=True, room=box.width * 0.6)
        if panel.wide and line.note:
            canvas.text(left, y, line.label, size, theme.MUTED, room=labels)
            canvas.text(left + labels + 30, y, line.note, size, ink, room=value.left - left - labels - 50)
        else:
            canvas.text(left, y, line.label, size, ink, room=value.left - left - 16 * bool(line.value))
            canvas.text(right, y, line.note, size, theme.MUTED, align="right")


def flow(items: Sequence[str], most_lines: int, more: int = 0) -> list[Line]:
    """`items` as the running text of a wide panel, ending in a count of those that do not fit and `more`."""
    lines: list[list[str]] = [[]]
    room = full = theme.WIDTH - 2 * (theme.MARGIN + _PAD)
    for at, item in enumerate(items):
        needed = lettering.width(item, theme.SMALL) + 46
        count_room = 190 if len(lines) == most_lines and (more or at < len(items) - 1) else 0
        if lines[-1] and needed > room - count_room:
            if len(lines) == most_lines:
                more += len(items) - at
                break
            lines.append([])
            room = full
        lines[-1].append(item)
        room -= needed
    lines[-1] += [f"{more:,} more"] * bool(more)
    return [Line("  ·  ".join(line)) for line in lines]


def draw(title: str, subtitle: str, footer: str, panels: Sequence[Panel]) -> bytes:
    canvas = Canvas(title, footer, subtitle, height=height(panels) - GAP)
    place(canvas, canvas.body.top - GAP, panels)
    return canvas.png()
