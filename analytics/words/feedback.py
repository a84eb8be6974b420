"""Wordle's colouring rule, for many words at once."""

from collections.abc import Sequence

import numpy as np

from analytics.errors import InputError

LENGTH = 5
LETTERS = 26
ABSENT, PRESENT, CORRECT = 0, 1, 2
_SQUARES = np.arange(3**LENGTH)[:, None] // 3 ** np.arange(LENGTH) % 3
COLOURS = np.column_stack([np.equal(_SQUARES, colour).sum(axis=1) for colour in (CORRECT, PRESENT)])
"""The greens and yellows of each of `patterns`' values."""


def encode(words: Sequence[str]) -> np.ndarray:
    """Lower-case five-letter words as an (n, 5) uint8 array, with a as 0."""
    letters = np.frombuffer("".join(words).encode("ascii", "replace"), np.uint8) - np.uint8(ord("a"))
    if set(map(len, words)) - {LENGTH} or (letters >= LETTERS).any():
        raise InputError("Every word must be five lower-case letters from a to z.")
    return letters.reshape(-1, LENGTH)


def patterns(guesses: np.ndarray, answers: np.ndarray) -> np.ndarray:
    """The colours of every encoded guess against every encoded answer, as a (guesses, answers) uint8 array.

    A pattern is a number in base 3 with the first letter least significant: 0 absent, 1 present, 2 correct. A letter
    guessed more often than the answer holds it is present only as many times as there are copies left, from the left.
    """
    missed = [guesses[:, [place]] != answers[:, place] for place in range(LENGTH)]
    result = np.zeros((len(guesses), len(answers)), np.uint8)
    for place in range(LENGTH):
        letter = guesses[:, [place]]
        spare = np.zeros(result.shape, np.int8)
        for other in range(LENGTH):
            spare += (letter == answers[:, other]) & missed[other]
        for earlier in range(place):
            spare -= (letter == guesses[:, [earlier]]) & missed[earlier]
        result += (missed[place] & (spare > 0)) * np.uint8(PRESENT * 3**place)
        result += ~missed[place] * np.uint8(CORRECT * 3**place)
    return result
