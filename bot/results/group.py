"""One server's results as arrays: what every reply is computed from."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from datetime import datetime, tzinfo
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from bot.core.players import Player
from bot.games.wordle.grids import PATTERNS
from bot.games.wordle.puzzles import oldest_live, puzzle_at

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class _Columns:
    player: Ints
    """Index into `Group.players`."""

    def __len__(self) -> int:
        return len(self.player)

    def where(self, rows: NDArray[Any] | slice) -> Self:
        """The rows picked by a mask, an index array or a slice."""
        if isinstance(rows, np.ndarray) and rows.dtype == np.bool_:
            if rows.all():
                return self
            rows = np.flatnonzero(rows)
        return replace(self, **{column.name: getattr(self, column.name)[rows] for column in fields(self)})


@dataclass(frozen=True)
class Games(_Columns):
    """Wordle results, one per player and puzzle, sorted by puzzle and then player."""

    puzzle: Ints
    score: Ints
    """1 to 6, or 7 for X."""
    hard: Ints
    """1 in hard mode, 0 not, -1 unknown."""
    archive: Flags
    grid: Ints
    """Packed by `bot.games.wordle.grids`. 0 where there is none, or the question did not ask for grids."""

    def between(self, first: int, last: int) -> Self:
        """The games of puzzles `first` to `last`, both included."""
        return self.where(slice(*np.searchsorted(self.puzzle, [first, last + 1])))

    def grid_rows(self) -> Ints:
        """Each grid's row patterns, shape (games, 6), with -1 where there is no row."""
        rest = self.grid[:, None] // PATTERNS ** np.arange(6)
        return np.where(rest >= PATTERNS, rest % PATTERNS, -1)


@dataclass(frozen=True)
class Solves(_Columns):
    """Crossword results, one per player and crossword, sorted by day."""

    crossword: Ints
    """The same for everyone who tried the same crossword, from 0 up."""
    series: Ints
    """Index into `Group.series`."""
    number: Ints
    """The edition's number; 0 where it goes by its day."""
    day: Ints
    """`date.toordinal()`; 0 where unknown."""
    unsolved: Ints
    clues: Ints
    """0 where unknown."""
    completion: Flags
    """From a share that only ever reports success."""


@dataclass(frozen=True)
class Group:
    players: tuple[Player, ...]
    """Everyone with a result. Names are never empty, and no two are equal."""
    games: Games
    """Archive games included: boards, streaks and the daily posts use `timely`."""
    solves: Solves
    series: tuple[str, ...]
    """Crossword series as they should be shown; the empty string for unnamed crosswords."""
    answers: Mapping[int, str]
    """Words by puzzle, live ones included. For models only: anything shown comes from `shown_word`."""
    now: datetime
    zone: tzinfo
    last_recapped: int | None = None
    """The puzzle of the official app's latest recap."""

    @property
    def today(self) -> int:
        """The puzzle of the day in the server's time zone."""
        return puzzle_at(self.now, self.zone)

    @cached_property
    def timely(self) -> Games:
        return self.games.where(~self.games.archive)

    def awaits_recap(self, puzzle: int) -> bool:
        """Whether the official app reported the day before, and so will probably report this one."""
        return self.last_recapped == puzzle - 1

    def is_live(self, puzzle: int) -> bool:
        return puzzle >= oldest_live(self.now)

    def shown_word(self, puzzle: int) -> str | None:
        """The puzzle's word, once it has ended everywhere."""
        return None if self.is_live(puzzle) else self.answers.get(puzzle)

    def find(self, player: Player | None) -> int | None:
        """The player's index, or None for someone with no results."""
        return self._indexes.get(player.key) if player else None

    @cached_property
    def _indexes(self) -> dict[str, int]:
        return {player.key: index for index, player in enumerate(self.players)}
