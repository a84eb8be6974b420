import numpy as np
import pytest
from statsmodels.regression.linear_model import WLS
from statsmodels.stats.sandwich_covariance import S_hac_simple

from analytics.errors import InputError
from analytics.study import diagnostics, hard_mode
from analytics.words import attributes
from tests.analytics.study.samples import some_words


def sticky_noise(rng, number):
    return np.convolve(rng.normal(0, 0.002, number + 9), 0.6 ** np.arange(10), "valid")


def test_coefficients_and_errors_match_statsmodels():
    rng, days, words = np.random.default_rng(0), np.arange(100), some_words(100)
    shares, weights = 0.1 + sticky_noise(rng, 100), rng.integers(1, 9, 100)
    fitted = hard_mode.regress(days, words, shares, weights)
    time = np.polynomial.legendre.legvander(np.linspace(-1, 1, 100), 2)
    exact = WLS(shares, np.column_stack([time, *hard_mode.attribute_columns(words).values()]), weights).fit()
    design, bread = exact.model.wexog, exact.normalized_cov_params
    scores = design * (exact.wresid / (1 - np.diag(design @ bread @ design.T)))[:, None]
    terms = fitted.drift + fitted.attributes
    assert [term.coefficient for term in terms] == pytest.approx(exact.params)
    assert [term.standard_error**2 for term in terms] == pytest.approx(np.diag(bread @ S_hac_simple(scores, 4) @ bread))
    assert fitted.time_explains + fitted.words_explain == pytest.approx(exact.rsquared)


def test_a_drift_fools_the_papers_regression_and_not_this_one():
    rng, words = np.random.default_rng(1), np.array(some_words(240))
    words = words[np.argsort(attributes(words.tolist()).frequency + rng.normal(0, 1, 240))].tolist()
    shares = 0.02 + 0.08 * (1 - np.exp(-np.arange(240) / 90)) + sticky_noise(rng, 240)
    assert {term.name: term for term in diagnostics.plain_regression(words, shares).terms}["frequency"].p_value < 1e-4
    assert not hard_mode.regress(np.arange(240), words, shares).linked


def test_a_real_effect_is_found_across_missing_days():
    rng, words = np.random.default_rng(2), some_words(150)
    days = np.sort(rng.choice(200, 150, replace=False))
    truth = 0.05 + days / 5000 + 0.004 * attributes(words).repeats
    terms = [hard_mode.regress(days, words, truth + sticky_noise(rng, 200)[days]).linked[0] for _ in range(200)]
    assert {term.name for term in terms} == {"repeats"}
    assert 0.9 <= np.mean([term.low < 0.004 < term.high for term in terms]) <= 0.99


@pytest.mark.parametrize("number", [35, 200])
def test_a_link_is_seldom_claimed_where_there_is_none(number):
    rng, words, claims = np.random.default_rng(3), some_words(1000), []
    for _ in range(300):
        games = rng.integers(2, 12, number)
        chosen = [words[at] for at in rng.permutation(1000)[:number]]
        claims.append(
            bool(hard_mode.regress(np.arange(number), chosen, rng.binomial(games, 0.3) / games, games).linked)
        )
    assert np.mean(claims) < 0.1


def test_a_trend_has_moved_only_beyond_chance():
    days, noise = np.arange(50), np.random.default_rng(4).normal(0, 0.05, 50)
    assert not hard_mode.trend(days, 0.4 + noise, np.ones(50)).moved
    assert hard_mode.trend(days, 0.4 + days / 250 + noise, np.ones(50)).moved


def test_one_word_every_day_leaves_only_the_drift():
    assert hard_mode.regress(np.arange(40), ["crane"] * 40, np.linspace(0.1, 0.2, 40)).attributes == ()


@pytest.mark.parametrize(("number", "message"), [(29, "needs 30 days"), (40, "the same every day")])
def test_too_little_to_explain_is_refused(number, message):
    with pytest.raises(InputError, match=message):
        hard_mode.regress(np.arange(number), some_words(number), np.full(number, 0.1))
