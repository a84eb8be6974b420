"""What can be read off a word's letters alone."""

import re

import numpy as np

from analytics.errors import InputError
from analytics.words.feedback import LENGTH, LETTERS

VOWELS = np.array([ord(letter) - ord("a") for letter in "aeiou"])


def normalise(word: str) -> str:
    """The word in lower case without spaces. The error never repeats the word, which may be today's answer."""
    letters = "".join(word.split())
    if not re.fullmatch("[A-Za-z]{5}", letters):
        raise InputError("A word must be exactly five letters from A to Z.")
    return letters.lower()


def letter_counts(letters: np.ndarray) -> np.ndarray:
    """How often each encoded word holds each letter, as an (n, 26) array."""
    cells = np.arange(len(letters))[:, None] * LETTERS + letters
    return np.bincount(cells.ravel(), minlength=len(letters) * LETTERS).astype(np.uint8).reshape(-1, LETTERS)


def count_repeats(letters: np.ndarray) -> np.ndarray:
    """How many of each encoded word's letters repeat an earlier one: 2 for EERIE."""
    return LENGTH - np.count_nonzero(letter_counts(letters), axis=1)


def guess_syllables(word: str) -> int:
    """Runs of vowels, less a silent final e: for words that no pronouncing dictionary holds."""
    silent = re.search("[^aeiouy]e$|[^aeiouytd]ed$|[^aeiouyscxzgh]es$", word) and not re.search("[^aeiouyl]le$", word)
    return max(1, len(re.findall("[aeiouy]+", word)) - bool(silent))
