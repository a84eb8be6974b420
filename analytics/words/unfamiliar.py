"""A word from outside the vocabulary, played on the spot as if it came to mind like the rarest words within it."""

import numpy as np

from analytics.words.artifact import Model
from analytics.words.feedback import encode
from analytics.words.play import Game, Habits
from analytics.words.scale import calibrated

_EFFORT = 2.5


def play_unfamiliar(model: Model, word: str) -> np.ndarray:
    """The seven shares. The same word always gets the same ones."""
    letters, row = encode([word]), len(model.rows)
    appeal = np.insert(model["appeal"].astype(np.float32), row, model["unfamiliar_appeal"], axis=-1)
    openers = np.insert(model["openers"], row, 0, axis=0)
    habits = Habits(openers, appeal, model["taste"], model["gate"], model["hint"], model["peek"])
    day = Game(np.concatenate([model.letters, letters]), appeal).play(habits, row, np.random.default_rng(0), _EFFORT)
    return calibrated(model["lines"], day.outcomes.sum(axis=1))
