from dataclasses import replace

import numpy as np
import pytest

from analytics.players import series as series_model
from analytics.players.skill import fit_skill
from benchmarks.crosswords import simulate
from bot.games.registry import CROSSWORD


def fit(solver, series, puzzle, unsolved, solvers=0):
    return fit_skill(CROSSWORD.scale, solver, puzzle, 1 + puzzle % 300, unsolved, solvers, series=series)


def two_papers(linked):
    """Solver 0 is twice as good as solver 1 but does a paper five times as hard. Solver 2 does both."""
    solver, puzzle = np.repeat([0, 1, 2, 2], 300), np.tile(np.arange(600), 2)
    series, rng = puzzle // 300, np.random.default_rng(0)
    rate = np.array([0.5, 1, 1])[solver] * np.array([5, 1])[series] * rng.gamma(4, 1 / 4, 600)[puzzle]
    kept = (solver < 2) | linked
    return fit(solver[kept], series[kept], puzzle[kept], rng.poisson(rate)[kept])


def test_a_harder_paper_is_not_held_against_its_solver():
    skill = two_papers(linked=True)
    assert skill.p_better(0, 1) > 0.99
    assert skill.estimate[1] / skill.estimate[0] == pytest.approx(2, rel=0.2)
    assert np.divide(*skill.series_ratings().value) == pytest.approx(5, rel=0.2)


def test_without_a_link_between_papers_no_amount_of_data_settles_it():
    assert 0.1 < two_papers(linked=False).p_better(0, 1) < 0.9


@pytest.mark.parametrize(("solvers", "clubs"), [(8, 120), (50, 20)])
def test_intervals_cover_known_skills_and_difficulties(solvers, clubs):
    rng, skills, puzzles = np.random.default_rng(0), [], []
    for _ in range(clubs):
        club = simulate(rng, solvers, 200, 0.7)
        skill = club.fitted()
        (low, high), rated, truth = skill.interval(np.arange(solvers)), skill.puzzle_ratings(), club.difficulty
        skills.extend((low < club.skill) & (club.skill < high))
        puzzles.extend((rated.low < truth[skill.puzzles]) & (truth[skill.puzzles] < rated.high))
    assert np.mean(skills) == pytest.approx(0.95, abs=0.03 if solvers == 8 else 0.04)
    assert 0.89 < np.mean(puzzles) < 0.97


def test_a_crowded_crossword_is_measured_better_than_its_series():
    skill = simulate(np.random.default_rng(0), 800, 12, 1).fitted()
    puzzles, series = skill.puzzle_ratings(), skill.series_ratings()
    assert (puzzles.high / puzzles.low).max() < (series.high / series.low).min()


@pytest.mark.parametrize("row", [0, -1])
def test_one_wild_count_barely_moves_a_skill(row):
    club = simulate(np.random.default_rng(2), 6, 400, 0.7)
    wild = club.unsolved.copy()
    wild[row] = 1000
    assert replace(club, unsolved=wild).fitted().estimate == pytest.approx(club.fitted().estimate, rel=0.3)


def test_any_group_gets_finite_ratings():
    rng = np.random.default_rng(0)
    for _ in range(150):
        tried = rng.random((rng.integers(1, 40), rng.integers(2, 7))) < rng.random()
        tried[0, :2] = True
        puzzle, solver = np.nonzero(tried)
        unsolved = rng.choice(rng.choice([0, 0, 1, 3, 30, 1000], 2), len(solver))
        skill = fit(solver, puzzle % rng.integers(1, 9), puzzle, unsolved, 8)
        ends = *skill.interval(np.arange(8)), skill.series_ratings().high, skill.puzzle_ratings().high
        assert np.isfinite(np.concatenate(ends)).all()
        assert np.isfinite(skill.simulate(np.random.default_rng(0), [0, 1], 2, 2)).all()
        gap = skill.gap(0, 1)
        assert gap.low <= gap.estimate <= gap.high


def test_series_beyond_the_busiest_share_one_effect(monkeypatch):
    monkeypatch.setattr(series_model, "_MOST_SERIES", 2)
    attempts = np.arange(6)
    levels = fit(attempts % 3, np.array([0, 0, 1, 1, 2, 3]), attempts, attempts).series_ratings().value
    assert levels[0] < levels[1] < levels[2] == levels[3]


def test_there_is_no_limit_on_solvers():
    club = simulate(np.random.default_rng(3), 5000, 40, 0.7)
    assert np.corrcoef(np.log(club.fitted().estimate), np.log(club.skill))[0, 1] > 0.5
