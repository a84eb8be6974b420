import numpy as np
import pytest

from analytics.scales import Scale
from analytics.standings.points import Played, by_day, earnings, league
from analytics.standings.rules import STANDARD, ByPlace, ByScore, Golf
from analytics.standings.titles import champions, days_needed, titles

X = np.nan
GUESSES = Scale("steps", 1, 6, can_fail=True)
SWAPS = Scale("steps", 0, 5, higher_is_better=True, can_fail=True)


def played(rows, scale=GUESSES):
    """Rows of player, day and score, or of player, day, score and puzzle."""
    player, day, score, *puzzle = np.array(rows, float).T
    return Played(scale, player.astype(int), (puzzle[0] if puzzle else day).astype(int), day.astype(int), score)


def one_day(scores, scale=GUESSES):
    return played([(player, 1, score) for player, score in enumerate(scores)], scale)


@pytest.mark.parametrize(
    ("rule", "scale", "expected"),
    [
        (STANDARD, GUESSES, [5.5, 5.5, 4, 3, 1.5, 1.5]),
        (STANDARD, SWAPS, [3.5, 3.5, 5, 6, 1.5, 1.5]),
        (ByPlace((10, 6, 3)), GUESSES, [8, 8, 3, 0, 0, 0]),
        (ByPlace((6, 5, 4, 3, 2, 1)), GUESSES, [5.5, 5.5, 4, 3, 0, 0]),
        (ByScore((10, 8, 6, 4, 2, 1, -1)), GUESSES, [8, 8, 4, 2, -1, -1]),
        (ByScore((10, 8, 6, 4, 2, 1, -1)), SWAPS, [4, 4, 8, 10, -1, -1]),
        (Golf(4, 4), GUESSES, [-2, -2, 0, 1, 3, 3]),
        (Golf(4, 0.5), GUESSES, [-2, -2, 0, 0.5, 0.5, 0.5]),
        (Golf(3, 4), SWAPS, [1, 1, -1, -2, 4, 4]),
    ],
)
def test_each_rule_scores_a_day(rule, scale, expected):
    assert earnings([one_day([2, 2, 4, 5, X, X], scale)], rule).points.tolist() == expected


def test_games_add_up_and_a_lone_player_gets_one_point_and_no_win():
    table = league(earnings([one_day([3, 4]), played([(1, 1, 50), (1, 2, 40)], Scale("time"))]), 3)
    assert (table.points.tolist(), table.wins.tolist(), table.contested_days) == ([2, 3, 0], [1, 0, 0], 1)


def test_a_day_of_many_crosswords_earns_one_point_for_playing():
    solves = [(0, 1, 0, 10), (0, 1, 0, 11), (0, 1, 0, 12), (1, 1, 2, 10), (0, 2, 1, 13)]
    assert league(earnings([played(solves, Scale("unsolved"))]), 2).points.tolist() == [3, 1]


def test_golf_charges_a_missed_day_only_once_it_is_over():
    earned = earnings([played([(0, 1, 5), (1, 1, 3), (0, 2, 4), (0, 3, 4)])], Golf(4, 3))
    tables = [league(earned, 3, Golf(4, 3), open_from) for open_from in (2, 3, 4)]
    assert [table.points[:2].tolist() for table in tables] == [[1, -1], [1, 2], [1, 5]]
    assert [table.standings.order.tolist() for table in tables] == [[1, 0], [0, 1], [0, 1]]


def test_a_table_of_days_merges_a_days_results():
    player, day, values = np.array([[0, 2, 2, 1, 2], [5, 5, 5, 7, 6], [1, 2, 3, 4, 9]])
    np.testing.assert_array_equal(by_day(player, day, values, [2, 1], np.array([5, 7]), np.add), [[5, X], [X, 4]])


def test_a_title_takes_a_quarter_of_the_days_and_at_least_three():
    assert days_needed([1, 2, 7, 14, 31, 100]).tolist() == [1, 2, 3, 3, 7, 25]


@pytest.mark.parametrize("seed", range(5))
def test_many_titles_at_once_are_those_of_each_period_alone_in_any_row_order(seed):
    rng = np.random.default_rng(seed)
    rows = [(player, day, rng.integers(3, 5)) for player in range(3) for day in range(1, 200) if rng.random() < 0.4]
    edges = np.arange(5, 190, 7)
    found = titles(earnings([played(rng.permutation(rows))]), edges)
    expected = [
        (period, player)
        for period, first in enumerate(edges[:-1])
        for player in champions(league(earnings([played([r for r in rows if first <= r[1] < first + 7])]), 3), 7)
    ]
    assert sorted(zip(found.period, found.player, strict=True)) == sorted(expected)
    assert 0 < len(set(found.period)) < len(edges) - 1
