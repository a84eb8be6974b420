"""What the notebook functions return."""

from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True, repr=False, eq=False)
class Analysis:
    """A notebook shows its picture, and a console its summary."""

    summary: str
    table: pd.DataFrame
    picture: bytes | None
    """A PNG. None where there is too little to draw."""
    notes: list[str]
    """All that was skipped or guessed in reading the frame."""

    def __repr__(self) -> str:
        return f"<{self.summary}{f'; see .notes ({len(self.notes)})' * bool(self.notes)}>"

    def _repr_png_(self) -> bytes | None:
        return self.picture


@dataclass(frozen=True, repr=False, eq=False)
class HeadToHead(Analysis):
    """`table` has a row for `a` and one for `b`."""

    p_a_better: float
    gap: float
    """The skill of `a` less that of `b`, in the game's own unit."""
    low: float
    high: float
    """The gap's 95% interval."""
    p_a_wins: float
    p_draw: float
    """Both on their next shared puzzle."""
