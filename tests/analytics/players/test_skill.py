"""What holds for every kind of score."""

import numpy as np
import pytest
from scipy import stats

from analytics.errors import InputError
from analytics.players.head_to_head import head_to_head
from analytics.players.skill import fit_skill
from analytics.players.verdicts import verdict
from analytics.scales import Scale
from tests.analytics.players.samples import KINDS, fit_table, performances

every_kind = pytest.mark.parametrize(("scale", "scored"), KINDS.values(), ids=KINDS)
TIME = KINDS["time"][0]


def outcomes(scale, one, other):
    one, other = scale.badness(one), scale.badness(other)
    return [np.mean(one < other), np.mean(one == other), np.mean(one > other)]


@every_kind
def test_a_fit_foresees_new_results(scale, scored):
    rng = np.random.default_rng(0)
    scores = scored(performances(rng, np.array([-0.5, 0.4, 0, 0.1]), 41_500))
    skill, later = fit_table(scale, scores[:1500]), scores[1500:]
    counted = np.nan_to_num(later, nan=np.nanmax(later) + 1 if scale.failure is None else scale.failure)
    truth = np.median(later, axis=0) if scale.kind == "time" else counted.mean(axis=0)
    assert skill.estimate == pytest.approx(truth, abs=0.15 * counted[:, 0].std())
    expected = outcomes(scale, later[:, 0], later[:, 1])
    assert list(vars(skill.next_puzzle(0, 1)).values()) == pytest.approx(expected, abs=0.035)
    simulated = skill.simulate(rng, [0, 1], 20, 1000)
    assert outcomes(scale, simulated[..., 0], simulated[..., 1]) == pytest.approx(expected, abs=0.06)
    assert all(scale.holds(None if np.isnan(score) else score) for score in np.unique(simulated).tolist())


@every_kind
def test_intervals_cover_the_truth(scale, scored):
    rng, hits = np.random.default_rng(1), []
    noise = np.hypot(0.6, 1) * stats.norm.ppf((np.arange(2000) + 0.5) / 2000)
    for _ in range(30):
        skills = rng.normal(rng.normal(0, 0.3), 0.5, 8)
        lifetime = scored(skills + noise[:, None])
        lifetime = np.nan_to_num(lifetime, nan=np.nanmax(lifetime) + 1 if scale.failure is None else scale.failure)
        truth = np.median(lifetime, axis=0) if scale.kind == "time" else lifetime.mean(axis=0)
        skill = fit_table(scale, scored(performances(rng, skills, 40)), rng.random((40, 8)) < 0.7)
        low, high = skill.interval(np.arange(8))
        hits.extend((low < truth) & (truth < high))
    assert 0.9 < np.mean(hits) < 0.99


@every_kind
def test_playing_only_the_hard_puzzles_costs_nothing(scale, scored):
    rng = np.random.default_rng(2)
    days = rng.normal(0, 0.7, (600, 1))
    scores, played = scored(days + rng.normal(size=(600, 6))), (days > 0) | (np.arange(6) > 0)
    skill, (day, player) = fit_table(scale, scores, played), np.nonzero(played)
    plain = np.nanmean(scores[played[:, 0], 0]) - np.nanmean(scores[:, 1:])
    assert abs(skill.estimate[0] - skill.estimate[1:].mean()) < 0.45 * abs(plain)
    assert skill.handicaps()[player == 0].mean() == pytest.approx(plain, rel=0.6)
    assert abs(np.corrcoef(skill.expected(np.arange(len(day))), days[day, 0])[0, 1]) > 0.6


