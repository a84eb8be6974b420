import numpy as np

from analytics.scales import Scale
from analytics.standings.records import bests, highlights
from tests.analytics.standings.test_points import SWAPS, X, played


def history(*players, scale=Scale("time", 1)):  # noqa: B008
    """Each player's scores from day 1, with None for a missed day. Returns the highlights of the last day."""
    rows = [(who, day, score) for who, scores in enumerate(players) for day, score in enumerate(scores, 1)]
    return highlights(played([row for row in rows if row[2] is not None][::-1], scale), len(players), len(players[0]))


def test_bests_follow_the_games_direction_and_the_first_holder_comes_first():
    found = bests(played([(0, 9, 5), (0, 1, 2), (1, 4, 5), (1, 6, 5), (2, 1, X), (3, 2, 0)], SWAPS), 5)
    np.testing.assert_array_equal(found.score, [5, 5, X, 0, X])
    assert (found.holders, found.times.tolist(), found.day.tolist()) == ([1, 0], [1, 2, 0, 1, 0], [9, 4, 0, 2, 0])
    assert found.standings.order.tolist() == [1, 0, 3, 2]


def test_a_record_beats_every_earlier_score_and_a_best_the_players_own():
    found = history([50] * 20 + [30], [40] * 20 + [35], [60] * 20 + [60], [None] * 17 + [90, 80, 70, 60])
    assert (found.record, found.personal_best) == ([0], [1])
    assert history([50] * 20 + [40], [40] * 21).record == []


def test_a_new_server_has_no_records_to_break():
    found = history([50, 45, 30], [40, 41, 35])
    assert (found.record, found.personal_best, found.streak_record) == ([], [], [])


def test_only_the_first_perfect_score_is_a_first():
    assert history([3, 5], [5, 5], [None, 5], [4, 4], scale=SWAPS).first_perfect == [0, 2]


def test_a_streak_record_is_told_on_the_one_day_that_it_falls():
    old = [9] * 15 + [None] * 25
    told = [day for day in range(21, 41) if history(([None] * 20 + [9] * 20)[:day], old[:day]).streak_record]
    assert told == [36]
    assert history([9] * 20, [9] * 19 + [None]).streak_record == []


def test_round_streaks_are_milestones_and_a_failure_is_none():
    found = history([None] * 23 + [3] * 7, [3] * 30, [None] + [3] * 29, [3] * 29 + [X], scale=SWAPS)
    assert (found.milestone, found.streak.tolist()) == ([1, 0], [7, 30, 29, 0])
