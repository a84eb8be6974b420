"""Steps, where the world's scores are known."""

import numpy as np
import pytest

from analytics import words
from analytics.players.interface import World
from benchmarks.players import fit_wordle, simulate
from bot.games.registry import WORDLE
from tests.analytics.players import samples

SCORES = np.arange(1, 8)


def fitted(season):
    return fit_wordle(season.player, season.puzzle, season.score, len(season.truth))


def fit_table(scores, forecasts=None):
    """Days by players, with 0 for a missed day."""
    puzzle, player = np.nonzero(scores)
    return fit_wordle(player, puzzle, scores[puzzle, player], scores.shape[1], forecasts)


def play(rng, means):
    return np.clip(np.rint(rng.normal(means, 0.95)), 1, 7).astype(int)


# Intervals allow for a change of skill. These players never change, so near equals and long histories have no ceiling.
@pytest.mark.parametrize(
    ("players", "days", "spread", "most"),
    [
        (6, 14, 0.6, 0.98),
        (8, 90, 0.25, 0.98),
        (8, 90, 0.6, 0.98),
        (120, 30, 0.25, 0.98),
        (8, 90, 0.12, np.inf),
        (2, 400, 0.3, np.inf),
    ],
)
def test_intervals_cover_the_truth(players, days, spread, most):
    rng, skills, gaps = np.random.default_rng(1), [], []
    while len(gaps) < 400:
        season = simulate(rng, players, days, spread)
        fit, truth = fitted(season), season.truth[:20]
        low, high = fit.interval(np.arange(len(truth)))
        skills += list((low < truth) & (truth < high))
        for one in range(0, len(truth), 2):
            gap = fit.gap(one, one + 1)
            gaps.append(gap.low < truth[one] - truth[one + 1] < gap.high)
    assert 0.92 < np.mean(skills) < most
    assert 0.92 < np.mean(gaps) < most


@pytest.mark.parametrize("spread", [0.08, 0.6])
def test_the_spread_is_learned(spread):
    season = simulate(np.random.default_rng(2), 200, 200, spread)
    estimate = fitted(season).estimate
    assert estimate.std() == pytest.approx(season.truth.std(), rel=0.3)
    assert np.sqrt(np.mean((estimate - season.truth) ** 2)) < 0.1


def test_one_game_each_says_nothing_about_the_spread():
    crowd, nobody = fit_table(play(np.random.default_rng(3), np.full((1, 2000), 4.0))), fit_table(np.zeros((1, 1)))
    spreads = [skill.fit.pool.weights @ skill.fit.pool.spreads for skill in (crowd, nobody)]
    assert spreads[0] == pytest.approx(spreads[1], abs=0.05)


def test_a_player_far_from_the_rest_is_left_there():
    rng, misses = np.random.default_rng(4), []
    for _ in range(20):
        scores = play(rng, np.tile([2.8, *[4.1] * 9], (25, 1)))
        misses.append(fit_table(scores).estimate[0] - scores[:, 0].mean())
    assert np.mean(misses) < 0.2


@pytest.mark.parametrize("players", [2, 5])
def test_skipping_hard_days_gains_nothing(players):
    rng = np.random.default_rng(5)
    difficulty = rng.normal(0, 0.5, 3000)
    scores = play(rng, 4.1 + np.outer(difficulty, np.ones(players)))
    scores[difficulty > -0.1, 0] = 0
    assert scores[scores[:, 0] > 0, 0].mean() < scores[:, 1].mean() - 0.35
    assert abs(fit_table(scores).gap(0, 1).estimate) < 0.08


def test_players_who_never_meet_are_still_told_apart():
    scores = play(np.random.default_rng(6), np.tile([3.6, 4.4], (400, 1)))
    scores[::2, 0] = scores[1::2, 1] = 0
    gap = fit_table(scores).gap(0, 1)
    assert gap.low < -0.8 < gap.high < -0.4


