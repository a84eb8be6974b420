"""The results that are rare enough for a second reaction and a line in the recap."""

from bot.core.claims import Claim
from bot.games.description import Game
from bot.games.registry import GAMES

HOLE_IN_ONE = "⛳"
FULL_MARKS = "💯"


def feat_in(game: Game, score: float | None) -> str | None:
    """A first guess that was right with no clue to go on, or every point that a game has to give.

    The best score of any other game is an everyday one: close to half of all Connections have no mistake.
    """
    if score != game.scale.best:
        return None
    if game.blind_start:
        return HOLE_IN_ONE
    return FULL_MARKS if game.scale.kind == "points" else None


def feat_of(claim: Claim) -> str | None:
    """An old puzzle's answer is easy to come by, so an archive play is no feat."""
    return None if claim.archive else feat_in(GAMES[claim.game], claim.score)
