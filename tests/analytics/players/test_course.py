import numpy as np

from analytics.players.course import skill_course

DAYS = np.arange(700)


def test_a_real_improvement_is_followed():
    drift = np.linspace(0.5, -0.5, len(DAYS))
    course = skill_course(DAYS, np.random.default_rng(0).normal(drift), 4, 0.04)
    truth = 4 + np.interp(course.days, DAYS, drift)
    assert course.skill[0] - course.skill[-1] > 0.6
    assert np.mean((course.low < truth) & (truth < course.high)) > 0.9


def test_luck_alone_leaves_the_course_flat():
    rng = np.random.default_rng(1)
    courses = [skill_course(DAYS, rng.normal(size=len(DAYS)), 4, 0.04) for _ in range(30)]
    assert np.mean([course.skill.std() for course in courses]) < 0.04
    assert np.mean([course.played.std() for course in courses]) > 0.15


def test_a_break_has_no_averages_and_more_doubt():
    days = np.r_[0:100, 600:700]
    course = skill_course(days, np.random.default_rng(2).normal(size=200), 4, 0.07)
    assert np.isnan(course.played[15])
    assert np.argmax(course.high - course.low) in range(8, 22)