def test_good_play_on_days_that_nobody_else_played_is_not_put_down_to_easy_days():
    scores = play(np.random.default_rng(8), np.tile([3.0, 4.0, 4.1, 4.2], (240, 1)))
    scores[40:, 0] = scores[:40, 1:] = 0
    assert fit_table(scores).estimate[0] == pytest.approx(scores[:40, 0].mean(), abs=0.3)


def test_a_forecast_excuses_hard_words_and_is_ignored_when_useless():
    rng = np.random.default_rng(7)
    forecasts = np.r_[rng.normal(3.7, 0.2, 150), rng.normal(4.7, 0.2, 150)]
    scores = play(rng, np.outer(forecasts, [1, 1, 1]))
    scores[:150, 0] = scores[150:, 1] = 0
    known = fit_table(scores, forecasts)
    assert abs(known.gap(0, 1).estimate) < 0.2
    assert known.chances(2, forecasts=[3.5, 5.0]) @ SCORES == pytest.approx([3.5, 5.0], abs=0.2)
    easy, hard = fit_table(scores, rng.permutation(forecasts)).chances(2, forecasts=[3.7, 4.7]) @ SCORES
    assert abs(hard - easy) < 0.25


def test_the_worlds_measured_mean_is_trusted_more_than_a_forecast():
    world = World(words.average_day(), np.arange(2), np.full(2, 4.1), np.array([True, False]))
    skill = samples.fit_table(WORDLE.scale, np.array([[6.0, 6], [6, 6], *[[4, 4]] * 30]), world=world)
    ratings = skill.puzzle_ratings()
    assert ratings.value[0] - skill.typical < 0.4 * (ratings.value[1] - skill.typical)


def test_chances_match_new_games():
    rng = np.random.default_rng(8)
    scores = play(rng, rng.normal(0, 0.45, (23_000, 1)) + np.array([3.7, 4.3]))
    fit, later = fit_table(scores[:3000]), scores[3000:]
    assert fit.chances(0) == pytest.approx(np.bincount(later[:, 0], minlength=8)[1:] / len(later), abs=0.02)
    margins = np.bincount(np.sign(later[:, 0] - later[:, 1]) + 1) / len(later)
    assert list(vars(fit.next_puzzle(0, 1)).values()) == pytest.approx(margins, abs=0.02)


def test_a_day_can_be_judged_without_the_players_own_score():
    rng = np.random.default_rng(9)
    scores = play(rng, np.full((600, 4), 4.0) + rng.uniform(-0.8, 0.8, (600, 1)))
    scores[590] = [7, 3, 3, 3]
    fit, row = fit_table(scores), 590 * 4
    scores[590, 0] = 0
    assert fit.expected(row) == pytest.approx(fit_table(scores).chances(0, 590) @ SCORES, abs=0.08)
    assert fit.expected(row) == pytest.approx(fit.chances_of(row) @ SCORES)
    assert fit.chances(0, 590) @ SCORES > fit.expected(row) + 0.2


def test_a_words_distribution_shifts_to_the_group():
    trap = np.array([0.002, 0.02, 0.13, 0.26, 0.25, 0.19, 0.148])
    assert fit_table(np.zeros((1, 1))).shift(trap) == pytest.approx(trap, abs=0.035)
    rng = np.random.default_rng(10)
    fit = fit_table(play(rng, rng.normal(0, 0.45, (300, 1)) + np.array([3.3, 3.9])))
    strong, typical, weak = (fit.shift(trap, player) @ SCORES for player in (0, None, 1))
    assert fit.typical + 0.3 < typical
    assert strong < typical < weak < trap @ SCORES


@pytest.mark.parametrize("score", [1, 4, 7])
def test_ten_years_of_ties(score):
    fit = fit_table(np.full((3650, 2), score))
    assert fit.estimate == pytest.approx(score, abs=0.02)
    assert fit.p_better(0, 1) == pytest.approx(0.5)
