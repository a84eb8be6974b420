import numpy as np
import pytest
from scipy import stats

from analytics.players.mixtures import Mixture


def test_quantiles_cut_the_tails_asked_for():
    mixture = Mixture(np.array([0.7, 0.3]), np.array([0.0, 2.0]), np.array([0.01, 1.0]))
    low, high = mixture.quantiles(0.025, 0.975)
    assert mixture.below(low) == pytest.approx(0.025, abs=1e-4)
    assert high == pytest.approx(2 + stats.norm.isf(0.025 / 0.3), abs=1e-3)


def test_quantiles_are_found_however_far_apart_the_components():
    rng = np.random.default_rng(0)
    mixtures = Mixture(rng.dirichlet(np.ones(3), 500), rng.normal(0, 3, (500, 3)), rng.lognormal(-2, 2, (500, 3)))
    for share in (0.025, 0.5, 0.975):
        assert mixtures.below(mixtures.quantiles(share)[0]) == pytest.approx(share, abs=2e-3)
