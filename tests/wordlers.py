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
    probes: float = 0
    """How often, with several answers left, they look among all words for one that tells them apart."""
    stumped: float = 0
    """How often, with few answers left, they cannot think of one and play a word that misses some of the clues."""

    def guesses(self, rng, answer):
        words, weights, clues = _likely()
        fitting = before = np.arange(len(words))
        played = []
        while len(played) < 6 and answer not in played:
            pool, care = before if rng.random() < self.slips else fitting, self.care
            if self.probes and played and len(played) < 5 and len(fitting) > 3 and rng.random() < self.probes:
                pool, care = np.arange(len(words)), 4 * care
            elif self.stumped and len(fitting) <= 3 and rng.random() < self.stumped:
                pool = np.flatnonzero(clues[played[0]] == clues[played[0], answer])
            reach = weights[pool].cumsum()
            thought = pool[np.searchsorted(reach, rng.random(care) * reach[-1])].tolist()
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
_OPENERS = "slate audio crane house adieu stare raise heart arise train irate least crate trace about"
_SECONDS = "moist cloud pound sound point climb"


def anyone(rng):
    """Of every skill and style: with no opener, one, or a fixed pair, and from hard mode to frequent probes."""
    openers = tuple(str(rng.choice(one.split())) for one in (_OPENERS, _SECONDS))[: rng.choice(3, p=[0.4, 0.52, 0.08])]
    care, probes = int(rng.choice([1, 2, 4, 10])), rng.choice([0, 0, 0.1, 0.4])
    return Wordler(care, rng.uniform(0, 0.3), openers, probes, rng.uniform(0, 0.2))
