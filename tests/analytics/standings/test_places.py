import numpy as np
import pytest
from scipy.stats import rankdata

from analytics.scales import Scale
from analytics.standings.averages import averages
from analytics.standings.places import places

GUESSES = Scale("steps", 1, 6, can_fail=True)
SCALES = [
    GUESSES,
    Scale("time", 1, 90_000),
    Scale("points", 0, 10, higher_is_better=True, step=0.5),
    Scale("steps", 0, 5, higher_is_better=True, can_fail=True),
]


def sample(scale):
    rng = np.random.default_rng(1)
    score = rng.integers(scale.lowest / scale.step, scale.highest / scale.step + 1, 300) * float(scale.step)
    score[scale.can_fail & (rng.random(300) < 0.2)] = np.nan
    return rng.integers(0, 9, 300), rng.choice([3, 4, 700_000, 9], 300), score


@pytest.mark.parametrize("scale", SCALES)
def test_places_agree_with_scipys_ranks(scale):
    _, puzzle, score = sample(scale)
    found = places(scale, puzzle, score)
    for one in set(puzzle):
        badness = scale.badness(score[puzzle == one])
        assert found.place[puzzle == one].tolist() == rankdata(badness, "min").tolist()
        assert (1 + found.beaten + found.tied / 2)[puzzle == one].tolist() == rankdata(-badness).tolist()


def test_a_win_takes_a_solve_and_a_rival():
    games = [(0, 1, 3), (1, 1, 3), (2, 1, 4), (2, 2, 2), (0, 3, 7), (1, 3, 7), (1, 4, 6), (2, 4, 7)]
    player, puzzle, score = np.array(games).T
    assert player[places(GUESSES, puzzle, np.where(score < 7, score, np.nan)).won].tolist() == [0, 1, 1]


def test_no_results_win_nothing():
    assert places(GUESSES, np.zeros(0, int), np.zeros(0)).won.tolist() == []


@pytest.mark.parametrize("scale", SCALES)
def test_an_average_is_the_mean_or_for_times_the_median(scale):
    player, _, score = sample(scale)
    middle = np.median if scale.kind == "time" else np.mean
    expected = [middle(np.nan_to_num(score[player == one], nan=scale.failure or 0)) for one in range(9)]
    np.testing.assert_allclose(averages(scale, player, score, 10), [*expected, np.nan])
