"""The number in `Wordle No. 1834`, by matching each digit against its shape.

The app sets digits 8 pixels apart, and a digit has the same pixels in whichever place it stands. Nothing here relies on
that: the number is found as the header's last word, and each digit is sought around its place, to a quarter of a pixel.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

HEIGHT, WIDTH = 9, 8
SHAPES = Path(__file__).with_name("digits.txt")
"""The digits from 0 to 9 side by side, with ink from `.` for none to 9. benchmarks/app_pictures.py fits them."""

_BACKGROUND, _INK = 0x15, 100
_WORD_GAP = 5
_SLACK = 3
"""How many pixels to either side of its place a digit is sought."""
_EXACT, _CLOSE, _MARGIN = 0.02, 0.2, 1.5
"""A misfit is 1 less the cosine between pixels and shape. The runner-up's must be `_MARGIN` times the best's."""


def read_number(red: NDArray[np.uint8], likely: range, shapes: Floats | None = None) -> int | None:
    """Digits that fit exactly are believed unless their puzzle is yet to come; close ones only if it is `likely`."""
    misfits = digit_misfits(red, _shipped() if shapes is None else shapes)
    if not len(misfits):
        return None
    number = int("".join(map(str, misfits.argmin(axis=1))))
    best, second = np.sort(misfits, axis=1).T[:2]
    believed = number < likely.stop if best.max() < _EXACT else best.max() < _CLOSE and number in likely
    return number if believed and (second > _MARGIN * best).all() else None


def last_word(red: NDArray[np.uint8]) -> tuple[int, int, int]:
    """The top, left and width of the last word in the first line of ink."""
    top = int(np.argmax(red.max(axis=1) > _INK))
    inked = np.flatnonzero(red[top : top + HEIGHT].max(axis=0) > _INK)
    word = np.split(inked, np.flatnonzero(np.diff(inked) >= _WORD_GAP) + 1)[-1]
    return (top, int(word[0]), int(word[-1] - word[0]) + 1) if len(word) else (0, 0, 0)


def digit_misfits(red: NDArray[np.uint8], shapes: Floats) -> Floats:
    """(places, 10), for `shapes` of (10, HEIGHT, WIDTH). No places if the header ends in nothing like a number."""
    top, left, width = last_word(red)
    places = round((width + 2) / WIDTH)
    if not 1 <= places <= 5:
        return np.zeros((0, 10))
    ink = np.pad(red[: top + HEIGHT + 1], ((1, HEIGHT), (WIDTH, 2 * WIDTH)))[top : top + HEIGHT + 2]
    ink = np.maximum(ink - float(_BACKGROUND), 0)
    first = WIDTH + left + (width - places * WIDTH) // 2
    starts = first + WIDTH * np.arange(places)[:, None] + np.arange(-_SLACK, _SLACK + 1)
    cells = np.lib.stride_tricks.sliding_window_view(ink, (HEIGHT, WIDTH))[:, starts]
    moved = np.stack([(1 - part) * shapes + part * np.roll(shapes, 1, axis=2) for part in (0, 0.25, 0.5, 0.75)])
    return 1 - np.einsum("ypxi,sdi->pdyxs", _unit(cells), _unit(moved)).max(axis=(2, 3, 4))


def _unit(cells: Floats) -> Floats:
    flat = cells.reshape(*cells.shape[:-2], -1)
    return flat / (np.linalg.norm(flat, axis=-1, keepdims=True) + 1e-9)


@cache
def _shipped() -> Floats:
    rows = [[list(cell) for cell in line.split()] for line in SHAPES.read_text("ascii").replace(".", "0").splitlines()]
    return np.array(rows).astype(float).swapaxes(0, 1)
