import numpy as np
import pytest

from analytics.standings.ranks import games_needed, rank


def test_ties_share_a_rank_and_too_few_games_get_none():
    standings = rank(np.array([3.9, 3.501, 3.499, 1.0, 0.0]), np.array([5, 4, 5, 1, 0]), needed=3)
    assert standings.ranks.tolist() == [3, 1, 1, 0, 0]
    assert standings.order.tolist() == [2, 1, 0, 3]
    assert (standings.leaders, standings.runner_up) == ([2, 1], 0)


def test_climbing_needs_a_rank_both_times():
    now, before = rank(np.array([1, 2, 3]), np.array([1, 1, 1])), rank(np.array([2, 1, 0]), np.array([1, 1, 0]))
    assert now.climb(before).tolist() == [1, -1, 0]


def test_nobody_rises_because_those_above_did_not_play():
    before, now = rank(np.array([1, 2, 3]), np.array([1, 1, 1])), rank(np.array([0, 0, 3]), np.array([0, 0, 1]))
    assert now.climb(before).tolist() == [0, 0, 0]


@pytest.mark.parametrize(("most", "needed"), [(0, 1), (1, 1), (2, 2), (7, 4), (900, 10)])
def test_a_rank_takes_over_half_the_keenest_players_games(most, needed):
    assert games_needed(np.array([0, most]), 10) == needed
