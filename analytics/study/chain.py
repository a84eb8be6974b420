"""The paper's Markov chain over counts of colours ("Wordle: One Letter Makes a Difference", 2023 MCM, team 2318982).

The paper's transition formula is ambiguous. This is one reading of it:

- A state is the number of greens, of yellows and of grey letters known. Greens, greys and greens plus yellows never
  fall, a guess adds no more greys than it has uncoloured squares, and five greens absorbs.
- A state's information is −log₂ of the share of word pairs that give its greens and yellows, plus, for each grey
  beyond one row's, −log₂ of the share of squares that are grey. It never exceeds that of knowing the answer.
- The first step comes from scoring every opener against the answer. A later step has weight 2^(−reluctance × gain),
  where gain is the information it adds, shared between the numbers of new greys that its row could bring.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import entr, expit, softmax

from analytics.words import vocabulary
from analytics.words.feedback import COLOURS, LENGTH, LETTERS, encode, patterns

WORDS = 2500
"""The likeliest answers, which serve as the openers and make up the word pairs."""
ROWS = np.array([(g, y) for g in range(LENGTH + 1) for y in range(LENGTH + 1 - g) if (g, y) != (LENGTH - 1, 1)])
"""The greens and yellows that one row can show. The last is the win."""

_ROW_OF_PATTERN = (COLOURS[:, None] == ROWS).all(axis=2).astype(float)
_UNCOLOURED = LENGTH - ROWS.sum(axis=1)


@dataclass(frozen=True)
class Openers:
    """How the two strategies weight their first word."""

    common_from: float = 4.0
    """Common words first: the Zipf frequency at the middle of the sigmoid."""
    greed: float = 3.0
    """Information first: each bit of expected information multiplies a word's weight by 2^greed."""


@dataclass(frozen=True)
class _Pairs:
    letters: np.ndarray
    frequency: np.ndarray
    expected_bits: np.ndarray
    row_shares: np.ndarray


def _tally(colours: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
    """How much of each line of `colours` falls on each pattern."""
    return np.array([np.bincount(line, weights, len(COLOURS)) for line in colours])


@cache
def _pairs() -> _Pairs:
    known = vocabulary()
    chosen = np.argsort(-known.answer_weight, kind="stable")[:WORDS]
    letters = encode([known.words[row] for row in chosen])
    shares = _tally(patterns(letters, letters)) / len(letters)
    bits = entr(shares).sum(axis=1) / np.log(2)
    return _Pairs(letters, known.frequency[chosen].astype(float), bits, shares.mean(axis=0) @ _ROW_OF_PATTERN)


def first_rows(words: Sequence[str], openers: Openers) -> np.ndarray:
    """The chance of each of `ROWS` after one guess, as (words, strategies, rows), with common words first."""
    pairs = _pairs()
    common = expit(2 * (pairs.frequency - openers.common_from))
    weights = common / common.sum(), softmax(np.log(2) * openers.greed * pairs.expected_bits)
    distinct, places = np.unique(words, return_inverse=True)
    colours = patterns(pairs.letters, encode(distinct.tolist())).T.copy()
    return np.stack([_tally(colours, weight) @ _ROW_OF_PATTERN for weight in weights], axis=1)[places]


@cache
def states() -> np.ndarray:
    """Every (row of `ROWS`, greys known). The first `len(ROWS)` are those of a first guess, in the same order."""
    later = [
        (row, greys) for row, fewest in enumerate(_UNCOLOURED[:-1]) for greys in range(fewest + 1, LETTERS - LENGTH + 1)
    ]
    return np.array([*enumerate(_UNCOLOURED), *later])


def transitions(reluctance: float) -> np.ndarray:
    """The chance of each step between `states()`."""
    row, greys = states().T
    greens, coloured = ROWS[row, 0], ROWS[row].sum(axis=1)
    shares, won = _pairs().row_shares, len(ROWS) - 1
    grey_bits = -np.log2(shares @ _UNCOLOURED / LENGTH)
    bits = -np.log2(np.maximum(shares[row], shares[won])) + grey_bits * (greys - _UNCOLOURED[row])
    bits = np.minimum(bits, bits[won])

    new_greys = greys - greys[:, None]
    allowed = (greens >= greens[:, None]) & (coloured >= coloured[:, None])
    allowed &= (new_greys >= 0) & (new_greys <= _UNCOLOURED[row])
    np.fill_diagonal(allowed, False)
    allowed[:, won] = True
    weights = allowed * np.exp2(-reluctance * np.maximum(bits - bits[:, None], 0)) / (_UNCOLOURED[row] + 1)
    return weights / weights.sum(axis=1, keepdims=True)


def first_passage(reluctance: float) -> np.ndarray:
    """The chance of each score, 1 to 6 and X, after each first row: (rows, 7)."""
    steps = transitions(reluctance)
    finished = [np.arange(len(steps)) == len(ROWS) - 1]
    for _ in range(5):
        finished.append(steps @ finished[-1])
    return np.diff(np.column_stack(finished)[: len(ROWS)], prepend=0, append=1).clip(0)
