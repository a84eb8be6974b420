"""The vocabulary, and the six attributes that the contest paper gives a word."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from analytics.words.artifact import Model, shipped
from analytics.words.feedback import encode
from analytics.words.spelling import count_repeats, guess_syllables, normalise


@dataclass(frozen=True)
class Vocabulary:
    words: tuple[str, ...]
    frequency: np.ndarray
    """On the Zipf scale."""
    answer_weight: np.ndarray
    """How much each word is like those chosen as answers, by its use and grammar."""


@dataclass(frozen=True)
class Attributes:
    familiar: np.ndarray
    part_of_speech: np.ndarray
    frequency: np.ndarray
    syllables: np.ndarray
    repeats: np.ndarray
    polarity: np.ndarray
    subjectivity: np.ndarray


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary(tuple(shipped().rows), shipped()["frequency"], shipped()["answer_weight"])


def attributes(words: Sequence[str], model: Model | None = None) -> Attributes:
    """An unfamiliar word is taken for a rare and neutral noun."""
    model = model or shipped()
    index = model.rows
    words = [word if word in index else normalise(word) for word in words]
    at = np.array([index.get(word, -1) for word in words], int)
    familiar = at >= 0
    syllables = model["syllables"][at].astype(int)
    syllables[~familiar] = [guess_syllables(words[i]) for i in np.flatnonzero(~familiar)]
    return Attributes(
        familiar,
        np.where(familiar, model["part_of_speech"][at], "noun"),
        np.where(familiar, model["frequency"][at], 1.0),
        syllables,
        count_repeats(encode(words)),
        np.where(familiar, model["polarity"][at], 0.0),
        np.where(familiar, model["subjectivity"][at], 0.0),
    )
