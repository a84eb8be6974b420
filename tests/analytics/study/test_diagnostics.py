import numpy as np
import pytest

from analytics.study import diagnostics


def test_a_noisy_random_walk_is_diagnosed_as_one():
    rng = np.random.default_rng(0)
    counts = np.exp(10 + np.cumsum(rng.normal(0, 0.05, 200)) + rng.normal(0, 0.05, 200))
    counts[50] = np.nan
    found = diagnostics.paper_arima(counts, 5)
    assert found.adf_changes < 0.01 < found.adf_levels
    assert found.aicc[0, 1, 1] < found.aicc[0, 1, 0] - 10
    assert diagnostics.ljung_box(found.forecast.misses) > 0.05
    assert found.forecast.expected == pytest.approx(counts[-3:].mean(), rel=0.1)


def test_the_pool_beats_the_baseline_on_a_steady_decline():
    counts = np.exp(11 - 0.006 * np.arange(150) + np.random.default_rng(1).normal(0, 0.04, 150))
    held = diagnostics.contest(counts)
    assert held.origins.min() > 100
    assert held.pooled.interval_score < held.baseline.interval_score
    assert diagnostics.contest(counts[:25]) is None
