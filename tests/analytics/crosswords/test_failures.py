import numpy as np
import pytest
from scipy import stats

from analytics.crosswords.failures import fit_failures, goodness
from analytics.crosswords.negative_binomial import NegativeBinomial


def test_goodness_pools_the_tail_until_it_expects_five():
    law = stats.nbinom(1, 0.5)
    test = goodness(np.array([45, 30, 10, 9, 2, 3, 0, 1]), NegativeBinomial(1, 1), 2)
    theirs = stats.chisquare([45, 30, 10, 9, 6], 100 * np.append(law.pmf(range(4)), law.sf(3)), ddof=2)
    assert (test.chi_squared, test.degrees, test.p_value) == pytest.approx((theirs.statistic, 2, theirs.pvalue))


@pytest.mark.parametrize(
    ("name", "draw"),
    [
        ("negative binomial", lambda rng: rng.negative_binomial(0.869, 0.455, 3400)),
        ("Poisson", lambda rng: rng.poisson(1.5, 3400)),
        ("shifted lognormal", lambda rng: rng.lognormal(0.5, 0.9, 3400).round()),
    ],
)
def test_each_law_wins_on_its_own_data(name, draw):
    fit = fit_failures(draw(np.random.default_rng(0)))
    assert [model.name for model in fit.favoured] == [name]
    assert not fit.favoured[0].fits_poorly
    assert fit.outlook.counted == (name == "shifted lognormal")


def test_a_perfect_solver_is_not_promised_another_clean_solve():
    fit = fit_failures([0] * 18)
    assert (fit.law.p, fit.models[0].log_likelihood) == pytest.approx((1, 0))
    assert (fit.outlook.clean, fit.outlook.bad_day) == (19 / 20, 0)
    assert fit.outlook.clean_interval == pytest.approx([stats.beta.ppf(0.025, 18.5, 0.5), 1])


def test_someone_who_always_misses_one_or_two_is_not_promised_clean_solves():
    outlook = fit_failures([1, 1, 2] * 10).outlook
    assert (outlook.clean, outlook.clean_interval[0], outlook.bad_day) == (1 / 32, 0, 2)


def test_one_wild_count_does_not_set_the_bad_day():
    usual = [0, 1, 0, 3, 0, 0, 1] * 4
    fit = fit_failures([*usual, 900])
    assert (fit.outlier.unsolved, fit.outlier.rest) == (900, fit_failures(usual).law)
    assert fit.outlook.bad_day == 3
    assert fit.law.mean == pytest.approx(np.mean([*usual, 900]))


def test_three_puzzles_choose_no_model():
    fit = fit_failures([0, 1, 4])
    assert not fit.can_choose
    assert not any(model.goodness for model in fit.models)


def test_any_log_gets_finite_figures():
    rng = np.random.default_rng(0)
    logs = [[0], [1000], [0, 1000], [1000] * 50, [0] * 5000 + [1], [0] * 30 + [1000], [5] * 5000]
    logs += [rng.choice(rng.choice([0, 1, 2, 3, 9, 40, 1000], 3), rng.integers(1, 40)) for _ in range(150)]
    for counts in logs:
        fit = fit_failures(counts)
        low, high = fit.outlook.clean_interval
        assert 0 <= low <= fit.outlook.clean <= high <= 1
        assert np.isfinite([*fit.plausible.p, *fit.plausible.k, *(model.criterion for model in fit.models)]).all()
        assert all(np.isfinite(model.goodness.chi_squared) for model in fit.models if model.goodness)
