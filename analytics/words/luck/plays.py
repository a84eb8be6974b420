"""A Wordle to be judged, and what a player's other games say about how they play."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from analytics.errors import InputError
from analytics.words.artifact import shipped
from analytics.words.luck.choices import looseness
from analytics.words.luck.colouring import FOUND, GREENS, WIN, grid_of, patterns_of
from analytics.words.luck.openers import REACH, FirstRow, opener_chances
from analytics.words.luck.positions import ROWS
from analytics.words.spelling import normalise

_GRID = re.compile(r"((?!G{5})[.YG]{5}/){0,5}G{5}|((?!G{5})[.YG]{5}/){5}[.YG]{5}")


@dataclass(frozen=True)
class Play:
    grid: str
    """Such as `..GY./GGGGG`."""
    answer: str | None = None
    """Not needed, and not looked at, where the words are known."""
    guesses: tuple[str, ...] | None = None
    """The words, one for each row. They must give the grid's colours."""
    hard: bool | None = None
    player: Any = None
    """Anything hashable that is the same for one person's games."""
    puzzle: int = 0

    @cached_property
    def rows(self) -> list[int]:
        return patterns_of(self.grid)

    @property
    def score(self) -> int:
        """A failure is 7."""
        return len(self.rows) if self.rows[-1] == WIN else ROWS + 1

    @cached_property
    def sets_aside(self) -> bool:
        """Whether the colours alone show that a guess left out a letter which had been found."""
        return any(GREENS[one] & ~GREENS[later] or FOUND[one] > FOUND[later] for one, later in pairwise(self.rows))


def play_of(
    grid: str | None,
    answer: str | None = None,
    guesses: str | None = None,
    hard: bool | None = None,
    player: Hashable = None,
    puzzle: int = 0,
) -> Play | None:
    """A game as it is recorded. None if it has neither all its words, nor both its grid and its answer.

    `guesses` are separated by spaces, and the winning one may be missing. Words that do not give the grid are left out.
    """
    if grid and not _GRID.fullmatch(grid):
        raise InputError("A grid is up to six rows of G, Y and dots, joined by /, as in ..GY./GGGGG.")
    words, answer = tuple(map(normalise, (guesses or "").split())), answer and normalise(answer)
    lengths = {grid.count("/") + 1} if grid else range(1, ROWS + 1)
    won = grid.endswith("GGGGG") if grid else len(words) < ROWS
    if words and won and answer and answer not in words:
        words += (answer,)
    known = len(words) in lengths
    if known and (target := answer or (words[-1] if won else None)):
        shown = grid_of(words, target)
        known = grid in (None, "", shown) and bool(_GRID.fullmatch(shown))
        grid = shown if known else grid
    if not grid or not (known or answer):
        return None
    return Play(grid, answer or None, words if known else None, hard, player, puzzle)


@dataclass(frozen=True)
class Habits:
    openers: np.ndarray
    """The chance of each word of the vocabulary, before the game's own colours are seen."""
    loose: float
    """See `looseness`."""


class History:
    """One player's games. Only their colours are used, and only where the answer is given."""

    def __init__(self, plays: Iterable[Play] = ()) -> None:
        self._plays = sorted((play for play in plays if play.answer), key=lambda play: (play.puzzle, play.grid))
        self._puzzles = [play.puzzle for play in self._plays]
        self._previous = {play.puzzle + 1: shipped().rows.get(play.answer or "") for play in self._plays}
        self._firsts = [FirstRow(one.answer or "", one.rows[0], self._previous.get(one.puzzle)) for one in self._plays]

    def habits(self, play: Play) -> Habits:
        """From the games around this one."""
        first, last = bisect_left(self._puzzles, play.puzzle), bisect_right(self._puzzles, play.puzzle)
        before, after = slice(max(0, first - REACH), first), slice(last, last + REACH)
        openers = opener_chances(self._firsts[before][::-1], self._firsts[after], self._previous.get(play.puzzle))
        aside = [one.sets_aside for one in (*self._plays[before], *self._plays[after], play)]
        return Habits(openers, 0 if play.hard else looseness(sum(aside), len(aside)))
