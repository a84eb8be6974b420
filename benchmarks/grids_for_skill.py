"""Whether a grid tells two players apart sooner than its score does.

python -m benchmarks.grids_for_skill DATA

Each way turns a game into one number. Simulated players put it on the scale of guesses, so that nothing is fitted to
the real groups but its scatter. The same normal model, with player and day effects, then estimates each pair's gap.
"""

import itertools
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from analytics.words.feedback import COLOURS
from analytics.words.luck import History, Play, choices, judge_all
from analytics.words.luck.stories import stories_of
from benchmarks.luck_fitting import fit_choices
from tests.wordlers import STRONG, WEAK, Wordler, draw_answers

SPREAD = 0.17
"""The prior on skills, in guesses."""
SHIPPED = {name: getattr(choices, name).copy() for name in ("APPEAL", "FITTING", "UNFITTING")}
OPENERS = [(), ("slate",), ("audio",), (), ("crane",), ("house",)]


def simulated(rng: np.random.Generator, players: int, days: int) -> tuple[list[Play], np.ndarray]:
    """Games from their colours alone, and each player's true mean score."""
    answers, others = draw_answers(rng, days), draw_answers(rng, 2500)
    cast = [Wordler(int(rng.choice([1, 2, 4, 10])), rng.uniform(0, 0.3), OPENERS[at % 6]) for at in range(players)]
    plays = [replace(play, guesses=None) for at, one in enumerate(cast) for play in one.plays(rng, answers, at)]
    return plays, np.array([np.mean([one.score(rng, answer) for answer in others]) for one in cast])


def real(data: Path, name: str) -> list[Play]:
    words = pd.read_csv(data / "answers.csv", index_col="puzzle")["word"]
    games = pd.read_csv(data / "groups" / f"{name}.csv").dropna(subset="grid")
    return [Play(one.grid, words[one.puzzle], player=one.player, puzzle=one.puzzle) for one in games.itertuples()]


def use(model: dict[str, np.ndarray]) -> None:
    for name, weights in model.items():
        getattr(choices, name)[:] = weights
    choices.familiar_words.cache_clear()


def log_likelihoods(plays: list[Play], model: dict[str, np.ndarray]) -> np.ndarray:
    """Of each whole grid, for a player who chooses by these weights."""
    use(model)
    habits = replace(History().habits(plays[0]), loose=1)
    batches = (plays[at : at + 10] for at in range(0, len(plays), 10))
    return np.log([one.likelihood for batch in batches for one in stories_of(batch, [habits] * len(batch), 64)])


def measures(plays: list[Play], models: list[dict[str, np.ndarray]]) -> pd.DataFrame:
    """A row for each game. Higher is worse."""
    weak, strong = (log_likelihoods(plays, model) for model in models)
    use(SHIPPED)
    judged = judge_all(plays)
    table = pd.DataFrame([{"player": one.player, "puzzle": one.puzzle, "score": one.score} for one in plays])
    first, luck = np.array([(one.rows[0].luck, one.luck) for one in judged]).T
    colours = np.array([COLOURS[one.rows[0]] @ [0.33, 0.2] for one in plays])
    ways = {
        "less the first row's colours": table["score"] + colours,
        "less the first row's luck": table["score"] + first,
        "less half of all luck": table["score"] + luck / 2,
        "less all luck": table["score"] + luck,
        "likelihood of the whole grid": (weak - strong).clip(-3, 3),
    }
    return table.assign(**ways).set_index(["puzzle", "player"])


def noise(table: pd.DataFrame) -> float:
    """The variance of one game about its player and its day."""
    pairs = itertools.combinations(table.columns, 2)
    gaps = [(table[one] - table[other]).dropna() for one, other in pairs]
    return sum(((gap - gap.mean()) ** 2).sum() for gap in gaps) / sum(max(len(gap) - 1, 0) for gap in gaps) / 2


def posterior(values: np.ndarray, variance: float, spread: float = SPREAD) -> tuple[np.ndarray, np.ndarray]:
    """The mean and covariance of the players' skills, from a table of days by players."""
    played = ~np.isnan(values)
    within = played / played.sum(axis=1, keepdims=True).clip(1)
    centred = np.nan_to_num(values) - played * (np.nan_to_num(values) * within).sum(axis=1, keepdims=True)
    information = (np.diag(played.sum(axis=0)) - played.T @ within) / variance
    covariance = np.linalg.inv(information + np.eye(values.shape[1]) / spread**2)
    return covariance @ centred.sum(axis=0) / variance, covariance


def later_gap_error(table: pd.DataFrame, scores: pd.DataFrame, days: int) -> float:
    """Over every window, and every pair with 3 games each in it and 30 shared days after it."""
    variance, values, scores, errors = noise(table), table.to_numpy(), scores.to_numpy(), []
    for last in range(days, len(values)):
        skill, _ = posterior(values[last - days : last], variance)
        for one, other in itertools.combinations(
            np.flatnonzero(np.isfinite(values[last - days : last]).sum(0) >= 3), 2
        ):
            later = scores[last:, one] - scores[last:, other]
            if np.isfinite(later).sum() >= 30:
                errors.append(skill[one] - skill[other] - np.nanmean(later))
    return np.sqrt(np.mean(np.square(errors)))


def coverage(table: pd.DataFrame, truth: np.ndarray, days: int) -> float:
    """Of the 95% intervals of gaps."""
    variance, hits = noise(table), []
    for first in range(0, len(table) - days + 1, days):
        skill, covariance = posterior(table.to_numpy()[first : first + days], variance, truth.std())
        doubt = np.diag(covariance)[:, None] + np.diag(covariance) - 2 * covariance
        misses = np.subtract.outer(skill - truth, skill - truth)
        hits += (misses**2 < 1.96**2 * doubt)[np.triu_indices(len(truth), 1)].tolist()
    return np.mean(hits)


def main(data: Path) -> None:
    rng = np.random.default_rng(0)
    models = [fit_choices(one.plays(rng, draw_answers(rng, 500))) for one in (WEAK, STRONG)]
    (scaling, truth), (checking, known) = simulated(rng, 18, 200), simulated(rng, 18, 200)
    slopes = measures(scaling, models).groupby("player").mean().apply(lambda means: np.polyfit(truth, means, 1)[0])
    slopes /= slopes["score"]
    checked = measures(checking, models) / slopes
    groups = {name: measures(real(data, name), models) / slopes for name in "cdg"}
    rows = {}
    for way, slope in slopes.items():
        table = checked[way].unstack()
        rows[way] = {"slope": slope, "games needed": noise(table) / noise(checked["score"].unstack())}
        rows[way] |= {f"covers, {days} days": coverage(table, known, days) for days in (25, 200)}
        for days, (name, games) in itertools.product((15, 30), groups.items()):
            rows[way][f"{name}, {days} days"] = later_gap_error(games[way].unstack(), games["score"].unstack(), days)
    print(pd.DataFrame(rows).T.round(3).to_string())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
