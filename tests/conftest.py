import sys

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
    """Checks every reply that a test makes in its own process, but for the sections of a web page."""
    long, make = [], Reply.__init__

    def checked(reply, *args, **kwargs):
        make(reply, *args, **kwargs)
        for_a_page = sys._getframe(1).f_globals["__name__"].startswith("bot.cli.")
        if len(reply.text.split()) > MOST_WORDS and not for_a_page:
            long.append(reply.text)

    monkeypatch.setattr(Reply, "__init__", checked)
    yield
    assert not long, f"over {MOST_WORDS} words"
