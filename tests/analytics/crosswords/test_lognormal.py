import numpy as np
import pytest
from scipy import optimize, stats

from analytics.crosswords.lognormal import fit_lognormal


def log_likelihood(counts, mu, sigma, shift):
    law = stats.lognorm(sigma, -shift, np.exp(mu))
    return np.log(law.cdf(counts + 0.5) - np.where(counts > 0, law.cdf(counts - 0.5), 0)).sum()


def sample(size):
    return np.maximum(np.random.default_rng(0).lognormal(1, 0.6, size) - 1.5, 0).round().astype(int)


def test_a_known_law_is_recovered():
    law, _ = fit_lognormal(np.bincount(sample(100_000)))
    assert (law.mu, law.sigma, law.shift) == pytest.approx((1, 0.6, 1.5), rel=0.05)


def test_the_likelihood_is_mass_on_counts_and_is_at_its_maximum():
    counts = sample(400)
    law, score = fit_lognormal(np.bincount(counts))
    assert score == pytest.approx(log_likelihood(counts, law.mu, law.sigma, law.shift))
    assert score == pytest.approx(np.log(law.at_least(counts) - law.at_least(counts + 1)).sum())
    best = optimize.minimize(lambda at: -log_likelihood(counts, *at), [1, 0.6, 1.5], method="Nelder-Mead")
    assert score == pytest.approx(-best.fun, abs=1e-3)
