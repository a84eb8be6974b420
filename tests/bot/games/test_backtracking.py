from datetime import UTC

from bot.reading.messages import read_message
from tests.groups import NOW


def test_digits_between_colons_can_be_read_in_one_way_only():
    """As emoji codes too, the ways to read them would double with each, and this would never end."""
    text = f"www.maptap.gg Sep{'0:03' * 60}tember 28\nFinal score: 3"
    assert not read_message(text, NOW, UTC, {}).claims
