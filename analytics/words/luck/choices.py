"""Which word a person plays after the opener: the model of play's appeal of each word, in a form quick to invert.

A word that fits every clue is chosen from those that do by its appeal. Any other has a log-linear rate, by the clues
that it overlooks or sets aside. `benchmarks.luck_fitting` finds the weights.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from math import log

import numpy as np

from analytics.words.artifact import shipped
from analytics.words.feedback import LENGTH, LETTERS, encode
from analytics.words.knowledge import FACTS, HAS_LETTER, facts_of
from analytics.words.luck.colouring import colouring, keys_of
from analytics.words.luck.positions import BOARD_GREENS, Positions
from analytics.words.play import COMMON, PROBE, SHARP
from analytics.words.spelling import count_repeats, letter_counts

APPEAL = np.array([0.11, 0.75, 0.01, 0.12, 0.47, -0.33])
"""The weights of `word_terms`."""
FITTING = np.array([2.32, -0.89, 0.81, 0.4])
"""The weights of `Turn.position_terms` in the log odds that the word will fit every clue."""
UNFITTING = np.array([-2.96, 0.61, -0.87, -0.04, -2.93, -1.65, -8.28, 5.37, -1.85, 0.26, 1.99])
"""The weights of `Turn.unfitting_terms`."""
_USUAL_ASIDE = 0.054
"""The share of games whose colours show a clue set aside, among the fitted players outside hard mode."""
# A word's clue bits: its letters, then the second copies of the answer's letters, then where it has those letters.
_LETTER_BITS, _CONTENT_BITS = np.uint64(2**LETTERS - 1), np.uint64(2 ** (LETTERS + LENGTH) - 1)


def looseness(aside: int, games: int) -> float:
    """0 in hard mode, 1 for the fitted players outside it, and more for someone who sets clues aside more often."""
    return 1 + log((aside / _USUAL_ASIDE + 10) / (games + 10)) / 5


def word_terms() -> np.ndarray:
    """(terms, vocabulary): what draws people to a word."""
    model = shipped()
    appeal = model["appeal"][:3, :, :-1].mean(axis=0, dtype=float)
    holds = letter_counts(model.letters) > 0
    usual_letters = holds @ np.average(holds, axis=0, weights=model["answer_weight"])
    likeness = np.log(model["answer_weight"])
    return np.array([*appeal[[COMMON, SHARP, PROBE]], likeness, usual_letters, count_repeats(model.letters)])


@dataclass(frozen=True)
class Words:
    """The vocabulary, followed by any unfamiliar words that are needed."""

    unfamiliar: tuple[str, ...]
    keys: np.ndarray
    facts: np.ndarray
    appeal: np.ndarray
    """As a log weight."""

    def row(self, word: str) -> int:
        return shipped().rows[word] if word in shipped().rows else len(shipped().rows) + self.unfamiliar.index(word)

    def including(self, words: Sequence[str]) -> "Words":
        if not (new := tuple(sorted({word for word in words if word not in shipped().rows}))):
            return self
        keys, facts = np.vstack([self.keys, keys_of(encode(new))]), np.hstack([self.facts, facts_of(encode(new))])
        return Words(new, keys, facts, np.append(self.appeal, [self.appeal.min()] * len(new)))

    def clue_bits(self, rows: np.ndarray | int, answer: str) -> np.ndarray:
        """Those of the words' facts (`analytics.words.knowledge`) that can matter against this answer, as bits."""
        return _fact_bits(answer)[self.facts[:, rows]].sum(axis=0)

    @cached_property
    def answer_appeal(self) -> np.ndarray:
        return np.exp(self.appeal[colouring().answers])


@cache
def familiar_words() -> Words:
    appeal, letters = APPEAL @ word_terms(), shipped().letters
    return Words((), keys_of(letters), facts_of(letters), appeal - np.log(np.exp(appeal).sum() / 1000))


@lru_cache(maxsize=400)
def _fact_bits(answer: str) -> np.ndarray:
    letters = np.unique(encode([answer])).astype(int)
    places = np.arange(LENGTH)[:, None] * LETTERS + letters
    bits = np.zeros(FACTS, np.uint64)
    bits[HAS_LETTER] = 1 << np.arange(LETTERS)
    bits[HAS_LETTER.stop + letters] = 1 << LETTERS + np.arange(len(letters))
    bits[places.ravel()] = 1 << LETTERS + LENGTH + np.arange(places.size)
    return bits


@dataclass(frozen=True)
class Turn:
    """Many stories before a guess. Every array has an entry for each."""

    choice: np.ndarray
    """The log of the total appeal of the answers that fit."""
    greens: np.ndarray
    tested: np.ndarray
    """The clue bits of all earlier guesses."""
    answer: np.ndarray
    """The answer's clue bits."""
    loose: np.ndarray

    @classmethod
    def at(cls, positions: Positions, picked: np.ndarray, *known: np.ndarray) -> "Turn":
        choice = np.log(positions.total(familiar_words().answer_appeal)[picked] + 0.01)
        return cls(choice, BOARD_GREENS[positions.boards[picked]], *known)

    def chances(self, stories: np.ndarray, bits: np.ndarray, appeal: np.ndarray) -> np.ndarray:
        """That each word, given by its clue bits and appeal, is played next in its story."""
        fitting = -np.logaddexp(0, -FITTING @ self.position_terms())
        terms, fits = self.unfitting_terms(stories, bits, appeal)
        share = fitting[stories] + np.minimum(appeal - self.choice[stories], 0)
        return np.exp(np.where(fits, share, UNFITTING.astype(np.float32) @ terms))

    def position_terms(self) -> np.ndarray:
        return np.array([np.ones(len(self.choice)), self.loose, self.greens, self.choice])

    def unfitting_terms(self, stories: np.ndarray, bits: np.ndarray, appeal: np.ndarray) -> tuple[np.ndarray, ...]:
        """(terms, words), and which of the words fit every clue. The last terms are for those that set one aside."""
        tested = self.tested[stories]
        clash = tested & (bits ^ self.answer[stories])
        refuted, drops = clash & bits, np.bitwise_count(clash & ~bits)
        fresh = np.bitwise_count(bits & ~tested & _LETTER_BITS)
        terms = np.ones((len(UNFITTING), len(bits)), np.float32)
        terms[1], terms[2], terms[3] = appeal, self.choice[stories], self.greens[stories]
        terms[4], terms[5] = np.bitwise_count(refuted & _CONTENT_BITS), np.bitwise_count(refuted & ~_CONTENT_BITS)
        terms[7], terms[8], terms[9], terms[10] = self.loose[stories], np.minimum(drops, 3), fresh, fresh == LENGTH
        terms[6:] *= drops > 0
        return terms, clash == 0
