import pytest

from analytics.charts.canvas import Canvas
from bot.replies.reply import Reply
from tests.pictures import faults

MOST_WORDS = 60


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


@pytest.fixture(autouse=True)
def short_replies(monkeypatch):
    """Checks every reply that a test makes in its own process. What does not fit goes behind Details."""
    long, make = [], Reply.__init__

    def checked(reply, *args, **kwargs):
        make(reply, *args, **kwargs)
        if len(reply.text.split()) > MOST_WORDS:
            long.append(reply.text)

    monkeypatch.setattr(Reply, "__init__", checked)
    yield
    assert not long, f"over {MOST_WORDS} words"