@every_kind
def test_any_table_gives_finite_answers_that_mirror_and_agree(scale, scored):
    rng = np.random.default_rng(3)
    for _ in range(25):
        shape = rng.choice([1, 2, 5, 40, 300]), 4
        scores = scored(rng.choice([-9.0, 0, 0.5, 9], rng.choice([1, 4])) + rng.choice([0, 1]) * rng.normal(size=shape))
        scores, played = scores.clip(max=scale.highest), rng.random(shape) < rng.random()
        played[0, :2], played[:, 3] = True, False
        skill, (day, player) = fit_table(scale, scores, played), np.nonzero(played)
        low, high = skill.interval(np.arange(4))
        assert ((low <= skill.estimate) & (skill.estimate <= high) & np.isfinite(high)).all()
        duel, mirror = (head_to_head(skill, player, day, scores[played], *pair) for pair in ((0, 1), (1, 0)))
        assert (duel.gap.low, duel.p_better, duel.next_puzzle.win) == pytest.approx(
            (-mirror.gap.high, 1 - mirror.p_better, mirror.next_puzzle.loss), abs=1e-6
        )
        assert duel.gap.low - 1e-6 <= duel.gap.estimate <= duel.gap.high + 1e-6
        assert duel.gap.estimate == duel.one.estimate - duel.other.estimate
        assert (duel.verdict == "settled") == (duel.gap.low > 0 or duel.gap.high < 0) == (duel.games_to_settle == 0)
        course = skill.course(0)
        assert (course.skill[-1], course.low[-1]) == pytest.approx((skill.estimate[0], low[0]))
        figures = skill.handicaps(), skill.expected(np.arange(len(day))), skill.puzzle_ratings().high, duel.gap.density
        assert np.isfinite(np.concatenate([*figures, course.high])).all()
        assert fit_table(scale, scores[:, ::-1], played[:, ::-1]).estimate[::-1] == pytest.approx(skill.estimate, 0.02)


@every_kind
def test_with_no_results_everyone_is_a_newcomer(scale, scored):
    skill = fit_skill(scale, [], [], [], [], 2)
    assert skill.estimate == pytest.approx([skill.typical] * 2)
    assert skill.p_better(0, 1) == 0.5
    with pytest.raises(InputError):
        skill.gap(0, 1)


@every_kind
def test_the_order_of_results_does_not_matter(scale, scored):
    scores = scored(performances(np.random.default_rng(4), np.array([0, 0.5, 1]), 30))
    day, player = np.nonzero(np.ones(scores.shape))
    rows = np.argsort(-day, kind="stable")
    forwards, backwards = (fit_skill(scale, player[at], day[at], day[at] + 1, scores.ravel()[at]) for at in (..., rows))
    assert backwards.estimate == pytest.approx(forwards.estimate)
    assert backwards.handicaps() == pytest.approx(forwards.handicaps()[rows])
    assert backwards.expected([0, 7]) == pytest.approx(forwards.expected(rows[[0, 7]]))


def test_players_whose_points_never_overlap_keep_their_own_means():
    scores = np.rint(np.random.default_rng(7).normal([45_000, 20_000], 1500, (200, 2))).clip(0, 50_000)
    assert fit_table(Scale("points", 0, 50_000, True), scores).estimate == pytest.approx(scores.mean(axis=0), abs=700)


def test_two_games_each_settle_nothing():
    skill = fit_table(Scale("steps", 1, 6, can_fail=True), np.array([[3.0, 5], [4, 6]]))
    assert skill.p_better(0, 1) > 0.5
    assert verdict(skill.p_better(0, 1)) != "settled"


@pytest.mark.parametrize("day", [0, 19])
def test_one_abandoned_timer_does_not_sink_a_player(day):
    scores = KINDS["time"][1](performances(np.random.default_rng(5), np.array([-0.7, 0.3, 0.4]), 20))
    before = fit_table(TIME, scores)
    scores[day, 0] = 40_000
    after = fit_table(TIME, scores)
    assert after.estimate == pytest.approx(before.estimate, rel=0.06)
    assert after.p_better(0, 1) > 0.95


def test_someone_who_only_does_mondays_is_not_flattered():
    rng = np.random.default_rng(6)
    weekday = np.arange(140)[:, None] % 7
    scores = np.rint(300 * np.exp(0.3 * weekday + rng.normal(0, 0.15, (140, 1)) + rng.normal(0, 0.25, (140, 2))))
    skill = fit_table(TIME, scores, np.hstack([weekday == 0, rng.random((140, 1)) < 0.7]))
    assert skill.estimate[0] == pytest.approx(skill.estimate[1], rel=0.25)


@pytest.mark.parametrize(
    "columns", [([0], [1], [1], [0]), ([0], [1], [1], [np.nan]), ([-1], [1], [1], [3]), ([0, 1], [1], [1], [3])]
)
def test_impossible_results_are_refused(columns):
    with pytest.raises(InputError):
        fit_skill(TIME, *columns)
