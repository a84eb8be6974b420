import numpy as np
import pytest
from scipy import stats

from analytics.players.head_to_head import Record, record
from analytics.players.verdicts import games_to_settle, verdict


def test_the_record_counts_shared_puzzles_only():
    assert record(*map(np.array, ([1, 2, 3, 5, 6], [3, 4, 7, 2, 1], [2, 3, 4, 5, 6], [4, 6, 1, 3, 2]))) == Record(
        2, 1, 1
    )


@pytest.mark.parametrize("p_better", [0.5, 0.2, 0.9])
def test_the_games_quoted_settle_about_half_of_all_futures(p_better):
    rng, sd = np.random.default_rng(0), 0.2
    games, mean = games_to_settle(p_better, sd**2, 2), -stats.norm.ppf(p_better) * sd
    seen = rng.normal(rng.normal(mean, sd, 50_000), np.sqrt(2 / games))
    precision = sd**-2 + games / 2
    z = (mean / sd**2 + seen * games / 2) / np.sqrt(precision)
    assert 0.49 < np.mean(np.abs(z) > 1.96) < 0.6


def test_settled_and_hopeless_cases():
    assert games_to_settle(0.02, 0.01, 2) == 0
    assert games_to_settle(0.5, 1e-6, 2) is None


def test_the_verdict_is_the_same_from_either_side():
    assert [verdict(p) for p in (0.5, 0.79, 0.81, 0.97, 0.98)] == ["close", "close", "likely", "likely", "settled"]
    assert [verdict(p) for p in (0.21, 0.19, 0.03, 0.02)] == ["close", "likely", "likely", "settled"]
