import numpy as np
import pytest

from analytics.crosswords import fitting
from analytics.crosswords.fitting import fit_ratings
from analytics.errors import InputError
from benchmarks.crosswords import simulate


def two_papers(linked):
    """Solver 0 is twice as good as solver 1 but does a paper five times as hard. Solver 2 does both."""
    solver, puzzle = np.repeat([0, 1, 2, 2], 300), np.tile(np.arange(600), 2)
    series, rng = puzzle // 300, np.random.default_rng(0)
    rate = np.array([0.5, 1, 1])[solver] * np.array([5, 1])[series] * rng.gamma(4, 1 / 4, 600)[puzzle]
    kept = (solver < 2) | linked
    return fit_ratings(solver[kept], series[kept], puzzle[kept], rng.poisson(rate)[kept])


def test_a_harder_paper_is_not_held_against_its_solver():
    ratings = two_papers(linked=True)
    assert ratings.p_better(0, 1) > 0.99
    assert ratings.solvers.value[1] / ratings.solvers.value[0] == pytest.approx(2, rel=0.2)
    assert ratings.series.value[0] / ratings.series.value[1] == pytest.approx(5, rel=0.2)


def test_without_a_link_between_papers_no_amount_of_data_settles_it():
    assert 0.1 < two_papers(linked=False).p_better(0, 1) < 0.9


def test_intervals_cover_known_skills_and_difficulties():
    rng, skills, puzzles = np.random.default_rng(0), [], []
    for _ in range(120):
        club = simulate(rng, 8, 200, 0.7)
        ratings = fit_ratings(*club.attempts, 8)
        for hits, rates, truth in ((skills, ratings.solvers, club.skill), (puzzles, ratings.puzzles, club.difficulty)):
            tried = np.flatnonzero(rates.tries)
            low, high = rates.interval(tried)
            hits.extend((low < truth[tried]) & (truth[tried] < high))
    assert np.mean(skills) == pytest.approx(0.95, abs=0.03)
    assert 0.89 < np.mean(puzzles) < 0.97


def test_a_crowded_crossword_is_measured_better_than_its_series():
    club = simulate(np.random.default_rng(0), 800, 12, 1)
    ratings = fit_ratings(*club.attempts)
    assert ratings.puzzles.variance.max() < ratings.series.variance.min()


def rout():
    solver, puzzle = np.divmod(np.arange(600), 300)
    return fit_ratings(solver, np.zeros(600, int), puzzle, 1000 * solver)


@pytest.mark.parametrize(
    "fit",
    [rout, lambda: two_papers(False), lambda: fit_ratings(*simulate(np.random.default_rng(1), 4, 40, 0.7).attempts)],
)
def test_the_gap_agrees_with_draws_from_the_posterior(fit):
    ratings = fit()
    draws = np.random.default_rng(0).multivariate_normal(ratings.solvers.log[:2], ratings.covariance[:2, :2], 400_000)
    gaps, gap = np.exp(draws) @ [1, -1], ratings.gap(0, 1)
    assert [gap.low, gap.high] == pytest.approx(np.quantile(gaps, [0.025, 0.975]), abs=0.01 * (gap.high - gap.low))
    assert ratings.p_better(0, 1) == pytest.approx(np.mean(gaps < 0), abs=0.005)


def test_one_wild_count_barely_moves_a_skill():
    club = simulate(np.random.default_rng(2), 6, 400, 0.7)
    wild = np.append(1000, club.unsolved[1:])
    before, after = (fit_ratings(*club.attempts[:3], counts).solvers.value for counts in (club.unsolved, wild))
    assert after == pytest.approx(before, rel=0.3)


def test_the_order_of_attempts_does_not_matter():
    club = simulate(np.random.default_rng(3), 6, 80, 0.7)
    backwards = fit_ratings(*(column[::-1] for column in club.attempts))
    assert backwards.solvers.value == pytest.approx(fit_ratings(*club.attempts).solvers.value)


def test_any_group_gets_finite_ratings():
    rng = np.random.default_rng(0)
    for _ in range(150):
        tried = rng.random((rng.integers(1, 40), rng.integers(2, 7))) < rng.random()
        tried[0, :2] = True
        puzzle, solver = np.nonzero(tried)
        unsolved = rng.choice(rng.choice([0, 0, 1, 3, 30, 1000], 2), len(solver))
        ratings = fit_ratings(solver, puzzle % rng.integers(1, 9), puzzle, unsolved, 8)
        for rates in (ratings.solvers, ratings.series, ratings.puzzles):
            assert np.isfinite(rates.interval(np.arange(len(rates.log)))).all()
        gap = ratings.gap(0, 1)
        assert gap.low <= gap.estimate <= gap.high


def test_the_limits_on_series_and_solvers(monkeypatch):
    monkeypatch.setattr(fitting, "MAX_SERIES", 2)
    monkeypatch.setattr(fitting, "MAX_SOLVERS", 3)
    series, attempts = np.array([0, 0, 1, 1, 2, 3]), np.arange(6)
    levels = fit_ratings(attempts % 3, series, attempts, attempts).series.value
    assert levels[0] < levels[1] < levels[2] == levels[3]
    with pytest.raises(InputError, match="shorter period"):
        fit_ratings(attempts, series, attempts, attempts)
