"""`python -m benchmarks.sign_fitting` prints the weights of a grid's sign, fitted to simulated players alone."""

import numpy as np

from analytics.words.luck import Play, signs
from tests.wordlers import anyone, draw_answers

GROUPS, PLAYERS, DAYS = 60, 20, 100
GAMES = 45
"""The weights are the best for a player with this many grids. Fewer would take more of a style for skill."""
_SCORES = 7


def terms_of(plays: list[Play]) -> np.ndarray:
    answers, answer_of = np.unique([play.answer for play in plays], return_inverse=True)
    return signs.terms([play.grid for play in plays], answers.tolist(), answer_of)


def simulated(rng: np.random.Generator) -> np.ndarray:
    """(terms, players, days) of one group."""
    answers = draw_answers(rng, DAYS)
    return terms_of([play for _ in range(PLAYERS) for play in anyone(rng).plays(rng, answers)]).reshape(
        -1, PLAYERS, DAYS
    )


def fit(groups: np.ndarray) -> np.ndarray:
    """The best linear predictor of a player's mean score from their mean terms, once day and score are taken out."""
    terms = np.concatenate(groups - groups.mean(axis=2, keepdims=True), axis=1, dtype=float)
    flat = terms.reshape(len(terms), -1)
    by_score = np.linalg.lstsq(flat[:_SCORES].T, flat[_SCORES:].T, rcond=1e-4)[0]
    mixing = np.block([[np.arange(_SCORES), np.zeros(len(terms) - _SCORES)], [-by_score.T, np.eye(by_score.shape[1])]])
    means = mixing @ terms.mean(axis=2)
    within = (np.cov(mixing @ flat) - np.cov(means)) * DAYS / (DAYS - 1)
    between = np.cov(means) - within / DAYS
    weights = np.linalg.solve(between + within / GAMES + 1e-5 * np.eye(len(means)), between[0])
    weights[0] = 0
    weights *= between[0, 0] / (weights @ between[0])
    noise, style = weights @ within @ weights, weights @ between @ weights - between[0, 0]
    print(
        f"A game's noise is {noise**0.5:.2f} against its score's {within[0, 0] ** 0.5:.2f}; style is {style**0.5:.2f}"
    )
    weights = weights @ mixing
    weights[:_SCORES] -= weights @ groups.mean(axis=(0, 2, 3))
    return weights


def main() -> None:
    rng = np.random.default_rng(0)
    print(fit(np.array([simulated(rng) for _ in range(GROUPS)])).round(2).tolist())


if __name__ == "__main__":
    main()
