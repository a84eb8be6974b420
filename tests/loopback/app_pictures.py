"""Pictures laid out as NYT's app lays them out, from measurements of real ones."""

from functools import cache
from importlib.resources import files
from io import BytesIO
from itertools import product

from PIL import Image, ImageDraw, ImageFont

BACKGROUND, UNPLAYED, GREY, YELLOW, GREEN = "#151515", "#121213", "#3a3a3c", "#b59f3b", "#538d4e"

# By players: the tile, each grid's corner, the avatar's diameter and offset from its grid, and the top of the header.
_THREE_ROWS = [(x, y) for y, x in product((50, 128, 205), (131, 261, 391))]
LAYOUTS = {
    1: (23, [(269, 89)], (120, -145, 11), 30),
    2: (15, [(x, 155) for x in (156, 277)], (80, 0, -97), 18),
    3: (15, [(x, 155) for x in (96, 217, 337)], (80, 0, -97), 18),
    4: (15, [(x, 155) for x in (36, 156, 277, 397)], (80, -1, -97), 18),
    5: (12, [(x, 161) for x in (28, 126, 224, 322, 420)], (65, -1, -79), 30),
    6: (10, [(x, y) for y, x in product((80, 175), (104, 262, 420))], (55, -67, 5), 30),
    7: (8, [*_THREE_ROWS[:6], (261, 205)], (45, -54, 4), 18),
    8: (8, [*_THREE_ROWS[:6], (196, 205), (326, 205)], (45, -54, 4), 18),
    9: (8, _THREE_ROWS, (45, -54, 4), 18),
}


@cache
def _digit(digit):
    """The app's typeface is not free, so its digits come from the shapes that were fitted to it."""
    lines = files("bot.reading.app_pictures").joinpath("digits.txt").read_text().replace(".", "0").splitlines()
    return Image.frombytes("L", (8, 9), bytes(int(ink) * 28 for line in lines for ink in line.split()[digit]))


@cache
def _blank(header):
    image = Image.new("RGB", (512, 280), BACKGROUND)
    ImageDraw.Draw(image).text((270, header + 9), "Wordle No.", "white", ImageFont.load_default(12), "rs")
    return image


def draw(puzzle, grids, layout=None, avatars=(GREEN, GREY, YELLOW, "#5865f2")):
    """An avatar is a colour or a picture. With no puzzle, the number is left out."""
    tile, corners, (diameter, right, down), header = layout or LAYOUTS[len(grids)]
    image = _blank(header).copy()
    pen = ImageDraw.Draw(image)
    for place, digit in enumerate(str(puzzle or "")):
        image.paste("white", (274 + 8 * place, header), _digit(int(digit)))
    for card, (grid, (x, y)) in enumerate(zip(grids, corners, strict=True)):
        left, top, avatar = x + right, y + down, avatars[card % len(avatars)]
        outline = (min(x, left) - 8, min(y, top) - 8, x + 5 * (tile + 1) + 7, y + 6 * (tile + 1) + 7)
        pen.rounded_rectangle(outline, 12, outline=GREY)
        circle = Image.new("1", (diameter, diameter))
        ImageDraw.Draw(circle).ellipse((0, 0, diameter - 1, diameter - 1), 1)
        image.paste(avatar if isinstance(avatar, str) else avatar.crop((0, 0, *circle.size)), (left, top), circle)
        for place, letter in enumerate(grid.replace("/", "").ljust(30)):
            across, below = x + place % 5 * (tile + 1), y + place // 5 * (tile + 1)
            colour = {".": GREY, "Y": YELLOW, "G": GREEN, " ": UNPLAYED}[letter]
            pen.rectangle((across, below, across + tile - 1, below + tile - 1), colour, GREY if letter == " " else None)
    return image


def png(image):
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
