"""Results rare enough to earn one more reaction."""

from bot.core.claims import Claim
from bot.games.registry import GAMES


def feat_of(claim: Claim) -> str | None:
    scale = GAMES[claim.game].scale
    return "🎯" if scale.kind == "steps" and scale.best == claim.score == 1 else None
