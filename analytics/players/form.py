"""A player's form: whether their results against expectation run hot and cold, and which grids were surprising.

Both rest on the context-tree predictor of `analytics.sequences`.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from analytics.players.ordinal import SCORES
from analytics.sequences import train_predictor
from analytics.words.feedback import COLOURS

Verdict = Literal["too few", "no pattern", "hot and cold", "other pattern"]

FEWEST_GAMES = 20
GRADES = "+=-"
RUN_DEPTH = 3
_LAG_WEIGHTS = 0.75 ** np.arange(10)
_STREAKY_Z = 3.0
_MEMORY = np.log(100)
_DAMPING = 0.03
"""Keeps a grade that hardly ever occurs from tilting the forecast by a ratio of two tiny chances."""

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
    beaten: np.ndarray
    """By how many guesses each game beat expectation."""
    verdict: Verdict
    streakiness: float
    """How far games resemble the ten before them, in standard errors of independent games."""
    forecast: np.ndarray
    """The next game's chances of 1..6 and X."""


@dataclass(frozen=True)
class Surprise:
    game: int
    row: int
    """The game's least likely row, from 0."""
    chance: float
    """That a game holds a row at least this unlikely."""


def read_run(scores: np.ndarray, expected: np.ndarray, next_game: np.ndarray) -> Run:
    """`expected` has the seven chances that each of a player's `scores` had, and `next_game` those of a new day.

    The predictor learns the games' grades. A pattern needs a Bayes factor of 100 from it or, since slow swings spread
    thinly over many contexts, a weighted autocorrelation that independent games reach about once in 200.
    """
    beaten = expected @ SCORES - scores
    if len(scores) < FEWEST_GAMES:
        return Run(beaten, "too few", 0.0, next_game)
    grades = grade_sequence(scores, expected)
    predictor = train_predictor(grades, GRADES, RUN_DEPTH)
    tilt = (predictor.chances(grades) + _DAMPING) / (predictor.chances("") + _DAMPING)
    forecast = next_game * tilt[_grades(next_game)]
    streakiness = _streakiness(beaten)
    verdict: Verdict = "no pattern"
    if streakiness > _STREAKY_Z or predictor.memory > _MEMORY:
        verdict = "hot and cold" if streakiness > _STREAKY_Z / 2 else "other pattern"
    return Run(beaten, verdict, streakiness, forecast / forecast.sum())


def grade_sequence(scores: np.ndarray, expected: np.ndarray) -> str:
    """Each game as one of `GRADES`, by the third of its own forecast that it fell in."""
    return "".join(GRADES[grade] for grade in _grades(expected)[np.arange(len(scores)), scores - 1].tolist())


def _grades(chances: np.ndarray) -> np.ndarray:
    return np.minimum(3 * (np.cumsum(chances, axis=-1) - chances / 2), 2).astype(np.int64)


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


def _steps(train: str) -> np.ndarray:
    """The chance of each kind of row, by the two rows before it. The last index stands for the start of the game."""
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
