"""What a grid says of its player's skill beyond its score, in about a microsecond.

A sign is a weighted sum of what each row shows. `benchmarks.sign_fitting` finds the weights, such that signs rise one
for one with a player's mean score and say nothing about the score of their own game.
"""

from collections.abc import Sequence

import numpy as np

from analytics.words.feedback import LENGTH
from analytics.words.luck.colouring import FOUND, GREENS, WIN
from analytics.words.luck.openers import colours_against
from analytics.words.luck.positions import ROWS

WEIGHTS = np.concatenate(
    [
        [-0.37, -0.71, -0.71, -1.09, -0.11, 1.15, 2.85],
        [-0.28, -1.18, -0.49, -0.69],
        [-0.19, -0.95, -0.27, -0.28],
        [0.0, -0.26, -0.01, -0.25],
        [0.0, 0.88, 0.85, -0.27],
        [0.17, 0.38, 0.15, 0.11],
    ]
)
"""Of `terms`."""
DAYS = 60
"""Skill speaks of now, and more signs than this would add little, so only so many days of grids are read."""
_DIGITS = np.full(256, 2, np.uint8)
_DIGITS[[ord("."), ord("Y")]] = 0, 1
_POWERS = 3 ** np.arange(LENGTH, dtype=np.uint8)
_ALIKE = 3
"""The rows from this one on, counting from 0, share their weights."""


def signs_of(grids: Sequence[str], answers: Sequence[str], answer_of: np.ndarray) -> np.ndarray:
    """In guesses, so higher is worse. `answer_of` is each grid's place in `answers`."""
    return WEIGHTS @ terms(grids, answers, answer_of)


def terms(grids: Sequence[str], answers: Sequence[str], answer_of: np.ndarray) -> np.ndarray:
    """(terms, grids): one for each score, then five for each of the first three rows and for the rest together.

    Those are the row's greens, its yellows, the clues that it sets aside, whether it finds nothing new, and how rare
    its colours are against this answer. The winning row has none.
    """
    squares = np.array(grids, f"S{ROWS * (LENGTH + 1)}").view(np.uint8).reshape(-1, ROWS, LENGTH + 1)
    # Rows that were never played read as wins.
    rows = (_POWERS[:, None, None] * _DIGITS.take(squares.T[:LENGTH])).sum(axis=0, dtype=np.uint8)
    green, found = GREENS.astype(np.uint8).take(rows), FOUND.astype(np.uint8).take(rows)
    ever_green, most_found = np.bitwise_or.accumulate(green), np.maximum.accumulate(found)
    greens, known = np.bitwise_count(green), np.bitwise_count(ever_green) + most_found
    rarities = -np.log2([colours_against(answer)[1] for answer in answers])
    shown = greens, found - greens, known - greens - found, np.diff(known, axis=0, prepend=np.uint8(99)) == 0
    by_row = np.array([*shown, rarities[answer_of, rows]], np.float32) * (rows != WIN)
    by_row[:, _ALIKE] = by_row[:, _ALIKE:].sum(axis=1)
    scores = (rows != WIN).sum(axis=0) == np.arange(ROWS + 1)[:, None]
    return np.concatenate([scores, *by_row[:, : _ALIKE + 1]])
