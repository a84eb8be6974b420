import numpy as np
import pytest
from scipy import stats

from analytics.errors import InputError
from analytics.players.dirichlet import dirichlet_compare


@pytest.mark.parametrize(
    ("one", "other", "prior"),
    [
        ([0, 6, 24, 30, 14, 7], [0, 3, 6, 5, 2, 0], 1),
        ([0, 0, 1, 0, 0, 0, 0], [3, 90, 400, 600, 300, 90, 20], 1),
        ([0, 1, 4, 0, 0, 0, 1], [0, 0, 0, 5, 2, 0, 0], [0.1, 0.5, 2, 3, 2, 1, 0.3]),
        ([0, 0, 9, 1, 0, 0], [0, 1, 2, 1, 0, 0], 0.5),
        ([0] * 6, [0] * 6, 1),
    ],
)
def test_agrees_with_closed_forms_and_a_large_simulation(one, other, prior):
    answer, rng, scores = dirichlet_compare(one, other, prior), np.random.default_rng(0), np.arange(1, len(one) + 1)
    draws = []
    for posterior, counts in ((answer.one, one), (answer.other, other)):
        exact = stats.dirichlet(np.add(counts, prior))
        assert posterior.mean == pytest.approx(exact.mean() @ scores)
        assert posterior.sd**2 == pytest.approx(scores @ exact.cov() @ scores)
        draws.append(exact.rvs(400_000, rng) @ scores)
    gaps = np.sort(draws[0] - draws[1])
    first = np.argmin(gaps[380_000:] - gaps[:20_000])
    gap = answer.difference
    assert answer.p_better == pytest.approx(np.mean(gaps < 0), abs=0.003)
    assert (gap.low, gap.high) == pytest.approx((gaps[first], gaps[first + 380_000]), abs=0.06 * gap.sd)
    assert np.mean((gap.low < gaps) & (gaps < gap.high)) == pytest.approx(0.95, abs=0.002)
    assert np.average(gap.values, weights=gap.density) == pytest.approx(gap.mean, abs=1e-3)


def test_swapping_mirrors_the_answer():
    one, other = [0, 6, 24, 30, 14, 7], [0, 3, 6, 5, 2, 0]
    answer, mirror = dirichlet_compare(one, other), dirichlet_compare(other, one)
    assert answer.p_better == pytest.approx(1 - mirror.p_better, abs=1e-9)
    assert answer.difference.low == pytest.approx(-mirror.difference.high, abs=1e-9)


@pytest.mark.parametrize(
    "arguments",
    [([1] * 5, [1] * 5), ([1] * 6, [1] * 7), ([1] * 6, [1] * 6, 0), ([-1] * 6, [1] * 6), ([np.nan] * 6, [1] * 6)],
)
def test_bad_counts_are_refused(arguments):
    with pytest.raises(InputError):
        dirichlet_compare(*arguments)
