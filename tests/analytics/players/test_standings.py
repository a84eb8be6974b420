import numpy as np
import pytest

from analytics.players.standings import games_needed, rank
from analytics.players.tallies import averages, day_wins


def test_ties_share_a_rank_and_too_few_games_get_none():
    standings = rank(np.array([3.9, 3.501, 3.499, 1.0, 0.0]), np.array([5, 4, 5, 1, 0]), needed=3)
    assert standings.ranks.tolist() == [3, 1, 1, 0, 0]
    assert standings.order.tolist() == [2, 1, 0, 3]
    assert (standings.champions, standings.runner_up) == ([1, 2], 0)


def test_climbing_needs_a_rank_both_times():
    now, before = rank(np.array([1, 2, 3]), np.array([1, 1, 1])), rank(np.array([2, 1, 0]), np.array([1, 1, 0]))
    np.testing.assert_array_equal(now.climb(before), [1, -1, np.nan])


@pytest.mark.parametrize(("most", "needed"), [(0, 1), (1, 1), (2, 2), (7, 4), (900, 10)])
def test_a_rank_takes_over_half_the_keenest_players_games(most, needed):
    assert games_needed(np.array([0, most]), 10) == needed


def test_a_win_takes_a_solve_and_a_rival():
    games = [(0, 1, 3), (1, 1, 3), (2, 1, 4), (2, 2, 2), (0, 3, 7), (1, 3, 7), (1, 4, 6), (2, 4, 7)]
    assert day_wins(*np.array(games).T, 4).tolist() == [1, 2, 0, 0]


def test_the_fair_average_charges_for_a_skipped_hard_day():
    mean = averages(*np.array([(0, 1, 3), (1, 1, 3), (1, 2, 5)]).T, np.array([3.0, 5.0]), 2)
    assert (mean.plain.tolist(), mean.fair.tolist()) == ([3, 4], [4, 4])
