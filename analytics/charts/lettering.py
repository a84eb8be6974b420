"""Text as pixels, and names that the installed fonts can really draw."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache

from anyascii import anyascii
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ft2font import FT2Font, LoadFlags
from PIL import Image

_FAMILIES = ("DejaVu Sans", "Noto Sans CJK JP", "Noto Emoji", "Symbola")
"""The first comes with matplotlib. The others are used where they are installed."""
_LEFT_TO_RIGHT = "\u200e"
"""Keeps a line that begins with an Arabic or Hebrew name in English order."""


@dataclass(frozen=True, slots=True)
class Label:
    mask: Image.Image
    ascent: int
    """Pixels from the mask's top to the baseline."""


@cache
def _font_files(bold: bool) -> tuple[str, ...]:
    files = []
    for family in _FAMILIES:
        with suppress(ValueError):
            weight = "bold" if bold and family == _FAMILIES[0] else "normal"
            files.append(findfont(FontProperties(family=[family], weight=weight), fallback_to_default=False))
    return tuple(files)


@cache
def _font(bold: bool) -> FT2Font:
    return get_font(_font_files(bold))


@lru_cache(maxsize=4096)
def has_glyph(character: str) -> bool:
    return all(
        any(get_font(file).get_char_index(ord(character)) for file in _font_files(bold)) for bold in (True, False)
    )


@lru_cache(maxsize=1024)
def label(text: str, size: int, bold: bool) -> Label:
    """Shaped and rasterised in one call. The text is never read as mathtext."""
    font = _font(bold)
    font.set_size(size, 72)
    font.set_text(_LEFT_TO_RIGHT + text, flags=LoadFlags.NO_HINTING)
    font.draw_glyphs_to_bitmap(antialiased=True)
    mask = Image.fromarray(font.get_image().copy())
    return Label(mask, mask.height - 1 - round(font.get_descent() / 64))


def width(text: str, size: int, bold: bool = False) -> int:
    return label(text, size, bold).mask.width if text.strip() else 0


def size_to_fit(texts: Sequence[str], room: float, sizes: Sequence[int], bold: bool = False) -> int:
    """The first of `sizes` at which every text fits, or else the last."""
    return next((size for size in sizes if all(width(text, size, bold) <= room for text in texts)), sizes[-1])


def shorten(text: str, room: float, size: int, bold: bool = False) -> str:
    """`text`, cut with an ellipsis if it is wider than `room`."""
    shown = text
    while (wide := width(shown, size, bold)) > room and len(text) > 1:
        text = text[: max(1, min(len(text) - 1, int(len(text) * room / wide)))]
        shown = text.rstrip() + "…"
    return shown


def wrap(text: str, room: float, size: int, bold: bool = False) -> list[str]:
    """`text` on one line, or on two: parted after a sentence or clause if both then fit, and else near the middle,
    where a number keeps its unit."""
    spaces = [place for place, character in enumerate(text) if character == " "]
    if not spaces or width(text, size, bold) <= room:
        return [text]
    spaces.sort(key=lambda place: abs(place - len(text) / 2))
    splits = [[text[:place], text[place + 1 :]] for place in spaces]
    pauses = [lines for marks in (".", (":", ";", ",")) for lines in splits if lines[0].endswith(marks)]
    whole = [lines for lines in splits[:3] if not lines[0][-1].isdigit()]
    tried = (*pauses[:3], *whole)
    return next((lines for lines in tried if all(width(line, size, bold) <= room for line in lines)), splits[0])


@lru_cache(maxsize=4096)
def drawable(name: str, fallback: str = "") -> str:
    """A user's text as it can be drawn without boxes.

    Decorative letters become plain, and symbols without a glyph are dropped. If letters would be lost the
    `fallback` (a username) is used, and failing that a transliteration.
    """
    kept: list[str] = []
    marks = 0
    for character in unicodedata.normalize("NFKC", " ".join(name.split())):
        kind = unicodedata.category(character)[0]
        marks = marks + 1 if kind == "M" else 0
        if kind != "C" and marks <= 2 and not "\ufe00" <= character <= "\ufe0f" and has_glyph(character):
            kept.append(character)
        elif kind in "LN":
            kept = []
            break
    return " ".join("".join(kept).split()) or fallback or " ".join(anyascii(name).split()) or "?"
