"""Scores of every kind from one normal performance, where lower is better."""

import numpy as np

from analytics.players.skill import fit_skill
from analytics.scales import Scale


def _failing(scores, failed):
    return np.where(failed, np.nan, scores)


KINDS = {
    "mistakes": (Scale("steps", 0, 3, can_fail=True), lambda x: _failing(np.rint(x + 0.8).clip(0), x >= 2.7)),
    "swaps left": (Scale("steps", 0, 5, True, True), lambda x: _failing(np.rint(2.5 - x).clip(0, 5), x > 3)),
    "time": (Scale("time", 1, 86_400), lambda x: np.rint(60 * np.exp(0.3 * x))),
    "count": (Scale("count", 1), lambda x: np.ceil(5 * np.exp(0.5 * x))),
    "count or failure": (Scale("count", 0, can_fail=True), lambda x: _failing(np.floor(np.exp(0.7 * x)), x > 2)),
    "points": (Scale("points", 0, 1000, True), lambda x: np.rint(1060 / (1 + np.exp(0.7 * x - 1.8))).clip(0, 1000)),
    "halves": (Scale("points", 0, 10, True, step=0.5), lambda x: np.rint(10 - 3 * x).clip(0, 20) / 2),
    "unsolved": (Scale("unsolved", 0, 1000), lambda x: np.random.default_rng(0).poisson(2 * np.exp(0.5 * x)) * 1.0),
}


def performances(rng, skills, days):
    """Days by players. `skills` has one for each player, or one for each day and player."""
    return skills + rng.normal(0, 0.6, (days, 1)) + rng.normal(size=(days, np.shape(skills)[-1]))


def fit_table(scale, scores, played=True, **options):
    """`scores` are days by players."""
    day, player = np.nonzero(np.broadcast_to(played, scores.shape))
    return fit_skill(scale, player, day, 730_000 + day, scores[day, player], scores.shape[1], **options)
