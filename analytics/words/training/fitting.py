"""Fit how people choose their guesses to the record, by stochastic gradient ascent (Adam: Kingma and Ba, 2015)."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from analytics.words.feedback import encode
from analytics.words.play import (
    COMMON,
    CUES,
    GIVE_UP,
    KINDS,
    LOOK_UP,
    MENUS,
    MODES,
    MOVES,
    PROBE,
    SHARP,
    SIGHTS,
    SLIP,
    TINKER,
    TURNS,
    Game,
    Habits,
)
from analytics.words.training.evidence import Evidence
from analytics.words.training.gradient import retrace
from analytics.words.training.quirks import SETTING, Quirks
from analytics.words.training.traits import letter_traits, word_traits

PLAIN_PASSES = 1
"""The first passes fit traits alone, so that quirks are left only what traits cannot explain."""
EFFORT = 0.6
RATE = 0.012
RECENT_DAYS = 90
"""The days whose openers stand for a future day's."""


class Weights:
    """An array fitted as a sum of parts, each shared along some axes, so that rounds and kinds pool what they learn."""

    def __init__(self, start: np.ndarray, parts: dict[tuple[int, ...], float]) -> None:
        self.value = start.astype(np.float32)
        self.parts = parts
        self.moments = {axes: np.zeros((2, *start.sum(axis=axes, keepdims=True).shape)) for axes in parts}
        self.steps = 0

    def climb(self, slope: np.ndarray, rate: float) -> None:
        self.steps += 1
        for axes, pace in self.parts.items():
            pooled = slope.sum(axis=axes, keepdims=True)
            mean, square = self.moments[axes]
            mean += 0.1 * (pooled - mean)
            square += 0.005 * (pooled**2 - square)
            self.value += rate * pace * mean / (np.sqrt(square / (1 - 0.995**self.steps)) + 1e-5)


