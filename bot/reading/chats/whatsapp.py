"""The text that WhatsApp saves for one chat, from Android or iPhone, with its stamps in the phone's locale."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime, time
from functools import lru_cache
from itertools import islice, pairwise

from bot.reading.chats.senders import LONGEST_MESSAGE, UNKNOWN_ZONE, Message
from bot.reading.messages import read_message

ORDERS = {"day first": (2, 1, 0), "month first": (2, 0, 1), "year first": (0, 1, 2)}
"""Where a stamp has its year, month and day."""

_MARKS = "\ufeff\u200e\u200f\u061c\u202a-\u202e"
_DATE = rf"(?P<date>\d{{1,4}}[{_MARKS}]?[./-] ?\d\d?[{_MARKS}]?[./-] ?\d{{1,4}})"
_TIME = r"(?P<hour>\d\d?)(?:[:.]| ?h ?)(?P<minute>\d\d)(?:[:.]\d\d)?(?P<after>[^\d\]\n-]{0,22}?)"
_BEFORE = r"(?P<before>[^\d\]\n]{1,16})"
_STAMPS = [
    re.compile(f"[{_MARKS}]*{pattern}")
    for pattern in (
        rf"{_DATE}{_BEFORE}{_TIME}\s[-–]\s",
        rf"\[{_DATE}{_BEFORE}{_TIME}\]:?\s",
        rf"\[(?P<before>\D{{0,4}}){_TIME},\s{_DATE}\]\s",  # copied from WhatsApp Web
        rf"{_DATE}{_BEFORE}{_TIME}:\s",  # older iPhones
    )
]
_AFTERNOON = re.compile(
    r"p\.?\s?m|nachm|abend|mittag|tarde|noche|noite|soir|afternoon|evening|night|下午|晚上|中午|傍晚|午後|오후|م|μ\.?μ|ös|\bch\b"
    r"|\bip\b|\bem\b|\bdu\b|odp|ptg|दोपहर|शाम|रात"
)
_MORNING = re.compile(
    r"a\.?\s?m|vorm|morgen|nachts|madrugada|mañana|manhã|morning|上午|凌晨|午前|오전|ص|π\.?μ|öö|\bsa\b"
)
_EDITED = re.compile(rf"[\s{_MARKS}]{{0,3}}<[^<>/\n]{{3,60}}>\s*\Z")
_SENDER = re.compile(r"[^:\t]+:\s")
_COPIED = re.compile(rf"^[{_MARKS}]*\[[^\]\n]{{0,20}}\d[:.]\d\d[^\]\n]{{0,24}}\] [^:\n]{{1,80}}: ", re.MULTILINE)
"""How other people's messages begin when they are copied into one."""
_SAID = re.compile(r"(.*?):\s((?s:.*))")
_NUMBER = re.compile(r"\d+")
_BUDDHIST_ERA = 543
_SHARES_COMPARED = 300


def stamp_of(opening: str) -> re.Pattern[str] | None:
    """The form of stamp that this text's messages have, if it is a chat. Quoted ones may have another."""
    lines = [line for line in opening.splitlines() if line.strip()]
    for line in lines:
        for stamp in _STAMPS:
            # Below a title, a sender too: a sheet's row can begin with a date, a time and a dash.
            if (found := stamp.match(line)) and (line is lines[0] or _SENDER.match(line, found.end())):
                return stamp
    return None


@lru_cache(20_000)
def _day(text: str, order: str) -> date | None:
    parts = _NUMBER.findall(text)
    year, month, day = (int(parts[place]) for place in ORDERS[order])
    year += 2000 * (year < 100)
    year -= _BUDDHIST_ERA if year > 2500 else _BUDDHIST_ERA - 500 if year > 2055 else 0
    try:
        return date(year, month, day) if 2009 <= year < 2100 else None
    except ValueError:
        return None


@lru_cache(20_000)
def _time(hour: str, minute: str, before: str, after: str) -> time:
    words, hours = f"{before} {after}".lower(), int(hour)
    if hours <= 12 and _AFTERNOON.search(words):
        hours = hours % 12 + 12
    elif _MORNING.search(words) and hours == 12:
        hours = 0
    return time(hours % 24, int(minute) % 60)


def messages(lines: Iterable[str], stamp: re.Pattern[str], order: str) -> Iterator[Message]:
    """A message runs from its stamp to the next. One with no `Name:` is a notice, and is left out."""
    sent_at, text = None, ""

    def finished() -> Iterator[Message]:
        if sent_at and (said := _SAID.match(text)):
            sender, body = said.groups()
            own, *copied = _COPIED.split(_EDITED.sub("", body) if ">" in body[-4:] else body)
            yield Message(sender, "", sent_at, own)
            yield from (Message(sender, "", sent_at, text, forwarded=True) for text in copied)

    for line in lines:
        if found := stamp.match(line):
            yield from finished()
            day, clock = _day(found["date"], order), _time(*found.group("hour", "minute", "before", "after"))
            sent_at, text = day and datetime.combine(day, clock, UNKNOWN_ZONE), line[found.end() : LONGEST_MESSAGE]
        elif len(text) < LONGEST_MESSAGE:
            text += line[:LONGEST_MESSAGE]
    yield from finished()


def date_order(
    dates: list[str], lines: Callable[[], Iterable[str]], stamp: re.Pattern[str], today: date
) -> tuple[str, bool]:
    """The order of the stamps' dates, and whether it is a guess that changes some result.

    The calendar rules out most orders. The puzzles' numbers settle the rest, and failing them the order of the chat.
    """
    days = {order: [_day(text, order) for text in dates] for order in ORDERS}
    wrong = {order: sum(not day or (day - today).days > 1 for day in days[order]) for order in ORDERS}
    orders = [order for order in ORDERS if wrong[order] == min(wrong.values())]
    if len(orders) == 1:
        return orders[0], False
    marks, found = {}, {}
    for order in orders:
        read = (read_message(one.text, one.sent_at, UNKNOWN_ZONE, {}) for one in messages(lines(), stamp, order))
        found[order] = readings = list(islice(filter(None, read), _SHARES_COMPARED))
        misfits = sum(len(one.problems) + sum(claim.archive for claim in one.claims) for one in readings)
        steps = [(later - earlier).days for earlier, later in pairwise(filter(None, days[order]))]
        marks[order] = misfits, sum(step < 0 for step in steps), sum(map(abs, steps))
    best, *others = sorted(orders, key=marks.__getitem__)
    return best, any(marks[one][:2] == marks[best][:2] and found[one] != found[best] for one in others)
