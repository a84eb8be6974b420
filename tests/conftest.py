import pytest

from analytics.charts.canvas import Canvas
from tests.pictures import faults


@pytest.fixture(autouse=True)
def drawn_text(monkeypatch):
    """Checks every picture that a test draws in its own process, and gives the test all their text."""
    texts, png = [], Canvas.png

    def checked(canvas):
        assert not faults(canvas)
        texts.extend(text for text, *_ in canvas.labels)
        return png(canvas)

    monkeypatch.setattr(Canvas, "png", checked)
    return texts
