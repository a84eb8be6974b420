import io
from datetime import date

import numpy as np
import pytest
from matplotlib.colors import to_hex, to_rgb
from PIL import Image

from analytics.charts import lettering, theme
from analytics.charts.canvas import Box, Canvas
from analytics.charts.plot import Plot, date_ticks
from tests.pictures import faults


def test_shapes_land_where_the_data_says_in_true_colours():
    canvas = Canvas("Title", "Footer")
    plot = Plot(canvas, Box(100, 200, 1100, 500), (0, 10), (0, 3))
    plot.bars(range(10), 1, theme.BLUE)
    for place, colour in enumerate(theme.COLOURS):
        canvas.rect(Box(10 * place, 150, 10 * place + 10, 160), colour)
    image = Image.open(io.BytesIO(canvas.png())).convert("RGB")

    def colour_at(x, y):
        return to_hex([channel / 255 for channel in image.getpixel((x, y))])

    assert [colour_at(600, y) for y in (398, 402, 498, 502)] == [
        theme.BACKGROUND,
        theme.BLUE,
        theme.BLUE,
        theme.BACKGROUND,
    ]
    for place, colour in enumerate(theme.COLOURS):
        assert to_rgb(colour_at(10 * place + 5, 155)) == pytest.approx(to_rgb(colour), abs=0.02)


@pytest.mark.filterwarnings("ignore:Glyph")
def test_the_check_on_pictures_can_fail():
    canvas = Canvas("Title", "Footer")
    canvas.text(1150, 200, "off the edge")
    canvas.text(100, 300, "one nan")
    canvas.text(110, 305, "two \U00013000")
    canvas.text(100, 400, "small print", 29)
    kinds = {fault.split(":")[0] for fault in faults(canvas)}
    assert kinds == {"clipped", "overlap", "not a number", "no glyph", "too small"}


def test_a_footer_may_be_absent_or_wrap():
    key = "Dots are the games that were played. The band is where the player's true level probably lies."
    bare, short, long = (Canvas("Title", footer) for footer in ("", "Dots are games.", key))
    assert bare.height < short.height < long.height
    assert " ".join(label.text for label in long.labels[1:]) == key and not faults(long)


@pytest.mark.parametrize(
    ("name", "fallback", "shown"),
    [
        ("$$x$$ _y", "u", "$$x$$ _y"),
        ("𝓐𝓭𝓪", "u", "Ada"),
        ("Ada\u202e\n\U0001fae8", "u", "Ada"),
        ("ሰላም", "selam", "selam"),
        ("ሰላም", "", "selam"),
        ("\u200b", "", "?"),
    ],
)
def test_names_are_never_boxes(name, fallback, shown):
    assert lettering.drawable(name, fallback) == shown


@pytest.mark.parametrize("days", [0, 6, 74, 75, 400, 4000])
def test_date_ticks_lie_in_the_range(days):
    first = date(2021, 6, 19).toordinal()
    marks = date_ticks(first, first + days)
    assert 1 <= len(marks) <= 6 and all(first <= day <= first + days for day, _ in marks)


@pytest.mark.parametrize(("size", "bold"), [(theme.SMALL, False), (theme.BODY, True), (theme.TITLE, True)])
def test_letters_put_together_stand_where_freetype_sets_them(size, bold):
    def ink(text):
        """How much there is at each height above the baseline, and how wide it all is."""
        label = lettering.label(text, size, bold)
        mask = np.asarray(label.mask)
        rows = {label.ascent - row: total for row, total in enumerate(mask.sum(axis=1).tolist()) if total}
        return rows, np.ptp(np.flatnonzero(mask.any(axis=0)))

    for text in ("Tara won with 3/6 · Wordle 1,204", "12.5", "(Ada’s ½)"):
        # A direction mark has no ink, and sends the line through the shaping engine.
        (our_rows, our_width), (rows, width) = ink(text), ink(text + "\u200e")
        assert our_rows == pytest.approx(rows, rel=0.05, abs=100)
        assert our_width == pytest.approx(width, abs=2)
