"""`python -m benchmarks.luck_fitting DATA` prints the luck model's weights, fitted to the games on even puzzles."""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.optimize import least_squares, minimize
from sklearn.linear_model import LogisticRegression, PoissonRegressor

from analytics.words.artifact import shipped
from analytics.words.luck import Play, blind, choices, judge, positions, rough_luck
from analytics.words.luck.colouring import colouring
from analytics.words.luck.positions import Positions
from benchmarks.luck import real_plays

Move = tuple[int, np.ndarray, choices.Turn, str]
ONE = np.zeros(1, np.intp)


def moves_of(play: Play) -> Iterator[Move]:
    """Each familiar guess after the opener: its row of the vocabulary, the answers that fit, the turn, the answer."""
    words = choices.familiar_words().including([*play.guesses, play.answer])
    position, tested = Positions.start(), np.zeros(1, np.uint64)
    known = words.clue_bits([words.row(play.answer)], play.answer), np.array([not play.hard], float)
    for word, got in zip(play.guesses, play.rows, strict=True):
        row = words.row(word)
        if position.rows and word in shipped().rows:
            yield (
                row,
                colouring().answers[position.answers],
                choices.Turn.at(position, ONE, tested, *known),
                play.answer,
            )
        position, _ = position.play(ONE, words.keys[[row]], np.array([got]))
        tested = tested | words.clue_bits(row, play.answer)


def fit_worth(plays: list[Play]) -> np.ndarray:
    """The worth that leaves score plus luck steadiest, which is the true one where the form is right."""
    scores = np.array([play.score for play in plays])

    def residuals(worth: np.ndarray) -> np.ndarray:
        positions.WORTH[:] = worth
        positions.expect_of_opener.cache_clear()
        fair = scores + rough_luck(plays)
        return fair - fair.mean()

    return least_squares(residuals, positions.WORTH.copy(), max_nfev=5).x


def fit_appeal(moves: list[Move]) -> np.ndarray:
    """A conditional logit among the answers that fit."""
    menus = [(row, menu) for row, menu, *_ in moves if row in menu]
    terms, sizes = choices.word_terms(), np.array([len(menu) for _, menu in menus])
    offered, chosen = np.concatenate([menu for _, menu in menus]), [row for row, _ in menus]

    def loss(weights: np.ndarray) -> float:
        appeal = weights @ terms
        return np.log(np.add.reduceat(np.exp(appeal)[offered], sizes.cumsum() - sizes)).mean() - appeal[chosen].mean()

    return minimize(loss, np.zeros(len(terms))).x


def fit_moves(moves: list[Move], rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Whether the word fits, and a Poisson regression for those that do not, on a sample of the words passed over."""
    words, everything = choices.familiar_words(), np.arange(len(shipped().rows))
    sights, fitted, terms, played, weights = [], [], [], [], []
    for row, _, turn, answer in moves:
        offered, fits = turn.unfitting_terms(0 * everything, words.clue_bits(everything, answer), words.appeal)
        sights.append(turn.position_terms()[:, 0])
        fitted.append(fits[row])
        share = np.where(offered[6] > 0, 0.01, 0.2)
        share[row] = 1
        kept = ~fits & (rng.random(len(fits)) < share)
        terms.append(offered[:, kept].T), played.append(everything[kept] == row), weights.append(1 / share[kept])
    fitting = LogisticRegression(C=10, fit_intercept=False).fit(sights, fitted)
    rest = PoissonRegressor(alpha=1e-9, fit_intercept=False, solver="newton-cholesky", tol=1e-9)
    rest.fit(np.vstack(terms).astype(float), np.concatenate(played), np.concatenate(weights))
    return fitting.coef_[0], rest.coef_


def fit_choices(plays: list[Play]) -> dict[str, np.ndarray]:
    """Sets the weights of `choices` to those that suit these games, and returns them."""
    choices.APPEAL[:] = fit_appeal([move for play in plays for move in moves_of(play)])
    choices.familiar_words.cache_clear()
    moves = [move for play in plays for move in moves_of(play)]
    choices.FITTING[:], choices.UNFITTING[:] = fit_moves(moves, np.random.default_rng(0))
    return {name: getattr(choices, name).copy() for name in ("APPEAL", "FITTING", "UNFITTING")}


def fit_blind(plays: list[Play]) -> np.ndarray:
    plays = [play for play in plays if play.score > 1]
    terms = [blind.terms(play) for play in plays]
    return np.linalg.lstsq(terms, [judge(play).luck for play in plays])[0]


def main(data: Path) -> None:
    plays = [play for play in real_plays(data) if play.puzzle % 2 == 0]
    for name, weights in fit_choices(plays).items():
        print(f"{name} = np.array({weights.round(2).tolist()})", flush=True)
    print(f"WORTH = np.array({fit_worth(plays).round(3).tolist()})")
    print(f"blind.WEIGHTS = np.array({fit_blind(plays).round(2).tolist()})")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
