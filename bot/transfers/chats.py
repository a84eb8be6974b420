"""The results in a chat export. Each message goes through the bot's own reader, and its text goes no further."""

from collections.abc import Iterator, Mapping
from datetime import UTC, date
from hashlib import blake2s
from itertools import groupby

from analytics.errors import InputError
from bot.core.claims import series_key
from bot.core.wording import count
from bot.games.description import Game
from bot.reading.chats import telegram, whatsapp
from bot.reading.chats.senders import LONGEST_MESSAGE, Message, Senders
from bot.reading.messages import read_message
from bot.sheets import limits
from bot.sheets.findings import Findings, brief
from bot.sheets.text import encoding_of, opened


def is_chat(opening: str) -> bool:
    return telegram.is_export(opening) or bool(whatsapp.stamp_of(opening))


def read_chat(
    data: bytes, opening: str, today: date, series: Mapping[str, str], only: Game | None, found: Findings
) -> None:
    """`only` leaves out the other games."""
    found.from_chat = True
    found.identity = blake2s(data, person=only.key[-8:].encode() if only else b"").hexdigest()
    senders, known, doubtful, others = Senders(), dict(series), 0, 0
    messages = _messages(data, opening, today, found.notes)
    for found.row, message in enumerate(messages, 1):
        if not (reading := read_message(message.text, message.sent_at, message.sent_at.tzinfo or UTC, known)):
            continue
        if message.forwarded or (message.sent_at.date() - today).days > 1:
            found.skip("forwarded from someone else" if message.forwarded else "dated in the future")
            continue
        for problem in reading.problems:
            found.skip(brief(problem))
        for claim in reading.claims:
            if only and claim.game != only.key:
                others += 1
                continue
            doubtful += claim in reading.doubtful
            if claim.series:
                known.setdefault(series_key(claim.series), claim.series)
            found.add_posted(senders.player(message), claim)
    if doubtful:
        found.notes.append(f"Read {count(doubtful, 'result')} from words that could also have been ordinary chat.")
    if others:
        found.notes.append(f"Skipped {count(others, 'result')} of other games.")
    if not len(found):
        raise InputError(f"This chat has {count(found.row, 'message')}, and I found no result to import in them.")


def _messages(data: bytes, opening: str, today: date, notes: list[str]) -> Iterator[Message]:
    encoding = encoding_of(data)
    if not (stamp := whatsapp.stamp_of(opening)):
        limits.check_count(data.count(b'"date"'), limits.MAX_MESSAGES, "messages")
        return telegram.messages(opened(data, encoding))

    def lines() -> Iterator[str]:
        text = opened(data, encoding, newline=None)
        return iter(lambda: text.readline(LONGEST_MESSAGE), "")

    limits.check_count(max(data.count(b"\n"), data.count(b"\r")), limits.MAX_LINES, "lines")
    dates, total = [], 0
    for day, stamps in groupby(found["date"] for found in map(stamp.match, lines()) if found):
        dates.append(day)
        total += sum(1 for _ in stamps)
        limits.check_count(total, limits.MAX_MESSAGES, "messages")
    order, guessed = whatsapp.date_order(dates, lines, stamp, today)
    if guessed:
        notes.append(f"Took the chat's dates as {order}, though nothing in it settles that.")
    return whatsapp.messages(lines(), stamp, order)
