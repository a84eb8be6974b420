import numpy as np
import pytest
from scipy import stats

from analytics.players import drift
from analytics.players.skill import fit_skill
from tests.analytics.players.samples import KINDS, fit_table, performances

STEPS, steps = KINDS["swaps left"]


def test_the_smoother_agrees_with_a_gaussian_process():
    rng, middles = np.random.default_rng(0), np.array([0.0, 90, 150, 160, 200])
    precision, values = rng.uniform(2, 30, 5), np.array([0.9, 0.5, 0.1, 0.3, -0.2])
    centring, time = np.eye(5) - precision / precision.sum(), middles / 100
    likelihood, means, variances = [], [], []
    for pace, trend in zip(0.3 * drift._PACES[:, 0], 0.3 * drift._TRENDS[:, 0], strict=True):
        kernel = pace**2 * np.minimum.outer(time, time) + trend**2 * np.outer(time, time) + 1e5
        noisy = kernel + np.diag(1 / precision)
        gain = centring @ kernel @ np.linalg.inv(noisy)
        likelihood.append(stats.multivariate_normal(cov=noisy).pdf(values))
        means.append(gain @ values)
        variances.append(np.diag((centring - gain) @ kernel @ centring.T))
    weights = shares = drift._SHARES[:, 0]
    for _ in range(3):
        weights = likelihood * shares / (likelihood @ shares)
        shares = weights + drift._SHARES_WEIGHT * drift._SHARES[:, 0]
    found = drift.follow(precision[:, None], (precision * values)[:, None], middles, 0.3)
    assert found.mean[:, 0] == pytest.approx(weights @ means, abs=1e-4)
    assert found.variance[:, 0] == pytest.approx(weights @ (variances + (means - weights @ means) ** 2), abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_a_solver_who_went_from_eight_unsolved_to_one_is_now_the_better(seed):
    rng = np.random.default_rng(seed)
    means = np.stack([np.linspace(8, 1, 200), np.full(200, 3)], axis=1)
    unsolved = rng.poisson(means * rng.gamma(6, 1 / 6, (200, 1))).astype(float)
    skill = fit_table(KINDS["unsolved"][0], unsolved)
    assert unsolved[:, 0].mean() > unsolved[:, 1].mean() + 1
    assert skill.p_better(0, 1) > 0.95
    assert skill.course(0).skill[0] > 6 > 2 > skill.estimate[0]
    assert skill.estimate[1] == pytest.approx(3, abs=0.6)


@pytest.mark.parametrize(("scale", "scored"), KINDS.values(), ids=KINDS)
def test_overtaking_is_seen_in_every_kind_of_score(scale, scored):
    skills = np.stack([np.linspace(1.6, -0.8, 400), np.zeros(400), np.zeros(400)], axis=1)
    scores = scored(performances(np.random.default_rng(1), skills, 400))
    assert fit_table(scale, scores[:100]).p_better(0, 1) < 0.05
    assert fit_table(scale, scores).p_better(0, 1) > 0.9


def test_a_group_that_improves_together_is_seen_to():
    scale, scored = KINDS["time"]
    skills = np.linspace(2, 0, 300)[:, None] + np.zeros(12)
    skill = fit_table(scale, scored(performances(np.random.default_rng(2), skills, 300)))
    assert skill.typical == pytest.approx(60, rel=0.08)
    assert skill.course(0).skill[0] == pytest.approx(scored(2), rel=0.12)


def test_a_real_improvement_is_followed():
    scale, scored = KINDS["time"]
    rng, skills, found, covered = np.random.default_rng(0), np.linspace(0.5, -0.5, 700), [], []
    for _ in range(20):
        course = fit_table(scale, scored(performances(rng, skills[:, None], 700))).course(0)
        truth = 60 * np.exp(0.3 * np.interp(course.days - 730_000, np.arange(700), skills))
        found.append(np.log(course.skill[0] / course.skill[-1]) / 0.3)
        covered.append((course.low < truth) & (truth < course.high))
    assert np.mean(found) > 0.6
    assert np.mean(covered) > 0.9


def test_luck_alone_leaves_the_course_flat():
    skill = fit_table(STEPS, steps(performances(np.random.default_rng(1), np.zeros(30), 700)))
    courses = [skill.course(player) for player in range(30)]
    assert np.mean([course.skill.std() for course in courses]) < 0.04
    assert np.mean([course.played.std() for course in courses]) > 0.15


def test_a_break_has_no_averages_and_more_doubt():
    played = np.isin(np.arange(700), np.r_[0:100, 600:700])[:, None]
    course = fit_table(STEPS, steps(performances(np.random.default_rng(2), np.zeros(1), 700)), played).course(0)
    assert np.isnan(course.played[15])
    assert np.argmax(course.high - course.low) in range(8, 22)


def test_a_learner_who_leaves_stays_where_they_got_to():
    scale, scored = KINDS["time"]
    skills = np.stack([np.linspace(3, -3, 1600), np.zeros(1600)], axis=1)
    played = (np.arange(1600)[:, None] < 800) | [False, True]
    skill = fit_table(scale, scored(performances(np.random.default_rng(3), skills, 1600)), played)
    assert skill.estimate[0] == pytest.approx(60, rel=0.2)


def test_undated_results_count_as_the_oldest():
    skill = fit_skill(KINDS["unsolved"][0], [0, 0, 0], [0, 1, 2], [0, 730_000, 730_001], [1, 2, 3])
    assert skill.course(0).days.tolist() == [730_000, 730_001]
