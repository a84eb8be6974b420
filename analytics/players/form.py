"""A player's form: whether their results against expectation run hot and cold, and which grids were surprising.

Both rest on the context-tree predictor of `analytics.sequences`.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
from scipy.special import ndtri

from analytics.players.interface import Skill
from analytics.players.scores import standing_among, thirds, usual
from analytics.scales import Scale
from analytics.sequences import train_predictor
from analytics.words.feedback import COLOURS

Verdict = Literal["too few", "no pattern", "hot and cold", "other pattern"]

RECENT = 10
FEWEST_JUDGED = 4
"""With fewer games, what was expected of a player is only what is expected of anyone."""
FEWEST_GAMES = 20
GRADES = "+=-"
RUN_DEPTH = 3
_LAG_WEIGHTS = 0.75 ** np.arange(10)
_STREAKY_Z = 3.0
_MEMORY = np.log(100)
_DAMPING = 0.03
"""Keeps a grade that hardly ever occurs from tilting the forecast by a ratio of two tiny chances."""
_DRAWS = 4000

FEWEST_GRIDS = 40
SOLVED = 242
_KINDS, _KIND = np.unique(COLOURS, axis=0, return_inverse=True)
_START = "^"
_ROW_LETTERS = "".join(chr(ord("a") + kind) for kind in range(len(_KINDS)))
ROW_ALPHABET = _ROW_LETTERS + _START
"""A letter for each count of greens and yellows, the solved row last, and one for the start of a game."""
ROW_DEPTH = 2
TRAINING_GRIDS = 2000
_NOTABLE = 1 / 20


@dataclass(frozen=True)
class Run:
    verdict: Verdict
    streakiness: float
    """How far games resemble the ten before them, in standard errors of independent games."""
    tilt: np.ndarray
    """How much likelier than usual the latest games make each grade. All 1 unless there is a pattern."""


@dataclass(frozen=True)
class NextGame:
    """On an average puzzle."""

    scores: np.ndarray
    """Best first. NaN is a failure."""
    chances: np.ndarray

    @property
    def likeliest(self) -> int:
        return int(self.chances.argmax())

    @property
    def usual_range(self) -> list[float]:
        """A good score and a poor one: a game in five lies beyond each."""
        return self.scores[np.searchsorted(self.chances.cumsum(), [0.2, 0.8])].tolist()


@dataclass(frozen=True)
class PlayerForm:
    scores: np.ndarray
    """The latest games, oldest first."""
    beaten: np.ndarray
    """By how much each beat expectation: in the game's unit, or for times as a logarithm."""
    usual_swing: float
    """About how far one game strays from expectation, on the same scale."""
    average: float
    expected_average: float
    run: Run
    next_game: NextGame
    level: float
    """The skill model's estimate."""


@dataclass(frozen=True)
class Surprise:
    game: int
    row: int
    """The game's least likely row, from 0."""
    chance: float
    """That a game holds a row at least this unlikely."""


def form_of(skill: Skill, player: int, rows: np.ndarray, scores: np.ndarray) -> PlayerForm:
    """`rows` are the player's among the fitted results, oldest first, and `scores` what they scored."""
    scale, expected = skill.scale, skill.expected(rows)
    worst = np.fmax.reduce(scores, initial=expected.max()) + scale.step if scale.failure is None else scale.failure
    filled = np.where(np.isnan(scores), worst, scores)
    beaten = _gain(scale, filled, expected)
    if scale.kind == "steps":
        outcomes = _steps_of(scale)
        steps = np.searchsorted(scale.badness(outcomes), scale.badness(scores))
        standing, coming = standing_in(skill.chances_of(rows), steps), NextGame(outcomes, skill.chances(player))
    else:
        # Whole scores are smeared over their step. Else a slow change in expectation would regrade one score over and
        # over, and look like a pattern.
        rng = np.random.default_rng(0)
        drawn = skill.simulate(rng, [player], 1, _DRAWS).ravel()
        _, first, counts = np.unique(scale.badness(drawn), return_index=True, return_counts=True)
        smeared = filled + scale.step * rng.uniform(-0.5, 0.5, len(filled))
        standing, coming = standing_among(-_gain(scale, smeared, expected)), NextGame(drawn[first], counts / _DRAWS)
    run = read_run(beaten if scale.kind == "steps" else ndtri(standing_among(beaten)), standing)
    recent = filled[-RECENT:], expected[-RECENT:]
    average, expected_average = (usual(scale, values) for values in recent)
    coming = NextGame(coming.scores, tilted(coming.chances, run))
    good, poor = np.nan_to_num(coming.usual_range, nan=worst)
    swing = max(float(_gain(scale, good, poor)) / 2, 0.1 if scale.kind == "time" else scale.step / 2)
    level = float(skill.estimate[player])
    return PlayerForm(scores[-RECENT:], beaten[-RECENT:], swing, average, expected_average, run, coming, level)


