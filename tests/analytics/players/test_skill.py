import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from analytics.errors import InputError
from analytics.players import fitting
from analytics.players.fitting import fit_skills
from analytics.players.pooling import Mixture
from benchmarks.players import simulate

WORLD = np.array([0.004, 0.046, 0.23, 0.35, 0.24, 0.10, 0.03])
SCORES = np.arange(1, 8)


def fitted(season):
    return fit_skills(season.player, season.puzzle, season.score, WORLD, players=len(season.truth))


def fit_table(scores, forecasts=np.nan):
    """Days by players, with 0 for a missed day."""
    scores = np.asarray(scores)
    puzzle, player = np.nonzero(scores)
    return fit_skills(player, puzzle, scores[puzzle, player], WORLD, forecasts, scores.shape[1])


def play(rng, means):
    return np.clip(np.rint(rng.normal(means, 0.95)), 1, 7).astype(int)


@pytest.mark.parametrize(("players", "days", "spread"), [(8, 90, 0.12), (8, 90, 0.6), (2, 400, 0.3), (120, 30, 0.25)])
def test_intervals_cover_the_truth(players, days, spread):
    rng, skills, gaps = np.random.default_rng(1), [], []
    while len(gaps) < 500:
        season = simulate(rng, players, days, spread)
        fit, truth = fitted(season), season.truth[:8]
        low, high = fit.interval(np.arange(len(truth)))
        skills += list((low < truth) & (truth < high))
        for one in range(0, len(truth), 2):
            gap = fit.gap(one, one + 1)
            gaps.append(gap.low < truth[one] - truth[one + 1] < gap.high)
    assert 0.92 < np.mean(skills) < 0.98
    assert 0.92 < np.mean(gaps) < 0.98


@pytest.mark.parametrize("spread", [0.08, 0.6])
def test_the_spread_is_learned(spread):
    season = simulate(np.random.default_rng(2), 200, 200, spread)
    assert fitted(season).skill.std() == pytest.approx(season.truth.std(), rel=0.3)
    assert np.sqrt(np.mean((fitted(season).skill - season.truth) ** 2)) < 0.1


def test_one_game_each_says_nothing_about_the_spread():
    pool = fit_table(play(np.random.default_rng(3), np.full((1, 2000), 4.0))).pool
    assert pool.weights @ pool.spreads == pytest.approx(0.22, abs=0.05)
    assert pool.weights[pool.spreads < 0.15].sum() > 0.1


def test_the_large_group_shortcut_agrees_with_the_whole_covariance(monkeypatch):
    season = simulate(np.random.default_rng(4), 120, 40, 0.3, turnout=0.4)
    short = fitted(season)
    monkeypatch.setattr(fitting, "COUPLED_PLAYERS", 200)
    whole, everyone = fitted(season), np.arange(120)
    assert short.pool.axes is None
    assert whole.pool.axes is not None
    assert np.array(short.interval(everyone)) == pytest.approx(np.array(whole.interval(everyone)), abs=0.02)
    assert short.gap(0, 1).p_better == pytest.approx(whole.gap(0, 1).p_better, abs=0.01)


@pytest.mark.parametrize("players", [2, 5])
def test_skipping_hard_days_gains_nothing(players):
    rng = np.random.default_rng(5)
    difficulty = rng.normal(0, 0.5, 3000)
    scores = play(rng, 4.1 + np.outer(difficulty, np.ones(players)))
    scores[difficulty > -0.1, 0] = 0
    assert scores[scores[:, 0] > 0, 0].mean() < scores[:, 1].mean() - 0.35
    assert abs(fit_table(scores).gap(0, 1).mean) < 0.08


def test_players_who_never_meet_are_still_told_apart():
    scores = play(np.random.default_rng(6), np.tile([3.6, 4.4], (400, 1)))
    scores[:200, 0] = scores[200:, 1] = 0
    gap = fit_table(scores).gap(0, 1)
    assert gap.low < -0.8 < gap.high < -0.4


def test_a_forecast_excuses_hard_words_and_is_ignored_when_useless():
    rng = np.random.default_rng(7)
    forecasts = np.r_[rng.normal(3.7, 0.2, 150), rng.normal(4.7, 0.2, 150)]
    scores = play(rng, np.outer(forecasts, [1, 1, 1]))
    scores[:150, 0] = scores[150:, 1] = 0
    known = fit_table(scores, forecasts)
    assert abs(known.gap(0, 1).mean) < 0.2
    assert known.expected(2, forecasts=[3.5, 5.0]) == pytest.approx([3.5, 5.0], abs=0.2)
    assert abs(fit_table(scores, rng.permutation(forecasts)).day_prior.response) < 0.25


