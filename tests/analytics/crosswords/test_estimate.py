import numpy as np
import pytest
from scipy import stats

from analytics.crosswords.estimate import estimate
from analytics.errors import InputError


@pytest.mark.parametrize(("k", "p"), [(0.869, 0.455), (0.1, 0.05), (12, 0.9)])
def test_exact_shares_give_back_their_law(k, p):
    law = estimate(10**9, *np.rint(10**9 * stats.nbinom.pmf([0, 1], k, p)).astype(int).tolist()).law
    assert (law.k, law.p) == pytest.approx((k, p), rel=1e-5)


def test_intervals_cover_the_truth():
    rng, covered = np.random.default_rng(0), []
    for _ in range(300):
        low, high = estimate(1000, *np.bincount(rng.negative_binomial(0.869, 0.455, 1000))[:2].tolist()).plausible.p
        covered.append(low < 0.455 < high)
    assert np.mean(covered) == pytest.approx(0.95, abs=0.035)


@pytest.mark.parametrize(
    ("numbers", "reason"),
    [
        ((0, 0, 0), "must be from 1"),
        ((10, -1, 2), "negative"),
        ((10, 8, 3), "more than the 10 tried"),
        ((10, 0, 3), "needs at least one"),
        ((10, 5, 0), "at least one one-short"),
        ((100, 50, 35), "at most 34 one-short, not 35.*Poisson of mean 0.69"),
        ((100, 5, 2), "over 100 unsolved"),
    ],
)
def test_numbers_that_no_law_fits_get_a_reason(numbers, reason):
    with pytest.raises(InputError, match=reason):
        estimate(*numbers)


def test_every_answer_for_a_dozen_puzzles_reproduces_its_shares():
    answered = 0
    for perfect in range(13):
        for one_short in range(13 - perfect):
            try:
                law = estimate(12, perfect, one_short).law
            except InputError:
                continue
            answered += 1
            assert 12 * stats.nbinom.pmf([0, 1], law.k, law.p) == pytest.approx([perfect, one_short], abs=1e-3)
    assert answered > 15
