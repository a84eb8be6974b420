"""A version of a message on its way to the store, and what became of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.core.claims import AppRecap, Reading, Source
from bot.core.players import Player

DELETED = 2**62
"""The version of a deleted message: later than any edit."""

_NOTHING = Reading()


@dataclass(frozen=True, slots=True)
class Event:
    """One version of one message."""

    server: int
    channel: int
    message: int
    version: int = 0
    """0 as first sent, then the time of the edit in microseconds."""
    author: Player | None = None
    reading: Reading = _NOTHING
    recap: AppRecap | None = None
    source: Source = Source.PASTE
    current_names: bool = False
    """Whether its names are the ones shown in the server now. History has no nicknames."""
    only_if_known: bool = False
    """For a channel that is not tracked, where only a message that was recorded before is followed."""
    plain: Mapping[str, str] = field(default_factory=dict)
    """For a recap: by a user's key, the key of the plain name that was taken for them."""
    has_spoiler: bool = False
    again: bool = False
    """Whether to record this version afresh if it has been seen before."""

    @property
    def results(self) -> int:
        return len(self.recap.entries if self.recap else self.reading.claims)

    @property
    def players(self) -> list[Player]:
        if self.recap:
            return [entry.player for entry in self.recap.entries]
        return [self.author] if self.author and self.results else []


class Outcome(Enum):
    RECORDED = auto()
    STRUCK = auto()
    """Recorded, but an admin has removed that player's result for the puzzle."""
    WITHDRAWN = auto()
    """It held results before, and holds none now."""
    EMPTY = auto()
    UNCHANGED = auto()
    """This version or a later one had been seen already."""
    OPTED_OUT = auto()
    GAME_OFF = auto()
    TAKEN_BACK = auto()
    """Its player has deleted what it claims."""
