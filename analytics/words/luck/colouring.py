"""Wordle's colours by look-up. Each letter colours its own squares, so a pattern is a sum of five entries."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from analytics.words.artifact import shipped
from analytics.words.feedback import COLOURS, LENGTH, LETTERS, encode, patterns

PATTERNS = 3**LENGTH
WIN = PATTERNS - 1
ANSWERS = 3500
"""How many words are taken as possible answers. They hold 98.6% of the chance."""
_PLACINGS = 2**LENGTH
_BITS = 1 << np.arange(LENGTH)
GREENS = (np.arange(PATTERNS)[:, None] // 3 ** np.arange(LENGTH) % 3 == 2) @ _BITS
"""Each pattern's green places, as bits."""
FOUND = COLOURS.sum(axis=1)
"""How many letters each pattern finds."""
_DIGITS = str.maketrans(".YG", "012")


def patterns_of(grid: str) -> list[int]:
    """The rows of a grid such as `..GY./GGGGG`, numbered as `analytics.words.feedback.patterns` does."""
    return [int(row[::-1], 3) for row in grid.translate(_DIGITS).split("/")]


def grid_of(guesses: Sequence[str], answer: str) -> str:
    rows = patterns(encode(guesses), encode([answer]))[:, 0].tolist()
    return "/".join("".join(".YG"[row // 3**place % 3] for place in range(LENGTH)) for row in rows)


def keys_of(letters: np.ndarray) -> np.ndarray:
    """Encoded words as five keys each: a letter with the places that it holds. A letter's later copies are 0."""
    placing = (letters[:, :, None] == letters[:, None, :]) @ _BITS
    return np.where(placing & (_BITS - 1), 0, letters.astype(np.intp) * _PLACINGS + placing)


class Colouring:
    """Any guess against the likeliest answers, and the vocabulary against any answer."""

    def __init__(self) -> None:
        model = shipped()
        self.answers = np.argsort(-model["answer_weight"], kind="stable")[:ANSWERS]
        """Rows of the vocabulary, likeliest first."""
        elsewhere = (np.arange(_PLACINGS)[:, None] & _BITS == 0).astype(np.uint8)
        self._colours = patterns(elsewhere, 2 * elsewhere)
        self._placings = np.array([(model.letters == letter) @ _BITS for letter in range(LETTERS)], np.uint8)
        self._by_key = np.concatenate([self._colours.take(one[self.answers], axis=1) for one in self._placings])

    def of_guesses(self, keys: np.ndarray) -> np.ndarray:
        """(guesses, answers): the patterns of these guesses against every answer."""
        return self._by_key[keys.T].sum(axis=0, dtype=np.uint8)

    def of_pairs(self, keys: np.ndarray, sizes: np.ndarray, answers: np.ndarray) -> np.ndarray:
        """The pattern of each guess against its own run of `answers`, whose lengths are `sizes`."""
        cells = np.repeat(keys.T * ANSWERS, sizes, axis=1)
        cells += answers
        return self._by_key.take(cells).sum(axis=0, dtype=np.uint8)

    def against(self, answer: str) -> np.ndarray:
        """The pattern of every word of the vocabulary."""
        keys = (divmod(key, _PLACINGS) for key in keys_of(encode([answer]))[0].tolist())
        return np.add.reduce([self._colours[:, held].take(self._placings[one]) for one, held in keys], dtype=np.uint8)


@cache
def colouring() -> Colouring:
    return Colouring()
