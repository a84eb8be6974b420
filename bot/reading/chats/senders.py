"""A chat's messages, and the names under which their senders are kept."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from hashlib import blake2s
from string import ascii_lowercase

from bot.core.players import Player, fold
from bot.reading.markup import INVISIBLE

UNKNOWN_ZONE = timezone(timedelta(hours=-12))
"""For a local time with no zone. It is the latest moment that the time can mean, so no share seems too early."""
LONGEST_MESSAGE = 20_000

_LONGEST_NAME = 80
_PHONE = re.compile(r"\+?\(?\d(?:[\s().\-‐‑–]{0,3}\d){6,}")


@dataclass(frozen=True, slots=True)
class Message:
    sender: str
    account: str
    """The same for all of one person's messages, where the export has such a thing."""
    sent_at: datetime
    text: str
    forwarded: bool = False


def without_phone_numbers(text: str) -> str:
    """`Phone …0123 kq`: the last four digits, and two letters that tell apart numbers which end alike."""

    def masked(number: re.Match[str]) -> str:
        digits = "".join(str(int(digit)) for digit in number[0] if digit.isdecimal())
        letters = "".join(ascii_lowercase[byte % 26] for byte in blake2s(digits.encode()).digest()[:2])
        return f"Phone …{digits[-4:]} {letters}"

    return _PHONE.sub(masked, text)


class Senders:
    """Two people stay two players, even under one name."""

    def __init__(self) -> None:
        self._players: dict[str, Player] = {}
        self._namesakes: dict[str, int] = {}

    def player(self, message: Message) -> Player:
        name = " ".join(INVISIBLE.sub("", message.sender[:200]).lstrip("~ \u202f\u00a0").split())
        account = message.account or fold(name)
        if account not in self._players:
            shown = without_phone_numbers(name)[:_LONGEST_NAME].strip() or "Deleted account"
            number = self._namesakes[fold(shown)] = self._namesakes.get(fold(shown), 0) + 1
            self._players[account] = Player.named(shown if number == 1 else f"{shown} ({number})")
        return self._players[account]
