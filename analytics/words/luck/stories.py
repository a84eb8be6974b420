"""The ways in which a grid could have come about: words that people would play, and that give its colours.

They are followed row by row with a particle filter that keeps the likely ones exactly and samples the rest (Fearnhead
and Clifford, 2003). A game whose words are known has one story. Many games are followed at once, for speed.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analytics.words.luck.choices import Turn, Words, familiar_words
from analytics.words.luck.colouring import FOUND, GREENS, WIN
from analytics.words.luck.openers import colours_against
from analytics.words.luck.plays import Habits, Play
from analytics.words.luck.positions import Positions, runs
from analytics.words.sampling import thin

_OFFERS = 64
"""Where many words give a row's colours, a sample stands for them: this many, and more for more stories."""
_LOOKED_AHEAD = 32


@dataclass(frozen=True)
class Stories:
    """Of one game."""

    likelihood: float
    """Of the grid, given the answer."""
    chance: np.ndarray
    opener: np.ndarray
    """Rows of the vocabulary."""
    luck: np.ndarray
    left: np.ndarray
    """Both (rows, stories)."""


def stories_of(plays: Sequence[Play], habits: Sequence[Habits], count: int) -> list[Stories]:
    """Up to about `count` for each game, and always the same ones."""
    rng = np.random.default_rng(plays[0].rows)
    ends = [play.guesses[-1] if play.guesses else play.answer or "" for play in plays]
    words = familiar_words().including([*ends, *(word for play in plays for word in play.guesses or ())])
    answers = np.array([words.clue_bits(words.row(end), end) for end in ends])
    offers = [_offers(*one, words, count, rng) for one in zip(plays, habits, ends, answers, strict=True)]
    loose, lengths = np.array([one.loose for one in habits]), np.array([len(play.rows) for play in plays])

    # For each story so far: its game, its position, its chance, its promise, and the clues that it has tested.
    game = np.arange(len(plays))
    at, tested = np.zeros_like(game), np.zeros(len(game), np.uint64)
    chance = promise = np.ones(len(game))
    positions, past, told = Positions.start(), np.zeros((0, len(game))), {}
    for turn in range(lengths.max()):
        playing = np.flatnonzero(lengths > turn).tolist()
        found = [offers[one][turn] for one in playing]
        guesses, bits, weights, promises = map(np.concatenate, zip(*found, strict=True))
        sizes, got = np.zeros_like(lengths), np.zeros_like(lengths)
        sizes[playing], got[playing] = [len(one[0]) for one in found], [plays[one].rows[turn] for one in playing]

        story, offer = np.repeat(np.arange(len(game)), sizes[game]), runs(sizes, game)
        shares, owner = chance[story] * weights[offer], game[story]
        if turn:
            before = Turn.at(positions, at, tested, answers[game], loose[game])
            shares *= before.chances(story, bits[offer], words.appeal[guesses][offer])
        promise = np.sqrt(promise)[story] * promises[offer]
        guide = shares * promise
        kept, boost = thin(guide / np.bincount(owner, guide)[owner], count * len(playing), rng)
        story, offer, game, chance, promise = story[kept], offer[kept], owner[kept], shares[kept] * boost, promise[kept]

        positions, luck = positions.play(at[story], words.keys[guesses[offer]], got[game])
        at, tested = np.arange(len(game)), tested[story] | bits[offer]
        past = np.vstack([past[:, story], guesses[offer], luck, positions.words_left() * (got[game] != WIN)])
        for one in np.flatnonzero(lengths == turn + 1).tolist():
            own = slice(*np.searchsorted(game, [one, one + 1]))
            opener, total = past[0, own].astype(int), chance[own].sum()
            told[one] = Stories(total, chance[own] / total, opener, past[1::3, own], past[2::3, own])
    return [told[one] for one in range(len(plays))]


def _offers(
    play: Play, habits: Habits, answer: str, answer_bits: np.ndarray, words: Words, count: int, rng: np.random.Generator
) -> list[tuple[np.ndarray, ...]]:
    """For each row: the words that could have been played, their clue bits, their weights, and their promise.

    A word is promising if the likely words of later rows fit its clues. That only steers the sampling.
    """
    offers: list[tuple[np.ndarray, ...]] = []
    later: list[tuple[np.ndarray, np.ndarray]] = []
    for turn in reversed(range(len(play.rows))):
        rows = _showing(play, turn, words)
        weights = habits.openers[rows] if len(rows) > 1 and not turn else np.ones(len(rows))
        if len(rows) > (most := _OFFERS + count * (1 if turn else 6)):
            kept, boost = thin(np.exp(words.appeal[rows]) if turn else weights, most, rng)
            rows, weights = rows[kept], weights[kept] * boost
        bits, promise = words.clue_bits(rows, answer), np.ones(len(rows))
        for wrong, shares in later:
            promise *= (bits[:, None] & wrong == 0) @ shares + 0.1
        if turn and play.rows[turn] != WIN and not play.guesses:
            shares = np.exp(words.appeal[rows]) * weights * promise
            likely = np.argsort(-shares)[:_LOOKED_AHEAD]
            later.append((bits[likely] ^ answer_bits, shares[likely] / shares[likely].sum()))
        offers.insert(0, (rows, bits, weights, promise))
    return offers


def _showing(play: Play, turn: int, words: Words) -> np.ndarray:
    """The words that could have been played in this row."""
    row, answer = play.rows[turn], play.answer or ""
    if play.guesses or row == WIN:
        return np.array([words.row(play.guesses[turn] if play.guesses else answer)])
    shown = colours_against(answer)[0]
    if len(rows := np.flatnonzero(shown == row)):
        return rows
    # It was an unfamiliar word, so those with the nearest colours stand in.
    distance = np.bitwise_count(GREENS ^ GREENS[row]) + np.abs(FOUND - FOUND[row])
    distances = np.where(shown == WIN, np.inf, distance[shown])
    return np.flatnonzero(distances == distances.min())