def test_predictions_match_new_games():
    rng = np.random.default_rng(8)
    scores = play(rng, rng.normal(0, 0.45, (23_000, 1)) + np.array([3.7, 4.3]))
    fit, later = fit_table(scores[:3000]), scores[3000:]
    assert fit.predict(0) == pytest.approx(np.bincount(later[:, 0], minlength=8)[1:] / len(later), abs=0.02)
    duel, margin = fit.duel(0, 1), later[:, 0] - later[:, 1]
    assert [duel.win, duel.draw, duel.loss] == pytest.approx(np.bincount(np.sign(margin) + 1) / len(later), abs=0.02)
    assert duel.variance == pytest.approx(margin.var(), rel=0.06)


def test_a_day_can_be_judged_without_the_players_own_score():
    scores = play(np.random.default_rng(9), np.full((600, 4), 4.0) + np.linspace(-0.8, 0.8, 600)[:, None])
    scores[30] = [7, 3, 3, 3]
    fit = fit_table(scores)
    scores[30, 0] = 0
    assert fit.expected(0, 30, without=7) == pytest.approx(fit_table(scores).expected(0, 30), abs=0.08)
    assert fit.expected(0, 30) > fit.expected(0, 30, without=7) + 0.2


def test_a_words_distribution_shifts_to_the_group():
    trap = np.array([0.002, 0.02, 0.13, 0.26, 0.25, 0.19, 0.148])
    assert fit_skills([], [], [], WORLD).shift(trap) == pytest.approx(trap, abs=0.035)
    rng = np.random.default_rng(10)
    fit = fit_table(play(rng, rng.normal(0, 0.45, (300, 1)) + np.array([3.3, 3.9])))
    strong, typical, weak = (fit.shift(trap, player) @ SCORES for player in (0, None, 1))
    assert fit.typical + 0.3 < typical
    assert strong < typical < weak < trap @ SCORES


def test_mixture_intervals_cut_equal_tails():
    mixture = Mixture(np.array([0.7, 0.3]), np.array([0.0, 2.0]), np.array([0.01, 1.0]))
    assert mixture.below(mixture.interval()[0]) == pytest.approx(0.025, abs=1e-3)
    assert mixture.interval()[1] == pytest.approx(2 + stats.norm.isf(0.025 / 0.3), abs=1e-3)


@settings(derandomize=True, deadline=None, max_examples=120)
@given(st.lists(st.lists(st.integers(0, 7), min_size=3, max_size=3), max_size=6), st.sampled_from([1, 1, 50]))
def test_any_table_gives_finite_mirrored_answers(days, repeats):
    scores = np.tile([[4, 1, 0], *days], (repeats, 1))
    fit, swapped = fit_table(scores), fit_table(scores[:, [1, 0, 2]])
    low, high = fit.interval(np.arange(3))
    assert ((low >= 1) & (low <= fit.skill) & (fit.skill <= high) & (high <= 7)).all()
    assert fit.predict(np.arange(3), 0).sum(axis=1) == pytest.approx(1)
    gap, mirror = fit.gap(0, 1), fit.gap(1, 0)
    assert (gap.mean, gap.low, gap.p_better) == pytest.approx((-mirror.mean, -mirror.high, 1 - mirror.p_better))
    assert gap.mean == pytest.approx(fit.skill[0] - fit.skill[1], abs=1e-5)
    assert swapped.skill[[1, 0, 2]] == pytest.approx(fit.skill, abs=5e-3)


@pytest.mark.parametrize("score", [1, 4, 7])
def test_ten_years_of_ties(score):
    fit = fit_table(np.full((3650, 2), score))
    assert fit.skill == pytest.approx(score, abs=0.02)
    assert fit.gap(0, 1).p_better == pytest.approx(0.5)


def test_the_order_of_games_does_not_matter():
    season = simulate(np.random.default_rng(11), 5, 30, 0.3)
    backwards = fit_skills(season.player[::-1], season.puzzle[::-1], season.score[::-1], WORLD)
    assert backwards.skill == pytest.approx(fitted(season).skill)


@pytest.mark.parametrize("games", [([0], [1], [8]), ([0], [1], [0]), ([-1], [1], [3]), ([0, 1], [1], [3])])
def test_bad_games_are_refused(games):
    with pytest.raises(InputError):
        fit_skills(*games, WORLD)


def test_good_play_on_days_that_nobody_else_played_is_not_put_down_to_easy_days():
    scores = play(np.random.default_rng(8), np.tile([3.0, 4.0, 4.1, 4.2], (240, 1)))
    scores[40:, 0] = scores[:40, 1:] = 0
    assert fit_table(scores).skill[0] == pytest.approx(scores[:40, 0].mean(), abs=0.3)
