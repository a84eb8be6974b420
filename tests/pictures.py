"""What must hold of every picture."""

import itertools

from analytics.charts import lettering, theme

PHONE = 400
"""How wide Discord shows a picture there."""


def faults(canvas):
    """Text that is too small for a phone, clipped, overlaps other text, has no glyph or shows a failed computation."""
    found = []
    for text, box, _, _, size in canvas.labels:
        if size * PHONE / theme.WIDTH < 10:
            found.append(f"too small: {text!r}")
        if box.left < 4 or box.top < 4 or box.right > theme.WIDTH - 4 or box.bottom > canvas.height - 4:
            found.append(f"clipped: {text!r}")
        if not all(map(lettering.has_glyph, text)):
            found.append(f"no glyph: {text!r}")
        if {"nan", "nan%", "inf", "None"} & set(text.split()):
            found.append(f"not a number: {text!r}")
    for (one, a, *_), (other, b, *_) in itertools.combinations(canvas.labels, 2):
        if min(a.right, b.right) - max(a.left, b.left) > 2 and min(a.bottom, b.bottom) - max(a.top, b.top) > 2:
            found.append(f"overlap: {one!r} and {other!r}")
    return found
