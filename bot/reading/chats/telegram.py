"""The `result.json` that Telegram Desktop saves for one chat."""

from collections.abc import Iterator
from datetime import UTC, datetime, timezone
from types import SimpleNamespace
from typing import IO, Any

import ijson

from analytics.errors import InputError
from bot.reading.chats.senders import LONGEST_MESSAGE, UNKNOWN_ZONE, Message


def is_export(opening: str) -> bool:
    """An export of a whole account has its messages inside `chats`."""
    before, messages, _ = opening.lstrip().partition('"messages"')
    return bool(messages) and before.startswith("{") and '"chats"' not in before


def messages(text: IO[str]) -> Iterator[Message]:
    """Read as a stream, since a long chat's objects would take ten times the file's size."""
    file = SimpleNamespace(read=lambda size: text.read(size).encode())
    try:
        for entry in ijson.items(file, "messages.item", use_float=True):
            if entry.get("type") != "service":
                parts = entry.get("text") or ""
                said = parts if isinstance(parts, str) else "".join(map(_part, parts))
                sender, account = str(entry.get("from") or ""), str(entry.get("from_id") or "")
                yield Message(sender, account, _sent_at(entry), said[:LONGEST_MESSAGE], "forwarded_from" in entry)
    except (ijson.JSONError, AttributeError, LookupError, TypeError, ValueError, OverflowError, OSError):
        raise InputError(
            "This JSON is cut short, or is not as Telegram Desktop saves it. Export the chat again."
        ) from None


def _part(part: str | dict[str, str]) -> str:
    """In Discord's markup, by which the reader knows a quotation and a spoiler."""
    if isinstance(part, str):
        return part
    if part.get("type") == "blockquote":
        return "".join(f"\n> {line}" for line in part["text"].splitlines()) + "\n"
    return f"||{part['text']}||" if part.get("type") == "spoiler" else part["text"]


def _sent_at(entry: dict[str, Any]) -> datetime:
    """In the exporting computer's zone, which is the gap between its two times."""
    local = datetime.fromisoformat(entry["date"]).replace(tzinfo=UTC) if "date" in entry else None
    if "date_unixtime" in entry:
        moment = datetime.fromtimestamp(int(entry["date_unixtime"]), UTC)
        moment = moment.astimezone(timezone(local - moment)) if local and abs(local - moment).days < 1 else moment
    else:
        moment = datetime.fromisoformat(entry["date"]).replace(tzinfo=UNKNOWN_ZONE)
    if not 2000 < moment.year < 3000:
        raise ValueError
    return moment