def _steps_of(scale: Scale) -> np.ndarray:
    rising = np.arange(scale.lowest, scale.highest + scale.step / 2, scale.step)
    return np.append(rising[::-1] if scale.higher_is_better else rising, [np.nan] * scale.can_fail)


def _gain(scale: Scale, scores: np.ndarray, expected: np.ndarray) -> np.ndarray:
    if scale.kind == "time":
        return np.log(np.maximum(expected, 0.5) / np.maximum(scores, 0.5))
    return scores - expected if scale.higher_is_better else expected - scores


def standing_in(chances: np.ndarray, steps: np.ndarray) -> np.ndarray:
    """For each game, the chance that it had of ending better than it did, with a tie counting half."""
    return _middles(chances)[np.arange(len(steps)), steps]


def _middles(chances: np.ndarray) -> np.ndarray:
    return np.cumsum(chances, axis=-1) - chances / 2


def read_run(beaten: np.ndarray, standing: np.ndarray) -> Run:
    """Each game is graded by the third of its own forecast that it fell in, and the predictor learns the grades.

    A pattern needs a Bayes factor of 100 from it or, since slow swings spread thinly over many contexts, a weighted
    autocorrelation of `beaten` that independent games reach about once in 200.
    """
    level = np.ones(len(GRADES))
    if len(beaten) < FEWEST_GAMES:
        return Run("too few", 0.0, level)
    grades = grade_sequence(standing)
    predictor, streakiness = train_predictor(grades, GRADES, RUN_DEPTH), _streakiness(beaten)
    if streakiness <= _STREAKY_Z and predictor.memory <= _MEMORY:
        return Run("no pattern", streakiness, level)
    tilt = (predictor.chances(grades) + _DAMPING) / (predictor.chances("") + _DAMPING)
    return Run("hot and cold" if streakiness > _STREAKY_Z / 2 else "other pattern", streakiness, tilt)


def tilted(chances: np.ndarray, run: Run) -> np.ndarray:
    """The next game's chances, best score first, once the run is allowed for."""
    weighted = chances * run.tilt[thirds(_middles(chances))]
    return weighted / weighted.sum()


def grade_sequence(standing: np.ndarray) -> str:
    return "".join(GRADES[grade] for grade in thirds(standing).tolist())


def _streakiness(values: np.ndarray) -> float:
    """A straight line is taken out first: getting steadily better is not running hot and cold."""
    games = len(values)
    time = np.arange(games) - (games - 1) / 2
    centred = values - values.mean() - time * (time @ values) / (time @ time)
    if centred.std() < 0.05:
        return 0.0
    lags = np.arange(1, len(_LAG_WEIGHTS) + 1)
    correlations = np.array([centred[lag:] @ centred[:-lag] for lag in lags]) / (centred @ centred)
    # Taking out the line leaves independent games slightly anticorrelated.
    overlap = np.array([time[lag:] @ time[:-lag] for lag in lags]) / (time @ time)
    correlations += (1 - lags / games + overlap) / (games - 2)
    return float(_LAG_WEIGHTS @ correlations / np.sqrt(_LAG_WEIGHTS**2 @ (games - lags) / (games * (games + 2))))


def colours(row: int) -> tuple[int, int]:
    """The greens and yellows of a row's pattern."""
    greens, yellows = COLOURS[row].tolist()
    return greens, yellows


