"""Rows as the store hands them over: long strings of packed numbers, which numpy takes apart."""

from collections.abc import Sequence

import numpy as np
from cachetools import LRUCache

from bot.results.columns import Flags, Ints
from bot.store.snapshot import BLOCK, Snapshot, Word

_CACHE_BYTES = 24_000_000
_ENTRY_BYTES = 600
_blocks: LRUCache[tuple[object, ...], Ints] = LRUCache(_CACHE_BYTES, lambda rows: rows.nbytes + _ENTRY_BYTES)


def load(
    snapshot: Snapshot, game: str, days: tuple[int, int], words: Sequence[Word], players: Sequence[int] | None
) -> Ints:
    """Shape (words, submissions). Of a long history, only the blocks that have changed since last time are read.

    A game must always be asked for with the same words.
    """

    def read(first: int, last: int) -> Ints:
        return np.array([numbers(text) for text in snapshot.submissions(game, (first, last), words, players)])

    stamps = snapshot.stamps(game, days) if players is None and days[1] - days[0] > BLOCK else None
    if not stamps:
        return read(*days)
    parts = []
    for block, stamp in stamps:
        span = max(block * BLOCK, days[0]), min((block + 1) * BLOCK - 1, days[1])
        if (rows := _blocks.get(key := (snapshot.server, game, *span, stamp))) is None:
            rows = read(*span)
            if rows.nbytes < _CACHE_BYTES // 2:
                _blocks[key] = rows
        parts.append(rows)
    return np.concatenate(parts, axis=1)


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
