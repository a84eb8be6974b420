"""The skill model on real groups, on simulated seasons and against the clock.

python -m benchmarks.players [DATA]
"""

import itertools
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import ndtr

from analytics import words
from analytics.players.interface import Skill, World
from analytics.players.skill import fit_skill
from benchmarks.timing import milliseconds
from bot.games.registry import CROSSWORD, GAMES, WORDLE

SEASONS = 400


@dataclass(frozen=True)
class Season:
    player: np.ndarray
    puzzle: np.ndarray
    score: np.ndarray
    truth: np.ndarray
    """Each player's expected guesses on an average day."""


def simulate(rng: np.random.Generator, players: int, days: int, spread: float, turnout: float = 0.8) -> Season:
    """Rounded normal scores with missed days. The level and the scatter of days and games differ between seasons."""
    skill = rng.normal(rng.normal(4.1, 0.25), spread, players)
    day_sd, noise = rng.uniform(0.35, 0.55), rng.uniform(0.85, 1.1)
    puzzle, player = np.nonzero(rng.random((days, players)) < turnout * rng.uniform(0.75, 1.25, players))
    score = np.clip(np.rint(rng.normal(skill[player] + rng.normal(0, day_sd, days)[puzzle], noise)), 1, 7)
    truth = 1 + ndtr((skill[:, None] - np.arange(1.5, 7)) / np.hypot(day_sd, noise)).sum(axis=1)
    return Season(player, puzzle, score.astype(np.int64), truth)


def fit_wordle(
    player: np.ndarray,
    puzzle: np.ndarray,
    score: np.ndarray,
    players: int,
    forecasts: np.ndarray | None = None,
    signs: np.ndarray | None = None,
) -> Skill:
    """Puzzles are numbered from 0, a day apart, and X is 7. `forecasts` has the world's mean for each, or NaN."""
    means = np.zeros(0) if forecasts is None else forecasts
    world = World(words.average_day(), np.arange(len(means)), means, np.zeros(len(means), bool))
    return fit_skill(
        WORDLE.scale, player, puzzle, puzzle + 1, np.where(score < 7, score, np.nan), players, world=world, signs=signs
    )


def window_errors(games: pd.DataFrame, days: int, answers: Mapping[int, str]) -> Iterator[dict[str, float]]:
    """For every window of `days` played days and every pair with 3 games each in it and 50 shared days outside it,
    each method's gap less the pair's same-day gap outside."""
    table = games.pivot(index="puzzle", columns="player", values="score")
    puzzles, scores = table.index.to_numpy(), table.to_numpy()
    forecasts = words.expected_scores([answers.get(puzzle) for puzzle in puzzles])
    for first in range(len(puzzles) - days + 1):
        inside = np.isin(puzzles, puzzles[first : first + days])
        day, player = np.nonzero(~np.isnan(scores[inside]))
        score, players = scores[inside][day, player], scores.shape[1]
        played, total = np.bincount(player, minlength=players), np.bincount(player, score, players)
        estimates = {
            "raw averages": total / np.maximum(played, 1),
            "Dirichlet": (total + 28) / (played + 7),
            "skill, words unknown": fit_wordle(player, day, score, players).estimate,
            "skill, words known": fit_wordle(player, day, score, players, forecasts[inside]).estimate,
        }
        for one, other in itertools.combinations(np.flatnonzero(played >= 3), 2):
            outside = scores[~inside, one] - scores[~inside, other]
            if np.count_nonzero(~np.isnan(outside)) >= 50:
                errors = {name: skill[one] - skill[other] - np.nanmean(outside) for name, skill in estimates.items()}
                yield errors | {"tiled": first % days == 0}


def real_groups(data: Path) -> pd.DataFrame:
    table = pd.read_csv(data / "answers.csv")
    answers = dict(zip(table["puzzle"], table["word"], strict=True))
    groups = [pd.read_csv(file) for file in sorted((data / "groups").glob("*.csv"))]
    rows = {}
    for days in (7, 30):
        errors = pd.DataFrame(error for games in groups for error in window_errors(games, days, answers))
        tiled = errors.pop("tiled")
        for name, part in (("end to end", errors[tiled]), ("every start", errors)):
            rows[f"{days} days, {name}"] = {"gaps": len(part), **(part**2).mean() ** 0.5}
    return pd.DataFrame(rows).T.astype({"gaps": int})


