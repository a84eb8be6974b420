"""The surface every picture is drawn on: pixels from the top left, with a title above and a footer below.

Shapes go straight to matplotlib's Agg renderer. A `Figure` with axes costs several times a command's whole budget.
"""

import io
import itertools
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgb, to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike
from PIL import Image, ImageColor

from analytics.charts import lettering, theme

Align = Literal["left", "centre", "right"]
_ALIGN = {"left": 0.0, "centre": 0.5, "right": 1.0}


@dataclass(frozen=True, slots=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(self.left + left, self.top + top, self.right - right, self.bottom - bottom)

    def split(self, share: float = 0.5, gap: float = 50) -> tuple["Box", "Box"]:
        """Two boxes side by side; the left takes `share` of the width."""
        first = (self.width - gap) * share
        return self.inset(right=self.width - first), self.inset(left=first + gap)

    def columns(self, count: int, gap: float) -> list["Box"]:
        step = (self.width + gap) / count
        return [self.inset(left=step * place, right=step * (count - 1 - place)) for place in range(count)]

    def rows(self, count: int, gap: float) -> list["Box"]:
        step = (self.height + gap) / count
        return [self.inset(top=step * place, bottom=step * (count - 1 - place)) for place in range(count)]


class Text(NamedTuple):
    text: str
    box: Box
    mask: Image.Image
    colour: str
    size: int


@cache
def _pixel(colour: str) -> np.uint32:
    return np.uint32(np.frombuffer(bytes([*ImageColor.getrgb(colour), 255]), np.uint32)[0])


@cache
def _palette() -> Image.Image:
    """The theme's colours, with the blends between them that soft edges and translucent fills produce."""
    fades = [(theme.BACKGROUND, colour, 11) for colour in theme.COLOURS]
    fades += [(one, other, 3) for one, other in itertools.combinations(theme.COLOURS, 2)]
    colours = [np.array([to_rgb(theme.BACKGROUND), *map(to_rgb, theme.COLOURS)])]
    colours += [np.linspace(to_rgb(one), to_rgb(other), steps + 1)[1:-1] for one, other, steps in fades]
    palette = Image.new("P", (1, 1))
    palette.putpalette((np.concatenate(colours) * 255).round().astype(np.uint8).tobytes())
    return palette


class Canvas:
    """A picture whose title is the finding and whose footer, if it has one, is a plain key to it.

    `body` is the room between them, `height` pixels tall: text that needs two lines makes the picture taller.
    """

    def __init__(self, title: str, footer: str = "", subtitle: str = "", height: float = 480) -> None:
        self.labels: list[Text] = []
        top = self._paragraph(self._paragraph(28, title, heading=True), subtitle)
        self.body = Box(theme.MARGIN, top + 18, theme.WIDTH - theme.MARGIN, top + 18 + height)
        self.height = round(self._paragraph(self.body.bottom + 14, footer) + 20)
        self._renderer = RendererAgg(theme.WIDTH, self.height, 72)
        self._pixels = np.asarray(self._renderer.buffer_rgba()).view(np.uint32)[..., 0]
        self._flip = Affine2D().scale(1, -1).translate(0, self.height)
        self.rect(Box(0, 0, theme.WIDTH, self.height), theme.BACKGROUND)

    def _paragraph(self, top: float, text: str, heading: bool = False) -> float:
        """Writes up to two lines across the picture, and returns where they end."""
        size, colour = (theme.TITLE, theme.TEXT) if heading else (theme.SMALL, theme.MUTED)
        room = theme.WIDTH - 2 * theme.MARGIN
        for line in lettering.wrap(text, room, size, heading) if text else ():
            self.text(theme.MARGIN, top + size * 0.65, line, size, colour, bold=heading, room=room)
            top += size * 1.3
        return top

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: int = theme.BODY,
        colour: str = theme.TEXT,
        *,
        align: Align = "left",
        bold: bool = False,
        room: float | None = None,
    ) -> Box:
        """One line, with its capitals centred on `y`, cut to `room` pixels. Text lies above all shapes."""
        if not text.strip():
            return Box(x, y, x, y)
        if room is not None:
            text = lettering.shorten(text, room, size, bold)
        label = lettering.label(text, size, bold)
        left, top = round(x - label.mask.width * _ALIGN[align]), round(y + size * 0.365 - label.ascent)
        box = Box(left, top, left + label.mask.width, top + label.mask.height)
        self.labels.append(Text(text, box, label.mask, colour, size))
        return box

    def legend(self, x: float, y: float, entries: Sequence[tuple[str, str]], room: float | None = None) -> None:
        """A row of (text, colour) swatches. The longest texts are cut when they do not all fit."""
        left = (self.body.right - x if room is None else room) - 68 * len(entries) + 34
        widths = sorted(lettering.width(text, theme.SMALL) for text, _ in entries)
        most = max((left - sum(widths[:fitted])) / (len(widths) - fitted) for fitted in range(len(widths)))
        for text, colour in entries:
            self.rect(Box(x, y - 12, x + 24, y + 12), colour)
            x = self.text(x + 34, y, text, theme.SMALL, room=most).right + 34

    def rect(self, box: Box, colour: str) -> None:
        """Written straight into the pixels, which is ten times faster than Agg."""
        left, right = sorted((max(round(box.left), 0), max(round(box.right), 0)))
        top, bottom = sorted((max(round(box.top), 0), max(round(box.bottom), 0)))
        self._pixels[top:bottom, left:right] = _pixel(colour)

    def rects(
        self, left: ArrayLike, top: ArrayLike, right: ArrayLike, bottom: ArrayLike, colour: str, alpha: float = 1
    ) -> None:
        """Any number of rectangles of one colour; the edges broadcast."""
        edges = np.column_stack([np.ravel(edge) for edge in np.broadcast_arrays(left, top, right, bottom)])
        corners = edges.round()[:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 4, 2)
        if len(corners):
            self._fill(Path.make_compound_path_from_polys(corners), colour, alpha)

    def tiles(self, left: float, top: float, side: float, rows: Sequence[Sequence[str]]) -> None:
        """A grid of squares, each named by a key of `theme.TILES`."""
        gap = 2 if side > 24 else 1
        for down, row in enumerate(rows):
            for across, name in enumerate(row):
                x, y = left + across * side, top + down * side
                self.rect(Box(x + gap, y + gap, x + side - gap, y + side - gap), theme.TILES[name])

    def polygon(self, xs: ArrayLike, ys: ArrayLike, colour: str, alpha: float = 1) -> None:
        self._fill(Path(np.column_stack([xs, ys])), colour, alpha)

    def dots(self, xs: ArrayLike, ys: ArrayLike, colour: str, radius: float = 9, alpha: float = 1) -> None:
        pen = self._renderer.new_gc()
        pen.set_linewidth(0)
        centres = Path(np.column_stack([np.ravel(xs), np.ravel(ys)]))
        circle, scale = Path.unit_circle(), Affine2D().scale(radius)
        self._renderer.draw_markers(pen, circle, scale, centres, self._flip, to_rgba(colour, alpha))

    def line(self, xs: ArrayLike, ys: ArrayLike, colour: str, width: float = 4, dashed: bool = False) -> None:
        """A line through the points. NaN leaves a gap."""
        pen = self._renderer.new_gc()
        pen.set_foreground(colour)
        pen.set_linewidth(width)
        if dashed:
            pen.set_dashes(0, [10, 8])
        self._renderer.draw_path(pen, Path(np.column_stack([xs, ys])), self._flip)

    def _fill(self, path: Path, colour: str, alpha: float) -> None:
        pen = self._renderer.new_gc()
        pen.set_linewidth(0)
        self._renderer.draw_path(pen, path, self._flip, to_rgba(colour, alpha))

    def png(self) -> bytes:
        """The finished picture. A fixed palette makes encoding four times faster and the upload half the size."""
        image = Image.frombytes("RGB", (theme.WIDTH, self.height), self._renderer.buffer_rgba(), "raw", "RGBX")
        for label in self.labels:
            image.paste(label.colour, (int(label.box.left), int(label.box.top)), label.mask)
        file = io.BytesIO()
        indexed = image.quantize(palette=_palette(), dither=Image.Dither.NONE)
        indexed.save(file, "PNG", compress_level=1, compress_type=zlib.Z_RLE)
        return file.getvalue()
