"""What is left of each word's appeal once its traits are accounted for: a random effect, learnt from wrong guesses.

Each day contributes a normal approximation to its likelihood, as in expectation propagation (Minka, 2001). A day is
always played with the quirks learnt from the other days, and says nothing about its own answer, so the days used in
fitting look to the model just as a future day will.
"""

import numpy as np

from analytics.words.play import MENUS, PROBE, SLIP, TURNS

# A word has a quirk in each setting: fitting at the second guess, at the third, later; as a slip; as a probe.
SETTING = np.repeat(np.minimum(np.arange(TURNS), 2)[:, None], MENUS, axis=1)
SETTING[:, SLIP], SETTING[:, PROBE] = 3, 4
SETTINGS = 5
MEMBERS = np.eye(SETTINGS, dtype=np.float32)[SETTING.ravel()].T

SHARED_VARIANCE = 0.5
OWN_VARIANCE = np.array([[0.1], [0.05], [0.1], [0.2], [0.6]], np.float32)
DAY_VARIANCE = 0.15
"""How far a word's appeal strays on one day, however many people played it."""
PLAYERS = 4000
"""The chain's own errors make a day's two million games worth about this many independent ones."""


class Quirks:
    def __init__(self, days: int, words: int) -> None:
        # Natural parameters: the precision, and the precision times the mean.
        self.by_day = np.zeros((days, 2, SETTINGS, words), np.float32)
        self.total = np.zeros((2, SETTINGS, words))

    def estimate(self, without: int | None = None) -> np.ndarray:
        """(settings, words): the posterior mean, given every day but one."""
        precision, pull = self.total if without is None else self.total - self.by_day[without]
        pull = pull - precision * pull.sum(axis=1, keepdims=True) / (precision.sum(axis=1, keepdims=True) + 1)
        discount = 1 / (1 + precision * OWN_VARIANCE)
        shared = (pull * discount).sum(axis=0) / (1 / SHARED_VARIANCE + (precision * discount).sum(axis=0))
        return (shared + (pull - precision * shared) * discount * OWN_VARIANCE).astype(np.float32)

    def exposure(self, without: int | None = None) -> np.ndarray:
        """For each word, how much the wrong guesses have shown of its appeal when it fits."""
        return (self.total if without is None else self.total - self.by_day[without])[0, :3].sum(axis=0).clip(0)

    def learn(self, day: int, answer: int, slope: np.ndarray, curvature: np.ndarray) -> None:
        """Replace what a day says, from the slope and curvature of its fit with the other days' quirks."""
        used = self.estimate(without=day)
        slope, curvature = (MEMBERS @ part.reshape(TURNS * MENUS, -1) * PLAYERS for part in (slope, curvature))
        precision = curvature / (1 + curvature * DAY_VARIANCE)
        step = (slope / (1 + curvature * DAY_VARIANCE)).clip(-2 * precision - 0.3, 2 * precision + 0.3)
        said = np.array([precision, precision * used + step])
        said[:, :, [answer, -1]] = 0
        self.total += said - self.by_day[day]
        self.by_day[day] = said
