"""One game's results as arrays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from datetime import date
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from bot.core.claims import Claim
from bot.core.periods import Period
from bot.games.description import Game

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Results:
    """The results that count: one per player and puzzle, sorted by day, then puzzle, then player."""

    game: Game
    player: Ints
    """Index into `Group.players`."""
    puzzle: Ints
    """The same for everyone who played the same puzzle, and never falling. It is the puzzle's number where the game
    has numbers, and else its day. In a game with series it is an index from 0 and is not in order, since two people may
    solve one crossword on different days."""
    day: Ints
    """The puzzle's day as `date.toordinal()`; 0 where unknown."""
    score: Floats
    """In the game's own unit. NaN is a failure."""
    archive: Flags
    hard: Ints
    """1 in hard mode, 0 not, -1 unknown."""
    series: Ints
    """Index into `Group.series`. This and the columns below are zero in a game without series."""
    number: Ints
    """The edition's number; 0 where it goes by its day."""
    repeat: Ints
    clues: Ints
    seconds: Ints
    """Both 0 where unknown."""
    completion: Flags
    """From a share that only ever reports success."""
    grid: NDArray[np.object_]
    guesses: NDArray[np.object_]
    """Both as in `Claim`, and None unless details were asked for. A live puzzle's guesses are their player's secret."""

    @classmethod
    def made(cls, game: Game, player: Ints, **columns: NDArray[Any]) -> Self:
        """The columns left out take no memory."""
        blanks: dict[str, Any] = {"archive": False, "completion": False, "hard": -1, "grid": None, "guesses": None}
        missing = (one.name for one in fields(cls)[2:] if one.name not in columns)
        return cls(
            game, player, **columns, **{name: np.broadcast_to(blanks.get(name, 0), len(player)) for name in missing}
        )

    def __len__(self) -> int:
        return len(self.player)

    def where(self, rows: NDArray[Any] | slice) -> Self:
        """The rows picked by a mask, an index array or a slice."""
        if isinstance(rows, np.ndarray) and rows.dtype == np.bool_:
            if rows.all():
                return self
            rows = np.flatnonzero(rows)
        player = self.player[rows]

        def picked(column: NDArray[Any]) -> NDArray[Any]:
            """A column that was never loaded is one value broadcast, and stays so."""
            unloaded = len(column) > 1 and not column.strides[0]
            return np.broadcast_to(column[:1], len(player)) if unloaded else column[rows]

        return type(self)(self.game, player, *(picked(getattr(self, one.name)) for one in fields(self)[2:]))

    def within(self, period: Period) -> Self:
        first, last = period.ordinals
        return self.where(slice(*np.searchsorted(self.day, [first, last + 1])))

    def of(self, player: int | None) -> Self:
        return self.where(self.player == (-1 if player is None else player))

    @property
    def timely(self) -> Self:
        """Without the archive plays, which stay off boards, streaks and the daily posts."""
        # To cache `self` would make a cycle, which holds every array until the collector happens to run.
        return self._timely if self.archive.any() else self

    @cached_property
    def _timely(self) -> Self:
        return self.where(~self.archive)

    @property
    def logged(self) -> Self:
        """Without the completions, which would flatter any fit or contest."""
        return self.where(~self.completion)

    @property
    def failed(self) -> Flags:
        return np.isnan(self.score)

    @cached_property
    def steps(self) -> Ints:
        """For a game of ordered steps: the score as a whole number, a failure being one past the worst."""
        return np.where(self.failed, self.game.scale.failure or 0, self.score).astype(np.int64)

    def claims(self, series: Sequence[str]) -> Iterator[Claim]:
        """The rows as claims. `series` is `Group.series`."""
        game = self.game
        number = self.puzzle if game.calendar.numbered else self.number
        columns = [self.day, number, self.score, self.archive, self.grid, self.hard, self.guesses]
        columns += [self.series, self.repeat, self.clues, self.seconds, self.completion]
        for row in zip(*(column.tolist() for column in columns), strict=True):
            day, edition, score, archive, grid, hard, guesses, paper, repeat, clues, seconds, completion = row
            yield Claim(
                game.key,
                date.fromordinal(day) if day else None,
                edition if edition or game.calendar.numbered else None,
                None if score != score else int(score) if score.is_integer() else score,
                archive,
                grid,
                None if hard < 0 else bool(hard),
                guesses,
                series[paper] if game.has_series else "",
                repeat,
                clues or None,
                seconds or None,
                completion,
            )
