"""The crossword models on published tables, on simulated logs and groups, and against the clock.

python -m benchmarks.crosswords [DATA]
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from analytics.crosswords.failures import fit_failures
from analytics.crosswords.fitting import fit_ratings
from benchmarks.timing import milliseconds
from bot.replies import questions
from bot.replies.dispatch import answer
from tests.groups import simulated_group

P, K = 0.455, 0.869
RUNS = 1000
CLUBS = ((6, 60, 0.7, 0.1), (6, 600, 0.7, 0.1), (6, 600, 0.7, 0), (50, 3000, 0.03, 0.1), (50, 400, 0.7, 0.1))


@dataclass(frozen=True)
class Club:
    solver: np.ndarray
    series: np.ndarray
    puzzle: np.ndarray
    unsolved: np.ndarray
    skill: np.ndarray
    """Each solver's expected unsolved clues on the average crossword."""
    difficulty: np.ndarray
    """Each puzzle's, for the typical solver."""

    @property
    def attempts(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        return self.solver, self.series, self.puzzle, self.unsolved


def simulate(rng: np.random.Generator, solvers: int, puzzles: int, turnout: float, strays: float = 0.1) -> Club:
    """Each solver tries their own paper with chance `turnout`, and the others `strays` times as often."""
    papers = 4
    skill, level = rng.normal(0, rng.uniform(0.2, 0.9), solvers), rng.normal(rng.normal(0.2, 0.4), 0.7, papers)
    paper, sd, shape = rng.integers(papers, size=puzzles), rng.uniform(0.3, 0.8), rng.uniform(1.5, 6)
    toughness = np.exp(level[paper] + rng.normal(-(sd**2) / 2, sd, puzzles))
    habit = np.where(paper[:, None] == np.arange(solvers) % papers, turnout, turnout * strays)
    puzzle, solver = np.nonzero(rng.random(habit.shape) < habit)
    unsolved = rng.poisson(toughness[puzzle] * np.exp(skill[solver]) * rng.gamma(shape, 1 / shape, len(solver)))
    average = np.exp(level[paper[puzzle]]).mean()
    unsolved = np.minimum(unsolved, 1000)
    return Club(solver, paper[puzzle], puzzle, unsolved, np.exp(skill) * average, toughness * np.exp(skill.mean()))


def tables(data: Path) -> pd.DataFrame:
    rows = {}
    for name, table in pd.read_csv(data / "nbd_tables.csv").groupby("dataset"):
        fit = fit_failures(np.repeat(table["x"], table["count"]))
        rows[name] = {"k": fit.law.k, "p": fit.law.p, "log-likelihood": fit.models[0].log_likelihood}
    return pd.DataFrame(rows).T


def logs() -> pd.DataFrame:
    """Percentages over logs drawn from the paper's own law."""
    rng = np.random.default_rng(100)
    rows: dict[int, Counter[str]] = defaultdict(Counter)
    for puzzles in (30, 300, 3400):
        for _ in range(RUNS):
            fit = fit_failures(rng.negative_binomial(K, P, puzzles))
            intervals = {"p": fit.plausible.p, "k": fit.plausible.k, "clean": fit.outlook.clean_interval}
            for name, truth in (("p", P), ("k", K), ("clean", P**K)):
                low, high = intervals[name]
                rows[puzzles][f"{name} covered"] += low <= truth <= high
            test = fit.models[0].goodness
            rows[puzzles]["rejected at 5%"] += bool(test and test.p_value < 0.05)
            rows[puzzles]["ranked first"] += fit.favoured[0] is fit.models[0]
            rows[puzzles]["counted instead"] += fit.outlook.counted
    return 100 * pd.DataFrame(rows).T / RUNS


def clubs() -> pd.DataFrame:
    rng = np.random.default_rng(201)
    rows = {}
    for solvers, puzzles, turnout, strays in CLUBS:
        seen = defaultdict(list)
        for _ in range(RUNS // 2):
            club = simulate(rng, solvers, puzzles, turnout, strays)
            ratings = fit_ratings(*club.attempts, solvers)
            for name, rates, truth in (
                ("skills", ratings.solvers, club.skill),
                ("puzzles", ratings.puzzles, club.difficulty),
            ):
                tried = np.flatnonzero(rates.tries)
                low, high = rates.interval(tried)
                seen[f"{name} covered"].append(np.mean((low < truth[tried]) & (truth[tried] < high)))
            plain = np.bincount(club.solver, club.unsolved, solvers) / np.maximum(ratings.solvers.tries, 1)
            for one, other in ((0, 1), (2, 3), (4, 5)):
                gap, truth = ratings.gap(one, other), club.skill[one] - club.skill[other]
                p_better = ratings.p_better(one, other)
                seen["gaps covered"].append(gap.low < truth < gap.high)
                seen["stated"].append(max(p_better, 1 - p_better))
                seen["right"].append((p_better > 0.5) == (truth < 0))
                seen["plain average right"].append((plain[one] < plain[other]) == (truth < 0))
        label = f"{solvers} solvers, {puzzles:,} puzzles, turnout {turnout}{'' if strays else ', one paper each'}"
        rows[label] = {name: 100 * np.mean(values) for name, values in seen.items()}
    return pd.DataFrame(rows).T


def speed() -> pd.DataFrame:
    """Three years, in which every solver does a crossword most days."""
    columns = {}
    for solvers in (10, 50, 500):
        group = simulated_group(solvers, 1095, solvers=solvers)
        solves, (one, other) = group.solves, group.players[:2]
        asked = {
            "/crossword fit": questions.CrosswordFit(one),
            "/crossword estimate": questions.CrosswordEstimate(3400, 1715, 812),
            "/crossword puzzles": questions.CrosswordPuzzles(),
            "/compare": questions.Compare(one, other, "crossword"),
            "/leaderboard": questions.Leaderboard("crossword", caller=one),
        }
        jobs: dict[str, Callable[[], object]] = {
            "one log": partial(fit_failures, solves.unsolved[solves.player == 0]),
            "group model": partial(fit_ratings, solves.player, solves.series, solves.crossword, solves.unsolved),
            **{command: partial(answer, group, question) for command, question in asked.items()},
        }
        columns[f"{solvers} solvers, {len(solves):,} results"] = {name: milliseconds(job) for name, job in jobs.items()}
    return pd.DataFrame(columns)


def main() -> None:
    if len(sys.argv) > 1:
        print("Published tables", tables(Path(sys.argv[1])).round(6).to_string(), sep="\n")
    print("\nPercent of simulated logs, by puzzles", logs().round(1).to_string(), sep="\n")
    print("\nPercent, in simulated groups", clubs().round(1).to_string(), sep="\n")
    print("\nMilliseconds of CPU", speed().round(1).to_string(), sep="\n")


if __name__ == "__main__":
    main()
