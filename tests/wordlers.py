"""Simulated Wordle players. They share only the vocabulary with the luck model, and choose by rules of their own."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from analytics.words import vocabulary
from analytics.words.feedback import encode, patterns
from analytics.words.luck import Play, grid_of


@cache
def _likely():
    weights = vocabulary().answer_weight
    rows = np.argsort(-weights, kind="stable")[:3000]
    words = [vocabulary().words[row] for row in rows]
    return words, weights[rows], patterns(encode(words), encode(words))


def draw_answers(rng, count):
    words, weights, _ = _likely()
    return rng.choice(len(words), count, p=weights / weights.sum()).tolist()


@dataclass(frozen=True)
class Wordler:
    care: int
    """How many words they think of before playing the most telling."""
    slips: float
    """How often they overlook the last row's clues."""
    openers: tuple[str, ...] = ()
    """The words that they start with, whatever the colours."""

    def guesses(self, rng, answer):
        words, weights, clues = _likely()
        fitting = before = np.arange(len(words))
        played = []
        while len(played) < 6 and answer not in played:
            pool = before if rng.random() < self.slips else fitting
            reach = weights[pool].cumsum()
            thought = pool[np.searchsorted(reach, rng.random(self.care) * reach[-1])].tolist()
            guess = max(thought, key=lambda word: len(set(clues[word, fitting[:60]].tolist())))
            played.append(words.index(self.openers[len(played)]) if len(played) < len(self.openers) else guess)
            before, fitting = fitting, fitting[clues[played[-1], fitting] == clues[played[-1], answer]]
        return tuple(words[row] for row in played)

    def score(self, rng, answer):
        guesses = self.guesses(rng, answer)
        return len(guesses) + (guesses[-1] != _likely()[0][answer])

    def plays(self, rng, answers, player=None):
        """With their words, on puzzles numbered from 0."""
        played = [(self.guesses(rng, answer), _likely()[0][answer]) for answer in answers]
        return [Play(grid_of(*game), game[1], game[0], None, player, puzzle) for puzzle, game in enumerate(played)]


STRONG, WEAK = Wordler(12, 0.03), Wordler(1, 0.3)
