"""Skill and luck in a group's Wordles. No figure here depends on a live word, so none can give it away."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Standout:
    player: int
    score: int
    """7 is a failure."""
    saved: float
    """The guesses that their luck, or their skill, saved. Always positive."""


@dataclass(frozen=True)
class DayLuck:
    luckiest: Standout | None
    best_played: Standout | None
    """Either is None where nobody stands out, or fewer than two games have grids."""


@dataclass(frozen=True)
class RecentLuck:
    games: int
    per_game: float
    """The guesses that chance saved in an average game; negative if it cost some."""
