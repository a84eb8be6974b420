import numpy as np
import pytest

from analytics.players.scores import graded, spread, summarise
from bot.games.registry import GAMES
from tests.groups import random_score

NAN = np.nan


@pytest.mark.parametrize(
    ("key", "scores", "expected"),
    [
        ("wordle", [3, NAN, 5], (5, 3, 2)),
        ("wordle", [NAN], (7, None, 0)),
        ("waffle", [1, 4, NAN], (4 / 3, 4, 2)),
        ("queens", [40, 9000, 50], (50, 40, 3)),
        ("crossword", [0, 3, 0], (1, 0, 2)),
    ],
)
def test_a_summary_by_hand(key, scores, expected):
    found = summarise(GAMES[key].scale, np.array([*scores, 2.0]), np.arange(len(scores) + 1) < len(scores))
    assert (found.average, found.best, found.successes) == pytest.approx(expected)


@pytest.mark.parametrize("key", GAMES)
def test_every_score_falls_in_the_bin_that_is_labelled_with_it(key):
    scale, rng = GAMES[key].scale, np.random.default_rng(0)
    for size, centre in [(1, 0), (9, -4), (9, 4), (200, 0)]:
        own = np.array([random_score(scale, badness) for badness in rng.normal(centre, 1, size)], float)
        found = spread(scale, own, own[:0])
        edges = [-np.inf, *found.starts[1:], np.inf]
        assert found.own.tolist() == [*np.histogram(own, edges)[0], *[np.isnan(own).sum()] * scale.can_fail]
        assert scale.lowest <= found.starts[1] and found.starts[-1] <= scale.highest and not found.others.any()


def test_grades_are_thirds_with_failures_apart():
    grades, ranges = graded(GAMES["wordle"].scale, np.array([2, 3, 3, 4, 4, 4, 5, 6, NAN]))
    assert grades.tolist() == [0, 0, 0, 1, 1, 1, 2, 2, 3] and [ranges[0], ranges[2]] == [(2, 3), (5, 6)]
