"""Questions about skill and luck."""

from dataclasses import dataclass

from bot.core.players import Player
from bot.replies.questions import Question


@dataclass(frozen=True)
class Luck(Question):
    player: Player
    puzzle: int | None = None
    """None is the player's latest game with a grid."""
    grid: str | None = None
    """That of the share which was asked about. It is judged whether or not it is the result that counts."""
    guesses: str | None = None
    """That share's words. They must be taken out before the question goes into a control's id."""
