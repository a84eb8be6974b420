"""Who a result belongs to: a Discord user, or a bare name until `/link` says whose it is."""

import unicodedata
from dataclasses import dataclass
from hashlib import blake2s
from typing import Self


def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


@dataclass(frozen=True, slots=True)
class Player:
    key: str
    """A user id in decimal, or `@` and a folded name."""
    name: str = ""
    """The display name. Empty for a user whose name has not been seen."""
    username: str = ""

    @classmethod
    def user(cls, user_id: int, name: str = "", username: str = "") -> Self:
        return cls(str(user_id), name, username)

    @classmethod
    def named(cls, name: str) -> Self:
        return cls(f"@{fold(name)}", name)

    @property
    def user_id(self) -> int | None:
        return int(self.key) if self.key.isdecimal() else None

    @property
    def token(self) -> str:
        """A short stand-in for the key, for a button's id. `Group.find` knows a `Player` that has it as its key."""
        return f"#{blake2s(self.key.encode(), digest_size=6).hexdigest()}" if self.key.startswith("@") else self.key
