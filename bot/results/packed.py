"""Rows as the store hands them over: long strings of packed numbers, which numpy takes apart."""

import numpy as np

from bot.results.columns import Flags, Ints
from bot.store.snapshot import Word


def numbers(text: str) -> Ints:
    return np.fromstring(text, dtype=np.int64, sep=",")


def unpack(packed: Ints, word: Word) -> list[Ints]:
    """A column for each of the word's expressions."""
    columns, shift = [], sum(word.values())
    for width in word.values():
        shift -= width
        columns.append((packed >> shift) & ((1 << width) - 1))
    return columns


def firsts(*keys: Ints) -> Flags:
    """Marks the first of each run of rows with equal keys."""
    first = np.zeros(len(keys[0]), dtype=bool)
    first[:1] = True
    for key in keys:
        first[1:] |= key[1:] != key[:-1]
    return first
