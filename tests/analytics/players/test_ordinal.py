import numpy as np
import pytest
from scipy import stats

from analytics.players import ordinal

CUTS = np.array([-2.9, -1.8, -0.7, 0.4, 1.3, 2.1])


@pytest.mark.parametrize("position", [-9, -1.5, 0, 0.8, 12])
def test_linearising_gives_the_truncated_normals_moments(position):
    edges = np.r_[-np.inf, CUTS, np.inf] - position
    mean, variance = stats.truncnorm.stats(edges[:-1], edges[1:])
    precision, pull = ordinal.linearise(CUTS, np.arange(7), np.array(position))
    assert precision == pytest.approx(np.maximum(1 - variance, 1e-3), abs=1e-6)
    assert pull - precision * position == pytest.approx(mean, abs=1e-6)


def test_shares_and_their_mean_match_a_simulation():
    rng = np.random.default_rng(0)
    scores = 1 + np.searchsorted(CUTS, rng.normal(0.3, 0.7, 400_000) + rng.normal(size=400_000))
    assert ordinal.shares(CUTS, 0.3, 0.49) == pytest.approx(np.bincount(scores)[1:] / len(scores), abs=0.003)
    assert ordinal.expected(CUTS, np.arange(1, 8), 0.3, 0.49) == pytest.approx(scores.mean(), abs=0.006)


def test_cuts_are_recovered_from_the_counts_they_imply():
    positions, variances, games = np.array([-1.0, 1.5]), np.array([0.1, 0.3]), np.array([300, 100])
    counts = games @ ordinal.shares(CUTS, positions, variances)
    found = ordinal.matching_cuts(ordinal.cuts_of(counts), counts, positions, variances, games)
    assert found == pytest.approx(CUTS, abs=1e-3)
