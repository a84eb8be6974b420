"""Text as pixels, and names that the installed fonts can really draw."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from anyascii import anyascii
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ft2font import FT2Font, Kerning, LoadFlags
from PIL import Image

_FAMILIES = ("DejaVu Sans", "Noto Sans CJK JP", "Noto Emoji", "Symbola")
"""The first comes with matplotlib. The others are used where they are installed."""
_LEFT_TO_RIGHT = "\u200e"
"""Keeps a line that begins with an Arabic or Hebrew name in English order."""
_UNSHAPED = frozenset(map(chr, range(32, 127))) | frozenset("·–’…½")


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
    """Text that needs no shaping is put together from letters drawn once, which is several times faster."""
    if not (text.strip() and _UNSHAPED.issuperset(text)):
        ink, _, ascent = _shaped(_LEFT_TO_RIGHT + text, size, bold)
        return Label(Image.fromarray(ink), ascent)
    placed, pen = [], 0.0
    for letter, following in zip(text, text[1:] + " ", strict=True):
        if letter != " ":
            ink, bearing, ascent = _letter(letter, size, bold)
            placed.append((ink, round(pen + bearing), -ascent))
        pen += _advance(letter, following, size, bold)
    left, top = min(x for _, x, _ in placed), min(y for _, _, y in placed)
    mask = np.zeros(
        (max(y + len(ink) for ink, _, y in placed) - top, max(x + ink.shape[1] for ink, x, _ in placed) - left),
        np.uint8,
    )
    for ink, x, y in placed:
        cell = mask[y - top : y - top + len(ink), x - left : x - left + ink.shape[1]]
        np.maximum(cell, ink, out=cell)
    return Label(Image.fromarray(mask), -top)


def _shaped(text: str, size: int, bold: bool) -> tuple[np.ndarray, int, int]:
    """The ink, and how far it begins to the right of the pen and above the baseline. Never read as mathtext."""
    font = _font(bold)
    font.set_size(size, 72)
    font.set_text(text, flags=LoadFlags.NO_HINTING)
    font.draw_glyphs_to_bitmap(antialiased=True)
    top = font.get_width_height()[1] - font.get_descent()
    return font.get_image().copy(), font.get_bitmap_offset()[0] // 64, top // 64 + 1


_letter = cache(_shaped)


@lru_cache(maxsize=20_000)
def _advance(letter: str, following: str, size: int, bold: bool) -> float:
    font = _font(bold)
    font.set_size(size, 72)
    kerning = font.get_kerning(font.get_char_index(ord(letter)), font.get_char_index(ord(following)), Kerning.UNFITTED)
    return float(font.load_char(ord(letter), flags=LoadFlags.NO_HINTING).linearHoriAdvance / 65536 + kerning / 64)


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
    pauses = [lines for lines in splits if lines[0].endswith(".")]
    pauses += [lines for lines in splits if lines[0].endswith((":", ";", ",")) and len(lines[0]) > 0.3 * len(text)]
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