def simulated_seasons() -> tuple[pd.DataFrame, pd.DataFrame]:
    """Coverage of 95% intervals for each kind of season, and the calibration of `p_better` over all of them."""
    rng = np.random.default_rng(0)
    coverage, calls = {}, []
    for (players, days), spread in itertools.product(
        [(6, 7), (2, 30), (6, 30), (2, 365), (8, 90), (6, 365), (20, 60), (150, 30)], [0.1, 0.25, 0.6]
    ):
        hits: dict[str, list[bool]] = defaultdict(list)
        for _ in range(SEASONS * (3 if players == 2 else 1)):
            season = simulate(rng, players, days, spread)
            skills = fit_wordle(season.player, season.puzzle, season.score, players)
            played = np.flatnonzero(skills.games)[:20]
            low, high = skills.interval(played)
            hits["skills"] += ((low < season.truth[played]) & (season.truth[played] < high)).tolist()
            for one, other in zip(played[::2], played[1::2], strict=False):
                gap, truth = skills.gap(one, other), season.truth[one] - season.truth[other]
                hits["gaps"].append(gap.low < truth < gap.high)
                p_better = skills.p_better(one, other)
                calls.append((max(p_better, 1 - p_better), (p_better > 0.5) == (truth < 0)))
        for name, inside in hits.items():
            coverage[f"{players} players, {days} days", name, spread] = 100 * np.mean(inside)
    said = pd.DataFrame(calls, columns=["stated", "right"])
    bands = said.groupby(pd.cut(said["stated"], [0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1], include_lowest=True))
    return pd.Series(coverage).unstack([1, 2], sort=False), bands.mean().assign(pairs=bands.size())


def outliers() -> pd.DataFrame:
    """One player needs 1.3 fewer guesses than nine equals. How far are they pulled in, and are they still covered?"""
    rng, rows = np.random.default_rng(1), []
    means = np.array([2.8, *[4.1] * 9])
    truth = 1 + ndtr((means[0] - np.arange(1.5, 7)) / np.hypot(0.45, 0.95)).sum()
    for days, _ in itertools.product((7, 14, 30), range(SEASONS // 2)):
        puzzle, player = np.nonzero(np.ones((days, len(means))))
        score = np.clip(np.rint(rng.normal(means[player] + rng.normal(0, 0.45, days)[puzzle], 0.95)), 1, 7)
        curve = fit_wordle(player, puzzle, score, len(means)).curve(0)
        rows.append({"days": days, "pulled in": curve.estimate - truth, "covered": curve.low < truth < curve.high})
    return pd.DataFrame(rows).groupby("days").mean()


def speed() -> pd.DataFrame:
    """Milliseconds for one fit of three years, by kind of score."""
    rng, columns = np.random.default_rng(2), {}
    for players, turnout in ((50, 0.8), (10_000, 0.092)):
        season = simulate(rng, players, 1095, 0.25, turnout)
        rows, noisy = (season.player, season.puzzle, season.puzzle + 1), rng.normal(season.score, 0.3)
        fits = {
            "steps": partial(fit_wordle, season.player, season.puzzle, season.score, players),
            "time": partial(fit_skill, GAMES["queens"].scale, *rows, np.rint(20 * np.exp(0.3 * noisy))),
            "points": partial(fit_skill, GAMES["maptap"].scale, *rows, np.rint(990 - 50 * noisy).clip(0, 1000)),
            "unsolved": partial(fit_skill, CROSSWORD.scale, *rows, rng.poisson(season.score), series=season.puzzle % 4),
        }
        columns[f"{players:,} players, {len(noisy):,} results"] = {
            kind: milliseconds(fit) for kind, fit in fits.items()
        }
    return pd.DataFrame(columns)


def main() -> None:
    if len(sys.argv) > 1:
        print("Gap RMSE on real groups, in guesses", real_groups(Path(sys.argv[1])).round(3).to_string(), sep="\n")
    coverage, calibration = simulated_seasons()
    print("\nCoverage of 95% intervals, by true spread of skill", coverage.round(1).to_string(), sep="\n")
    print("\nOne player far from the rest", outliers().round(2).to_string(), sep="\n")
    print("\nHow often the favourite is really better", calibration.round(3).to_string(), sep="\n")
    print("\nMilliseconds of CPU", speed().round(1).to_string(), sep="\n")


if __name__ == "__main__":
    main()
