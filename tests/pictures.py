"""What must hold of every picture."""

import itertools

from analytics.charts import lettering, theme


def faults(canvas):
    """Text that is clipped, overlaps other text, has no glyph or shows a failed computation."""
    found = []
    for text, box, _, _ in canvas.labels:
        if box.left < 4 or box.top < 4 or box.right > theme.WIDTH - 4 or box.bottom > canvas.height - 4:
            found.append(f"clipped: {text!r}")
        if not all(map(lettering.has_glyph, text)):
            found.append(f"no glyph: {text!r}")
        if {"nan", "nan%", "inf", "None"} & set(text.split()):
            found.append(f"not a number: {text!r}")
    for (one, a, _, _), (other, b, _, _) in itertools.combinations(canvas.labels, 2):
        if min(a.right, b.right) - max(a.left, b.left) > 2 and min(a.bottom, b.bottom) - max(a.top, b.top) > 2:
            found.append(f"overlap: {one!r} and {other!r}")
    return found
