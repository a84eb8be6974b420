import numpy as np
import pytest
from scipy import optimize, stats

from analytics.crosswords import negative_binomial as nb
from analytics.errors import InputError

P, K = 0.455, 0.869


def sample(seed, size, k=K, p=P):
    return np.random.default_rng(seed).negative_binomial(k, p, size)


@pytest.mark.parametrize(("k", "p"), [(K, P), (0.05, 0.01), (40, 0.9)])
def test_the_law_agrees_with_scipy(k, p):
    theirs, unsolved = stats.nbinom(k, p), np.arange(60)
    law = nb.NegativeBinomial(theirs.mean(), k)
    assert (law.p, law.clean) == pytest.approx((p, theirs.pmf(0)))
    assert law.log_mass(unsolved) == pytest.approx(theirs.logpmf(unsolved))
    assert law.at_least(unsolved) == pytest.approx(theirs.sf(unsolved - 1))
    assert law.bad_day == theirs.ppf(0.9)


@pytest.mark.parametrize(("size", "k", "p"), [(40, K, P), (3400, K, P), (200, 0.2, 0.05), (500, 8, 0.6)])
def test_maximum_likelihood_agrees_with_a_general_optimiser(size, k, p):
    counts = sample(0, size, k, p)
    bounds, options = [(1e-3, 100), (1e-3, 0.999)], {"xatol": 1e-9, "fatol": 1e-10}
    best = optimize.minimize(
        lambda at: -stats.nbinom.logpmf(counts, *at).sum(), [k, p], method="Nelder-Mead", bounds=bounds, options=options
    )
    law = nb.by_likelihood(nb.tally_of(counts))
    assert (law.k, law.p) == pytest.approx(best.x, rel=1e-5)
    assert nb.log_likelihood(nb.tally_of(counts), law) == pytest.approx(-best.fun)


def test_the_papers_moment_estimates():
    law = nb.by_moments(nb.tally_of([0, 0, 0, 4]))
    assert (law.p, law.k) == pytest.approx((1 / 3, 1 / 2))


@pytest.mark.parametrize("counts", [[1, 1, 1], [0, 2], [1, 2, 1, 2], [7]])
def test_variance_at_or_below_the_mean_is_the_poisson_limit(counts):
    tally = nb.tally_of(counts)
    law = nb.by_likelihood(tally)
    assert (law.limit, nb.by_moments(tally)) == ("poisson", None)
    assert nb.log_likelihood(tally, law) == pytest.approx(stats.poisson.logpmf(counts, np.mean(counts)).sum(), abs=1e-4)


def test_the_interval_of_p_ends_where_the_profile_likelihood_does():
    counts = sample(1, 300)
    tally = nb.tally_of(counts)
    law = nb.by_likelihood(tally)
    for p in nb.likelihood_region(tally, law).p:
        profile = optimize.minimize_scalar(lambda k, p=p: -stats.nbinom.logpmf(counts, k, p).sum(), bounds=(0.01, 20))
        assert 2 * (nb.log_likelihood(tally, law) + profile.fun) == pytest.approx(stats.chi2.ppf(0.95, 1), abs=0.03)


def test_intervals_recover_the_papers_solver_about_95_times_in_100():
    covered = []
    for seed in range(200):
        tally = nb.tally_of(sample(seed, 3400))
        region = nb.likelihood_region(tally, nb.by_likelihood(tally))
        covered.append([low < truth < high for (low, high), truth in ((region.p, P), (region.k, K))])
    assert np.mean(covered, axis=0) == pytest.approx([0.95, 0.95], abs=0.04)


@pytest.mark.parametrize("counts", [[3], [0, 1, 4], [2, 2, 2]])
def test_the_fitted_shares_lie_within_their_intervals(counts):
    tally, edges = nb.tally_of(counts), np.arange(6)
    law = nb.by_likelihood(tally)
    low, high = nb.likelihood_region(tally, law).shares(edges)
    shares = -np.diff(law.at_least(edges), append=0)
    assert ((low - 1e-3 <= shares) & (shares <= high + 1e-3)).all()


@pytest.mark.parametrize("counts", [[], [-1], [1.5], [np.nan], [1001], ["1"], [[1, 2]]])
def test_bad_counts_are_refused(counts):
    with pytest.raises(InputError):
        nb.tally_of(counts)
