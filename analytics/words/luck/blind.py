"""A game's luck while its answer is secret, from its grid or its words alone, so that every answer gives the same."""

from collections.abc import Sequence

import numpy as np

from analytics.words.luck.colouring import FOUND, GREENS, WIN
from analytics.words.luck.judging import par, rough_luck
from analytics.words.luck.plays import Play
from analytics.words.luck.positions import ROWS

WEIGHTS = np.array([2.1, 0.95, -0.14, -1.0, -1.76, -2.52, 0.0, -0.08, -0.05, -0.12, 0.05, 0.09, -0.02, 0.31, -0.03])
"""Of `terms`. `benchmarks.luck_fitting` finds them."""


def blind_luck(plays: Sequence[Play]) -> np.ndarray:
    """Exact where the words are known, and else a regression on the colours."""
    luck = np.array([WEIGHTS @ terms(play) if play.score > 1 else par() - 1 for play in plays])
    luck[[bool(play.guesses) for play in plays]] = rough_luck([play for play in plays if play.guesses])
    return luck


def terms(play: Play) -> np.ndarray:
    """One for each score from 2. Then the greens and yellows in the first row, in the last that did not win, and in
    all of them; and how many rows found nothing new, set a clue aside, or were one letter short."""
    rows = np.array([row for row in play.rows if row != WIN])
    greens = np.bitwise_count(GREENS[rows]).astype(int)
    colours = np.array([greens, FOUND[rows] - greens])
    known = np.bitwise_count(np.bitwise_or.accumulate(GREENS[rows])) + np.maximum.accumulate(FOUND[rows])
    counts = map(np.count_nonzero, (np.diff(known) == 0, known > greens + FOUND[rows], greens == 4))
    scores = np.arange(2, ROWS + 2) == play.score
    return np.array([*scores, *colours[:, 0], *colours[:, -1], *colours.sum(axis=1), *counts])
