"""Grids are found by what they are, five tiles by six in the app's exact colours, wherever and however large."""

import re
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]

_BACKGROUND, _GREY = 1, 3
_COLOURS = ("151515", "121213", "3a3a3c", "b59f3b", "538d4e")
"""Of the kinds of pixel, from 1. Kind 0 is any other colour."""
_LETTERS = "?? .YG"
_GAME = re.compile(r"((?:(?!G{5})[.YG]{5}/?)*(?:G{5})?)(?:/? {5})*")
"""Whole rows, none of them after a win, and then unplayed ones."""
_ROWS, _COLUMNS = 6, 5
_SMALLEST_TILE = 3
_MOST_CORNERS = 5000


def read_grids(pixels: Pixels) -> tuple[str, ...]:
    """The played rows of each card in an RGBA picture, in reading order."""
    colours = pixels.view(np.uint32)[:, :, 0]
    kinds = np.zeros(colours.shape, dtype=np.uint8)
    for kind, colour in enumerate(_COLOURS, 1):
        kinds += (colours == np.frombuffer(bytes.fromhex(f"{colour}ff"), np.uint32)).view(np.uint8) * np.uint8(kind)
    found = [(pitch, grid) for y, x, pitch in _lattices(kinds) if (grid := _grid_at(kinds, y, x, pitch)) is not None]
    # A grid that is somebody's avatar is smaller than the one beside it.
    largest = max((pitch for pitch, _ in found), default=0)
    return tuple(grid for pitch, grid in found if pitch == largest)


def _lattices(kinds: Pixels) -> list[tuple[int, int, int]]:
    """Top, left and pitch wherever the corners of thirty tiles, and no more, are evenly spaced."""
    clear = kinds == _BACKGROUND
    is_corner = (kinds[1:, 1:] >= _GREY) & clear[:-1, 1:] & clear[1:, :-1] & clear[:-1, :-1]
    places = np.flatnonzero(is_corner)[:_MOST_CORNERS].tolist()
    corners = [divmod(place, is_corner.shape[1]) for place in places]
    known = set(corners)
    return [
        (y + 1, x + 1, pitch)
        for (y, x), (_, following) in pairwise(corners)
        if (pitch := following - x) > _SMALLEST_TILE
        and (y + (_ROWS - 1) * pitch, x + (_COLUMNS - 1) * pitch) in known
        and known.isdisjoint([(y - pitch, x), (y, x - pitch), (y + _ROWS * pitch, x), (y, x + _COLUMNS * pitch)])
    ]


def _grid_at(kinds: Pixels, y: int, x: int, pitch: int) -> str | None:
    """The grid that the tiles' centres spell, if drawing it again gives back every pixel and a game could reach it."""
    size = int(np.argmax(kinds[y, x:] == _BACKGROUND))
    height, width = (_ROWS - 1) * pitch + size, (_COLUMNS - 1) * pitch + size
    block = kinds[y : y + height, x : x + width]
    if block.shape != (height, width) or not _SMALLEST_TILE <= size < pitch:
        return None
    centres = block[size // 2 :: pitch, None, size // 2 :: pitch, None]
    tiles = np.full((_ROWS, pitch, _COLUMNS, pitch), _BACKGROUND, dtype=np.uint8)
    tiles[:, :size, :, :size] = np.maximum(centres, _GREY)
    tiles[:, 1 : size - 1, :, 1 : size - 1] = centres
    if (tiles.reshape(_ROWS * pitch, -1)[:height, :width] != block).any():
        return None
    grid = "/".join("".join(_LETTERS[kind] for kind in row) for row in centres[:, 0, :, 0].tolist())
    game = _GAME.fullmatch(grid)
    return game[1].rstrip("/") if game else None
