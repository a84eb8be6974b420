"""The crossword models on published tables, and on simulated logs and groups.

python -m benchmarks.crosswords [DATA]
"""

import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from analytics.crosswords.failures import fit_failures
from analytics.players.interface import Skill
from analytics.players.skill import fit_skill
from bot.games.registry import CROSSWORD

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

    def fitted(self) -> Skill:
        """The four series each have a crossword a day."""
        columns = self.solver, self.puzzle, self.puzzle // 4 + 1, self.unsolved
        return fit_skill(CROSSWORD.scale, *columns, len(self.skill), series=self.series)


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
        seen: dict[str, list[object]] = defaultdict(list)
        for _ in range(RUNS // 2):
            club = simulate(rng, solvers, puzzles, turnout, strays)
            skill = club.fitted()
            tried, puzzles_rated = np.flatnonzero(skill.games), skill.puzzle_ratings()
            for name, (low, high), truth in (
                ("skills", skill.interval(tried), club.skill[tried]),
                ("puzzles", (puzzles_rated.low, puzzles_rated.high), club.difficulty[skill.puzzles]),
            ):
                seen[f"{name} covered"].append(np.mean((low < truth) & (truth < high)))
            plain = np.bincount(club.solver, club.unsolved, solvers) / np.maximum(skill.games, 1)
            for one, other in ((0, 1), (2, 3), (4, 5)):
                if not skill.games[[one, other]].all():
                    continue
                gap, truth = skill.gap(one, other), club.skill[one] - club.skill[other]
                p_better = skill.p_better(one, other)
                seen["gaps covered"].append(gap.low < truth < gap.high)
                seen["stated"].append(max(p_better, 1 - p_better))
                seen["right"].append((p_better > 0.5) == (truth < 0))
                seen["plain average right"].append((plain[one] < plain[other]) == (truth < 0))
        label = f"{solvers} solvers, {puzzles:,} puzzles, turnout {turnout}{'' if strays else ', one paper each'}"
        rows[label] = {name: 100 * np.array(values).mean() for name, values in seen.items()}
    return pd.DataFrame(rows).T


def improvers() -> pd.Series:
    """One solver goes steadily from 8 unsolved clues to 1 in 200 days, while a rival stays at 3."""
    rng, rows = np.random.default_rng(300), []
    means = np.stack([np.linspace(8, 1, 200), np.full(200, 3)], axis=1)
    day, solver = np.nonzero(means)
    for _ in range(RUNS // 2):
        unsolved = rng.poisson(means * rng.gamma(5, 1 / 5, (200, 1)) * rng.gamma(4, 1 / 4, means.shape))
        skill = fit_skill(CROSSWORD.scale, solver, day, day + 1, unsolved.ravel(), series=0 * day)
        curve, p_better = skill.curve(0), skill.p_better(0, 1)
        rows.append([curve.estimate, curve.low < 1 < curve.high, p_better, p_better > 0.5])
    return pd.Series(np.mean(rows, axis=0), ["estimate", "covered", "stated chance", "the favourite"])


def main() -> None:
    if len(sys.argv) > 1:
        print("Published tables", tables(Path(sys.argv[1])).round(6).to_string(), sep="\n")
    print("\nPercent of simulated logs, by puzzles", logs().round(1).to_string(), sep="\n")
    print("\nPercent, in simulated groups", clubs().round(1).to_string(), sep="\n")
    print("\nA solver who improves", improvers().round(3).to_string(), sep="\n")


if __name__ == "__main__":
    main()
