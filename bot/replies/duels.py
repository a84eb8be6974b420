"""What every head to head says, whatever the game."""

from analytics.players.head_to_head import LIKELY, SETTLED
from bot.replies.wording import chance, count


def verdict(one: str, other: str, p_better: float) -> str:
    """The headline, with the favourite first whichever way it was asked."""
    if round(p_better, 2) == 0.5:
        return f"Nothing separates {one} and {other}: 50% each"
    if p_better < 0.5:
        return verdict(other, one, 1 - p_better)
    if p_better < LIKELY:
        return f"Too close to call: {chance(p_better)} that {one} is better than {other}"
    return f"{one} is {'probably' if p_better < SETTLED else 'very likely'} better than {other}: {chance(p_better)}"


def settling(games: int | None, noun: str = "game") -> str:
    """Says what `games_to_settle` found."""
    if games is None:
        return f"They are so evenly matched that no number of {noun}s is likely to settle it."
    if not games:
        return f"That is enough {noun}s to call it settled."
    return f"About {count(games, f'more {noun}')} each would give an even chance of settling it."
