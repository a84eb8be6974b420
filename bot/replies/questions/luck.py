"""Questions about skill and luck."""

from dataclasses import dataclass

from bot.core.players import Player
from bot.replies.questions import Question


@dataclass(frozen=True)
class Luck(Question):
    player: Player
    puzzle: int | None = None
    """None is the player's latest game with a grid."""