def row_sequence(grids: np.ndarray) -> str:
    """Grids, as six row patterns each with -1 where there is no row, in `ROW_ALPHABET`."""
    letters = np.column_stack([np.full(len(grids), ord(_START)), np.where(grids >= 0, ord("a") + _KIND[grids], 0)])
    return letters[letters > 0].astype(np.uint8).tobytes().decode()


def surprising_games(grids: np.ndarray, puzzles: np.ndarray, judged: np.ndarray, most: int = 3) -> list[Surprise]:
    """The rarest of the games at `judged`, if they are rarer than 1 in 20."""
    chances, rows = game_chances(grids, puzzles, judged, most)
    rarest = np.lexsort((-judged, chances))[:most]
    return [Surprise(int(judged[at]), int(rows[at]), float(chances[at])) for at in rarest if chances[at] <= _NOTABLE]


def game_chances(
    grids: np.ndarray, puzzles: np.ndarray, judged: np.ndarray, most: int
) -> tuple[np.ndarray, np.ndarray]:
    """For the games at `judged`, the chance of one as surprising, and their least likely rows.

    Games on odd puzzles are judged by a model of the latest games on even ones, and the reverse, so no model has seen
    the game or its word. The chance is never put below the share of the group's other games that were as surprising.
    It is worked out for the `most` rarest games of each half, and left at 1 for the rest.
    """
    chances, rows = np.ones(len(judged)), np.zeros(len(judged), np.int64)
    halves = [np.flatnonzero(puzzles % 2 == parity)[-TRAINING_GRIDS:] for parity in (0, 1)]
    for parity in (0, 1):
        mine = np.flatnonzero(puzzles[judged] % 2 == parity)
        if not len(mine):
            continue
        steps = _steps(row_sequence(grids[halves[1 - parity]]))
        tails = _tails(steps)
        own = _row_tails(tails, grids[judged[mine]])
        peers = _row_tails(tails, grids[halves[parity]]).min(axis=1)
        rows[mine], least = own.argmin(axis=1), own.min(axis=1)
        for at in np.lexsort((-mine, least))[:most]:
            others = peers[halves[parity] != judged[mine[at]]]
            seen = np.count_nonzero(others <= least[at]) / max(len(others), 1)
            chances[mine[at]] = max(_chance_of_any(steps, tails <= least[at]), seen)
    return chances, rows


@lru_cache(maxsize=64)
def _steps(train: str) -> np.ndarray:
    """The chance of each kind of row, by the two rows before it. The last index stands for the start of the game.

    A day's new grids all fall in one half, so the other half's model is remembered.
    """
    predictor = train_predictor(train, ROW_ALPHABET, ROW_DEPTH)
    histories = (last if last == _START else first + last for first in ROW_ALPHABET for last in ROW_ALPHABET)
    steps = np.array([predictor.chances(history) for history in histories])[:, :-1]
    return (steps / steps.sum(axis=1, keepdims=True)).reshape(len(ROW_ALPHABET), len(ROW_ALPHABET), -1)


def _tails(steps: np.ndarray) -> np.ndarray:
    """For each step, the chance of a row no likelier than it from the same position."""
    return np.einsum("abj,abij->abi", steps, steps[..., None, :] <= steps[..., None] * (1 + 1e-9))


def _row_tails(tails: np.ndarray, grids: np.ndarray) -> np.ndarray:
    kinds = np.column_stack([np.full((len(grids), 2), -1), _KIND[grids]])
    return np.where(grids >= 0, tails[kinds[:, :-2], kinds[:, 1:-1], kinds[:, 2:]], np.inf)


def _chance_of_any(steps: np.ndarray, rare: np.ndarray) -> float:
    """The exact chance that a game takes at least one of the `rare` steps."""
    playing = np.zeros(steps.shape[:2])
    playing[-1, -1] = 1
    risk, ordinary, chance = (steps * rare).sum(axis=2), steps * ~rare, 0.0
    for _ in range(6):
        chance += float(np.vdot(playing, risk))
        playing = np.pad(np.einsum("ab,abc->bc", playing, ordinary)[:, :-1], ((0, 0), (0, 2)))
    return min(chance, 1)
