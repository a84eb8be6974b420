"""The answers that are still possible, what such a position is worth in guesses, and the luck of a guess.

A guess's luck is the worth of the position that it could expect, less that of the one it got. Whatever the worth, and
whoever plays, that averages zero: it is the control variate of AIVAT (Burch and others, 2018).
"""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from analytics.words.artifact import shipped
from analytics.words.feedback import LENGTH
from analytics.words.luck.colouring import ANSWERS, FOUND, GREENS, PATTERNS, WIN, colouring

ROWS = 6
WORTH = np.array([0.634, -0.172, -0.098, 0.177, 0.165, 0.09, 0.051, 0.082])
"""The guesses beyond the next that are needed with one answer left, and those for each bit of doubt. Each is a
constant, and a weight on greens, on yellows and on the answers' difficulty. `benchmarks.luck_fitting` finds them."""
_LIKELY = 0.05
"""A word with less answer weight than this is not counted among the words left."""

# A board is the places that have been green, as bits, and the most letters that a row has found.
_FOUND, _PLACES = np.divmod(np.arange((LENGTH + 1) * 2**LENGTH), 2**LENGTH)
_NEXT_BOARD = np.maximum(_FOUND[:, None], FOUND) * 2**LENGTH + (_PLACES[:, None] | GREENS)
BOARD_GREENS = np.bitwise_count(_PLACES).astype(int)
BOARD_YELLOWS = (_FOUND - BOARD_GREENS).clip(0)


@cache
def _answer_terms() -> np.ndarray:
    """What is summed over a position's answers: their weights, and those times their surprise and their difficulty."""
    weight, mean = (shipped()[name][colouring().answers] for name in ("answer_weight", "mean"))
    return np.array([weight, -weight * np.log2(weight), weight * (mean - np.average(mean, weights=weight))])


@dataclass(frozen=True)
class Positions:
    """Many positions after the same number of rows. Their answers are laid end to end."""

    rows: int
    boards: np.ndarray
    sizes: np.ndarray
    answers: np.ndarray
    """Places in `Colouring.answers`. A position is empty if the answer is none of those."""

    @classmethod
    def start(cls) -> "Positions":
        return cls(0, np.zeros(1, np.intp), np.array([ANSWERS]), np.arange(ANSWERS))

    def total(self, values: np.ndarray) -> np.ndarray:
        """Values, one for each of `Colouring.answers`, summed within each position."""
        totals, held = np.zeros((*values.shape[:-1], len(self.sizes))), self.sizes > 0
        starts = (self.sizes.cumsum() - self.sizes)[held]
        totals[..., held] = np.add.reduceat(values.take(self.answers, axis=-1), starts, axis=-1)
        return totals

    def words_left(self) -> np.ndarray:
        return np.maximum(self.total(1.0 * (_answer_terms()[0] >= _LIKELY)), 1)

    def expect(self, picked: np.ndarray, keys: np.ndarray) -> np.ndarray:
        """The further guesses to be expected once each of the `picked` positions has played its guess."""
        return self._expect(picked, *self._colour(picked, keys))

    def play(self, picked: np.ndarray, keys: np.ndarray, got: np.ndarray) -> tuple["Positions", np.ndarray]:
        """The positions that follow when those guesses have `got` these patterns, and the luck of each."""
        if self.rows:
            owners, answers, shown = self._colour(picked, keys)
            expected = self._expect(picked, owners, answers, shown)
            kept = np.flatnonzero(shown == got[owners])
            owners, answers = owners[kept], answers[kept]
        else:
            expected = np.array([expect_of_opener(*one) for one in keys.tolist()])
            fitting = colouring().of_guesses(keys) == got[:, None].astype(np.uint8)
            owners, answers = np.divmod(np.flatnonzero(fitting), ANSWERS)
        boards = _NEXT_BOARD[self.boards[picked], got]
        after = Positions(self.rows + 1, boards, np.bincount(owners, minlength=len(keys)), answers)
        weight, *sums = after.total(_answer_terms())
        luck = expected - self._worth(boards, np.where(weight > 0, weight, 1), *sums) * (got != WIN)
        return after, np.where(self.sizes[picked], luck, 0)

    def _colour(self, picked: np.ndarray, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Every pair of a guess and an answer that it may meet, and the pair's pattern."""
        sizes, answers = self.sizes[picked], self.answers[runs(self.sizes, picked)]
        return np.repeat(np.arange(len(keys)), sizes), answers, colouring().of_pairs(keys, sizes, answers)

    def _expect(self, picked: np.ndarray, owners: np.ndarray, answers: np.ndarray, shown: np.ndarray) -> np.ndarray:
        cells = owners * PATTERNS + shown
        sums = [np.bincount(cells, terms.take(answers)) for terms in _answer_terms()]
        met = np.flatnonzero(sums[0] > 0)
        owners, shown = np.divmod(met, PATTERNS)
        weight, surprise, hard = (one[met] for one in sums)
        worth = self._worth(_NEXT_BOARD[self.boards[picked][owners], shown], weight, surprise, hard) * (shown != WIN)
        return np.bincount(owners, weight * worth, len(picked)) / (np.bincount(owners, weight, len(picked)) + 1e-12)

    def _worth(self, boards: np.ndarray, weight: np.ndarray, surprise: np.ndarray, hard: np.ndarray) -> np.ndarray:
        """The further guesses that a typical person needs after one more row, a failure counting as a seventh.

        A bit costs more when many letters are fixed, since each guess can then try only a few: that is a trap.
        """
        terms = np.ones((4, len(boards)))
        terms[1], terms[2], terms[3] = BOARD_GREENS[boards], BOARD_YELLOWS[boards], hard / weight
        level, slope = WORTH.reshape(2, -1) @ terms
        extra = level + slope * (surprise / weight + np.log2(weight))
        # A smooth minimum of the extra guesses and the rows that there are for them.
        return 1 + extra / np.sqrt(np.sqrt(1 + np.square(np.square(extra / (ROWS - self.rows - 1 + 1e-12)))))


def runs(sizes: np.ndarray, picked: np.ndarray) -> np.ndarray:
    """The indexes of the `picked` ones among runs of these `sizes` laid end to end."""
    lengths = sizes[picked]
    return np.repeat(sizes.cumsum()[picked] - lengths.cumsum(), lengths) + np.arange(lengths.sum())


@lru_cache(maxsize=10_000)
def expect_of_opener(*keys: int) -> float:
    start, shown = Positions.start(), colouring().of_guesses(np.array([keys]))[0]
    return float(start._expect(np.zeros(1, np.intp), np.zeros(ANSWERS, np.intp), start.answers, shown)[0])
