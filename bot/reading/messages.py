"""A member's message in, claims out."""

from collections.abc import Iterable, Mapping
from datetime import datetime, tzinfo

from bot.core.claims import CrosswordClaim, Reading, WordleClaim, series_key
from bot.games.crossword.counts import may_hold_count, read_crosswords
from bot.games.wordle.shares import read_wordles
from bot.reading.markup import INVISIBLE, own_words

_NOTHING = Reading()


def read_message(text: str, sent_at: datetime, zone: tzinfo, known_series: Mapping[str, str]) -> Reading:
    """Every result in a message. `known_series` maps the key of each series this server has logged to its name."""
    if not text.isascii():
        text = INVISIBLE.sub("", text)
    lowered = text.lower()
    wordle, crossword = "wordle" in lowered, may_hold_count(lowered)
    if not (wordle or crossword):
        return _NOTHING
    text = own_words(text)
    found: list[WordleClaim | CrosswordClaim | str] = []
    if wordle:
        found += read_wordles(text, sent_at, zone)
    if crossword:
        found += read_crosswords(text, sent_at.astimezone(zone).date(), known_series)
    return reading_of(found) if found else _NOTHING


def reading_of(found: Iterable[WordleClaim | CrosswordClaim | str]) -> Reading:
    """One claim a puzzle, as between messages: a Wordle's first, a crossword's last."""
    wordles: dict[int, WordleClaim] = {}
    crosswords: dict[object, CrosswordClaim] = {}
    problems: dict[str, None] = {}
    for item in found:
        if isinstance(item, WordleClaim):
            wordles.setdefault(item.puzzle, item)
        elif isinstance(item, CrosswordClaim):
            crosswords[series_key(item.series), item.number or item.day] = item
        else:
            problems[item] = None
    return Reading(tuple(wordles.values()), tuple(crosswords.values()), tuple(problems))
