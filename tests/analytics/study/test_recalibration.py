from dataclasses import replace

import numpy as np
import pytest

from analytics.study.holdout import holdout
from analytics.study.recalibration import recalibrate
from analytics.words import forecast
from tests.analytics.study.samples import sample_days


def test_a_known_edge_is_recovered():
    lines = recalibrate(sample_days(300, edge=0.5)).lines
    assert lines[2:5] == pytest.approx(np.array([[0.5, 1]] * 3), abs=0.1)


def test_later_days_are_forecast_better_and_covered():
    held = holdout(sample_days(450, edge=0.6))
    assert held.days == 150
    assert min(held.errors, key=lambda name: held.errors[name].share_error) == "our forecast, recalibrated"
    assert 0.84 < held.mean_coverage < 0.97


@pytest.mark.parametrize("score", range(7))
def test_players_who_always_score_the_same_still_get_a_distribution(score):
    days = replace(sample_days(20), shares=np.tile(np.eye(7)[score], (20, 1)))
    made = recalibrate(days).apply(forecast("eerie"))
    assert made.distribution.sum() == pytest.approx(1)
    assert made.mean == pytest.approx(score + 1, abs=0.3)
    assert np.all(
        (made.low >= 0) & (made.low <= made.distribution) & (made.distribution <= made.high) & (made.high <= 1)
    )