class Population:
    """The habits of play, as functions of the weights being fitted."""

    def __init__(self, lexicon: pd.DataFrame, usual: np.ndarray, evidence: list[Evidence]) -> None:
        self.letters, self.usual, self.evidence = encode(list(lexicon.index)), usual, evidence
        traits = word_traits(lexicon)
        # The floor hides the bump that a word's own day leaves in a year's count of openers.
        popularity = np.log1p(usual.sum(axis=0) / 1e-4)
        table = np.column_stack([traits, letter_traits(lexicon) / 2, popularity[:-1] / 2])
        table -= np.average(table, axis=0, weights=lexicon["listed"] & ~lexicon["inflected"])
        self.traits = np.zeros((table.shape[1] + 1, len(table) + 1), np.float32)
        self.traits[:-1, :-1], self.traits[-1, -1] = table.T, 1
        keen = np.log((usual[1] / usual[1].sum() + 1e-5) / (usual[0] / usual[0].sum() + 1e-5))
        vowels = np.append(traits["vowels"], 0)
        self.opener_traits = np.column_stack([np.ones_like(keen), keen, popularity / 4, vowels]).astype(np.float32)
        self._peek, self._passes = np.zeros((), np.float32), 0
        self.quirks = Quirks(len(evidence), len(table) + 1)

        liking = np.zeros((TURNS, MENUS, len(self.traits)))
        liking[:, :, :3], liking[:, :, -1], liking[:, PROBE, -2] = 0.7, -2, 1
        for name, weight in {"plural": -2, "past": -1.5, "repeats": -0.7, "listed": 1}.items():
            liking[:, :, list(traits).index(name)] = weight
        liking[:, TINKER] *= 0.25
        liking[:, TINKER, list(traits).index("usual_pairs")] = 1
        taste = np.zeros((TURNS, MENUS, CUES, 3))
        taste[:, [SHARP, PROBE], 0, 1], taste[:, PROBE, 2:, 1] = 2, -1.5
        gate = np.zeros((TURNS, SIGHTS, MOVES, KINDS))
        gate[:, 0, [SLIP, PROBE, LOOK_UP, GIVE_UP]] = np.array([[-0.5], [-1.5], [-3.5], [-5]])
        gate[:, 0, TINKER], gate[:, 7, TINKER] = -1.5, 1
        gate[:, 1, [COMMON, SHARP]] = 0.7
        # Kinds start apart, as words first, information first, second openers and careless, or they would stay alike.
        gate[:, 0, COMMON, [0, 4]] += 1
        gate[:, 0, SHARP, [1, 5]] += 1.5
        gate[:2, 0, PROBE, 2] += 3
        gate[:, 0, SLIP, 3] += 1.5
        self.weights = {
            "liking": Weights(liking, {(0, 1): 0.5, (0,): 0.4, (1,): 0.2, (): 0.15}),
            "taste": Weights(taste, {(0,): 1.5, (): 0.7}),
            "gate": Weights(gate, {(0, 3): 0.7, (0,): 0.5, (3,): 0.4, (): 0.25}),
            "hint": Weights(np.zeros(TURNS), {(): 0.5}),
            "kinds": Weights(np.zeros((self.opener_traits.shape[1], KINDS)), {(): 0.7}),
        }

    def habits(self, openers: np.ndarray, quirks: np.ndarray) -> Habits:
        """The habits of people who open as given, (modes, words)."""
        value = {name: weights.value for name, weights in self.weights.items()}
        odds = np.exp(self.opener_traits @ value["kinds"])
        by_kind = odds * ((openers.T / (odds @ MODES)) @ MODES.T)
        appeal = (value["liking"].reshape(TURNS * MENUS, -1) @ self.traits).reshape(TURNS, MENUS, -1) + quirks[SETTING]
        return Habits(by_kind.astype(np.float32), appeal, value["taste"], value["gate"], value["hint"], self._peek)

    def game(self) -> Game:
        return Game(self.letters, self.habits(self.usual, self.quirks.estimate()).appeal)

    def coming_habits(self, days: int) -> Habits:
        """The habits on a day that follows the first `days`."""
        recent = [day.openers(self.usual) for day in self.evidence[:days][-RECENT_DAYS:]]
        return self.habits(np.mean(recent, axis=0), self.quirks.estimate())

    def past_habits(self, number: int) -> Habits:
        """The habits on a day of the record, with nothing that it taught of any word."""
        return self.habits(self.evidence[number].openers(self.usual), self.quirks.estimate(without=number))

    def fit(self, days: int, passes: int, rng: np.random.Generator, step: Callable[[], None]) -> None:
        """Go through the first `days` in random order, at a rate that falls to nothing. Calls `step` for each."""
        self._peek = np.array(np.median([day.outcomes[:, 0].sum() for day in self.evidence[:days][-180:]]), np.float32)
        rates = RATE * np.minimum(1, np.linspace(2, 0.02, days * passes)).reshape(passes, days)
        for falling in rates.tolist():
            game = self.game()
            for number, rate in zip(rng.permutation(days).tolist(), falling, strict=True):
                self._learn(game, number, rate, rng)
                step()
            self._passes += 1

    def _learn(self, game: Game, number: int, rate: float, rng: np.random.Generator) -> None:
        evidence, habits = self.evidence[number], self.past_habits(number)
        day = game.play(habits, evidence.answer, rng, EFFORT)
        slopes = retrace(game, habits, day, evidence)
        if self._passes >= PLAIN_PASSES:
            self.quirks.learn(number, evidence.answer, slopes.excess, slopes.curvature)
        opened = habits.openers[day.openers]
        within_mode = opened / (opened @ MODES @ MODES.T).clip(1e-30)
        worth = slopes.openers[day.openers]
        by_name = {
            "liking": (slopes.appeal.reshape(TURNS * MENUS, -1) @ self.traits.T).reshape(TURNS, MENUS, -1),
            "taste": slopes.taste,
            "gate": slopes.gate,
            "hint": slopes.hint,
            "kinds": self.opener_traits[day.openers].T @ (worth - within_mode * (worth @ MODES @ MODES.T)),
        }
        for name, weights in self.weights.items():
            weights.climb(by_name[name], rate)
