import numpy as np
import pytest

from analytics.players.signs import STYLE
from analytics.words.luck import Play, signs
from benchmarks.players import fit_wordle, simulate
from benchmarks.sign_fitting import terms_of
from tests.wordlers import STRONG, WEAK, draw_answers


def signed(rng, players, days):
    """A season, and signs with a part for each style and each day, and one that all share."""
    season = simulate(rng, players, days, 0.2)
    own = (season.truth + rng.normal(0, STYLE, players))[season.player]
    return season, rng.normal(own + rng.normal(-3, 0.5, days)[season.puzzle], 0.9)


def fitted(season, signs=None):
    return fit_wordle(season.player, season.puzzle, season.score, len(season.truth), signs=signs)


def test_signs_sharpen_gaps_and_keep_their_intervals_honest():
    rng, misses, inside = np.random.default_rng(0), [], []
    for _ in range(40):
        season, given = signed(rng, 12, 20)
        plain, full, mixed = (fitted(season, one) for one in (None, given, np.where(season.player % 2, given, np.nan)))
        misses.append([(one.estimate - season.truth).var() for one in (plain, mixed, full)])
        for one in range(0, 12, 4):
            gap = season.truth[one] - season.truth[one + 1]
            inside.append([curve.low < gap < curve.high for curve in (full.gap(one, one + 1), mixed.gap(one, one + 1))])
    plain, mixed, full = np.mean(misses, axis=0)
    assert full < 0.88 * plain and full < mixed < plain
    assert np.mean(inside, axis=0).min() > 0.91


def test_having_signs_is_neither_a_gain_nor_a_loss():
    season, given = signed(np.random.default_rng(1), 10, 30)
    given[season.player >= 5] = np.nan
    plain, mixed = fitted(season).estimate, fitted(season, given).estimate
    assert fitted(season, given + 2).estimate == pytest.approx(mixed)
    assert np.abs(mixed - plain).max() > 0.04 and abs((mixed - plain)[:5].mean() - (mixed - plain)[5:].mean()) < 0.03
    assert fitted(season, np.where(season.player, np.nan, given)).estimate == pytest.approx(plain)


def test_a_long_history_goes_by_its_scores_however_odd_the_style():
    season, given = signed(np.random.default_rng(2), 6, 400)
    given[season.player == 0] += 1.5
    assert fitted(season, given).estimate == pytest.approx(fitted(season).estimate, abs=0.04)


def test_a_grid_s_terms():
    terms = terms_of([Play(".Y..G/Y..../.Y..G/GG..G/GG.YG/GGGGG", "crane"), Play("GGGGG", "crane")]).T
    greens, yellows, aside, stalled, rarity = terms[0, 7:].reshape(5, 4).tolist()
    assert terms[:, :7].argmax(axis=1).tolist() == [5, 0] and not terms[1, 7:].any()
    assert (greens, yellows, aside, stalled) == ([1, 0, 1, 6], [1, 1, 1, 1], [0, 2, 0, 0], [0, 1, 1, 0])
    assert rarity[0] == rarity[2] > 0


def test_signs_follow_skill_and_not_the_game_s_own_score():
    rng = np.random.default_rng(3)
    answers = draw_answers(rng, 700)
    casts = [one.plays(rng, answers) for one in (WEAK, STRONG)]
    weak, strong = (signs.WEIGHTS @ terms_of(plays) for plays in casts)
    scores = np.array([[play.score for play in plays] for plays in casts])
    assert (weak - strong).mean() == pytest.approx((scores[0] - scores[1]).mean(), abs=0.3)
    assert abs(np.corrcoef(weak - strong, scores[0] - scores[1])[0, 1]) < 0.15
