"""A downloaded file in, a `Picture` out. This loads numpy, so it runs in a worker."""

from io import BytesIO

import numpy as np
from PIL import Image

from bot.reading.app_pictures.claims import Picture
from bot.reading.app_pictures.header import read_number
from bot.reading.app_pictures.tiles import read_grids

MOST_PIXELS = 2**20
"""Seven times the app's 512 × 280."""


def read_picture(data: bytes, likely: range) -> Picture:
    """Whatever can be made out, which may be nothing. `likely` holds the puzzles that the message's date suggests."""
    try:
        with Image.open(BytesIO(data), formats=["PNG"]) as image:
            if image.width * image.height > MOST_PIXELS:
                return Picture()
            pixels = np.asarray(image.convert("RGB").convert("RGBA"))
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return Picture()
    return Picture(read_number(pixels[:, :, 0], likely), read_grids(pixels))
