"""Why a word is easy or hard, in a player's words."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from analytics.words.artifact import Model, shipped
from analytics.words.feedback import COLOURS, LENGTH, encode, patterns
from analytics.words.spelling import count_repeats, normalise

_NUMBERS = dict(enumerate(("three", "four", "five", "six", "seven", "eight", "nine", "ten"), 3))
_MOST = 4
_TRAP, _WIDE_TRAP = 4, 20
"""Words that fit with one blank, and with two."""
_THOUGHT_OF = 0.02
"""The answer weight from which players would think of a word as a rival."""
_POPULAR = 0.002
_OPENERS = 100
_COLOUR = COLOURS @ [2, 1]
"""One for each yellow and two for each green."""


@dataclass(frozen=True)
class Reason:
    text: str
    harder: bool


def reasons(word: str) -> tuple[Reason, ...]:
    """Up to four, the weightiest kinds first. Each hints at the spelling."""
    return tuple(_reasons(shipped(), normalise(word)))[:_MOST]


def opening_colour(openers: np.ndarray, vocabulary: np.ndarray, answers: np.ndarray) -> np.ndarray:
    """How much colour the popular `openers`, (words, kinds), show against each encoded answer."""
    shares = openers[:-1].sum(axis=1)
    top = np.argpartition(-shares, _OPENERS)[:_OPENERS]
    return np.average(_COLOUR[patterns(vocabulary[top], answers)], axis=0, weights=shares[top])


def _reasons(model: Model, word: str) -> Iterator[Reason]:
    row, letters = model.rows.get(word), encode([word])
    differences = model.letters[model["answer_weight"] >= _THOUGHT_OF] != letters
    alike, pattern = _family(word, differences, blanks=1)
    kin, wider = _family(word, differences, blanks=2)
    if alike >= _TRAP:
        yield Reason(f"{_NUMBERS.get(alike, alike)} words fit {pattern}", True)
    elif kin >= _WIDE_TRAP:
        yield Reason(f"{kin} words fit {wider}", True)
    if repeats := count_repeats(letters)[0]:
        copies = max(map(word.count, word))
        doubles = "double letter" if repeats == 1 else "two double letters"
        yield Reason(doubles if copies == 2 else f"the same letter {_NUMBERS[copies]} times", True)
    if row is not None and model["openers"][row].sum() >= _POPULAR:
        yield Reason("many people open with it", False)
    colour = opening_colour(model["openers"], model.letters, letters)[0]
    if side := _side(colour, model["usual_colour"]):
        yield Reason(f"popular openers find {'little' if side < 0 else 'a lot'}", side < 0)
    if side := -1 if row is None else _side(model["recall"][row], model["usual_recall"]):
        yield Reason("slow to come to mind" if side < 0 else "quick to come to mind", side < 0)
    if rare := sorted(set(word.upper()) & set("JQVXZ")):
        yield Reason(f"few guesses try {' or '.join(rare)}", True)
    if alike == 1 and kin < _WIDE_TRAP:
        yield Reason("no other likely answer is one letter away", False)
    if not repeats:
        yield Reason("five different letters", False)


def _family(word: str, differences: np.ndarray, blanks: int) -> tuple[int, str]:
    """The most words, this one among them, that fit it with so many letters blanked, and that pattern."""
    distance = differences.sum(axis=1)
    near = differences[(distance > 0) & (distance <= blanks)]
    sizes = {
        places: 1 + int((~np.delete(near, places, axis=1).any(axis=1)).sum())
        for places in combinations(range(LENGTH), blanks)
    }
    best = max(sizes, key=sizes.__getitem__)
    return sizes[best], "".join("_" if place in best else letter for place, letter in enumerate(word.upper()))


def _side(value: float, usual: np.ndarray) -> int:
    """-1 below the usual range, 1 above it, 0 within."""
    return int(np.searchsorted(usual, value)) - 1
