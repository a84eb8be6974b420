"""Fits the model that every game shares: a result's position is its player's skill plus its puzzle's difficulty.

Each round replaces every result by the normal reading that matches its likelihood; integrates the puzzles out; follows
each player's drift; and pools the players' levels. A few rounds suffice, and each is linear in the results.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from analytics.players.days import Days
from analytics.players.drift import Drift, follow
from analytics.players.layout import Layout
from analytics.players.likelihood import Likelihood, Positions
from analytics.players.pooling import Evidence, Pool, pool
from analytics.players.series import Series
from analytics.players.signs import Signs

_STEADY_GAMES = 20
"""The weight, in games, of the belief that a player's scores scatter as much as the group's."""
_TOLERANCE = 0.08
"""In standard deviations of each skill."""
_WORST_NEWS = 3
"""In standard deviations: a worse result than this says no more about a change in form."""
_FULL_STEPS = 3
"""After this many rounds a drift moves half way, since one wild count can make it swing to and fro."""
_MOST_ROUNDS = 12


@dataclass(frozen=True)
class Fit:
    layout: Layout
    likelihood: Likelihood
    pool: Pool
    """Of each member's level over all their results."""
    drift: Drift
    """From that level, apart from the tide that all share."""
    days: Days
    series: Series | None
    precision: np.ndarray
    residual: np.ndarray
    """For each result: its reading's precision, and that times its distance from its position."""


def fit(layout: Layout, likelihood: Likelihood, days: Days, series: Series | None, signs: Signs | None) -> Fit:
    priors, shares = likelihood.priors, layout.games / max(len(layout.member), 1)
    level, drift = _start(layout, likelihood, days)
    posterior, doubt, before = None, 1 / (layout.games + priors.spread**-2), np.inf

    for round_number in range(_MOST_ROUNDS):
        skill = _skills(layout, level + drift.mean + days.tide.mean, series)
        at = Positions(layout, skill, days.mean, days.doubt, shares @ doubt, days.prior.unknown_variance)
        precision, pull = likelihood.read(at)
        if round_number == 1:
            steadiness = _steadiness(layout, precision, pull - precision * layout.from_days(days.mean))
        if round_number:
            precision *= steadiness
            pull *= steadiness
        days, explained = days.refit(layout, priors, precision, pull, skipping=round_number > 0 and not series)
        pull -= precision * layout.from_days(explained)

        step = _step(layout, series.by_cell if series else layout.by_member, precision, pull, days)
        if series:
            # The last member has no results, so their posterior is the group's own.
            series, step = series.refit(step, level - level[-1], doubt[-1])
        weight = layout.by_cell(precision)
        weight *= step.precision / (weight.sum(axis=0) + 1e-9)
        news = layout.by_cell(np.minimum(pull, _WORST_NEWS * np.sqrt(precision)))
        earlier, drift = drift, follow(weight, news + weight * drift.mean, layout.middles, priors.drift)
        if round_number >= _FULL_STEPS:
            drift = replace(drift, mean=(earlier.mean + drift.mean) / 2)
        evidence = replace(step, value=level + step.value)
        posterior = pool(signs.added_to(evidence, drift) if signs else evidence, layout.games, priors, posterior)
        level = posterior.average(posterior.means)
        doubt = posterior.average(posterior.variances + (posterior.means - level) ** 2)

        # The puzzles give back part of what their players have moved.
        moved = _skills(layout, level + drift.mean + days.tide.mean, series) - skill
        moved -= layout.from_days(explained - days.mean)
        eased = days.doubt * layout.by_day(precision * moved)
        days = replace(days, mean=days.mean - eased)
        now = level + drift.mean[-1]
        now -= shares @ now
        if round_number and np.mean((now - before) ** 4 / (doubt + drift.variance[-1]) ** 2) < _TOLERANCE**4:
            break
        before = now
    assert posterior
    pull -= precision * (moved - layout.from_days(eased))
    return Fit(layout, likelihood, posterior, drift, days, series, precision, pull)


def _skills(layout: Layout, courses: np.ndarray, series: Series | None) -> np.ndarray:
    """Each result's position before its own puzzle is added."""
    skill = layout.from_cells(courses)
    return skill + layout.from_days(series.effects[series.of_puzzle]) if series else skill


def _start(layout: Layout, likelihood: Likelihood, days: Days) -> tuple[np.ndarray, Drift]:
    """Levels and drifts as each player's own results show them, with the puzzles counted as noise."""
    precision, pull = likelihood.first_reading(layout)
    discount = 1 / (1 + precision * layout.from_days(days.doubt))
    weight = layout.by_cell(precision * discount)
    pull = layout.by_cell((pull - precision * layout.from_days(days.mean)) * discount)
    mean, belief = pull.sum() / (weight.sum() + 1), (2 * likelihood.priors.spread) ** -2
    level = (pull.sum(axis=0) + belief * mean) / (weight.sum(axis=0) + belief)
    return level, follow(weight, pull, layout.middles, likelihood.priors.drift)


def _steadiness(layout: Layout, precision: np.ndarray, residual: np.ndarray) -> np.ndarray:
    """Each result's quasi-likelihood weight: the group's scatter over its player's, pooled toward one.

    Scatter is taken around the player's own mean, so being far from the group costs no weight.
    """
    squares = layout.by_member(residual * residual / precision)
    squares -= layout.by_member(residual) ** 2 / np.maximum(layout.by_member(precision), 1e-9)
    freedom = np.maximum(layout.games - 1, 0)
    usual = (squares.sum() + _STEADY_GAMES) / (freedom.sum() + _STEADY_GAMES)
    return ((freedom + _STEADY_GAMES) / (squares / usual + _STEADY_GAMES))[layout.member]


def _step(
    layout: Layout,
    summed: Callable[[np.ndarray], np.ndarray],
    precision: np.ndarray,
    residual: np.ndarray,
    days: Days,
) -> Evidence:
    """How far each member's results lie from their positions, with the puzzles integrated out.

    That makes the members' errors correlated. They are taken as independent apart from one error that all share, which
    is exact if everyone plays every puzzle or if nobody meets, and else matches the true precision matrix in its
    diagonal and its sum.
    """
    alone, gradient = summed(precision * layout.from_days(days.doubt / days.variance)), summed(residual)
    in_company = np.maximum(summed(precision * (1 - precision * layout.from_days(days.doubt))) - alone, 0)
    own = alone + in_company / (1 - np.minimum(in_company / (in_company.sum(axis=0) + 1e-9), 0.5))
    common = np.maximum(1 / (alone.sum(axis=0) + 1e-9) - 1 / (own.sum(axis=0) + 1e-9), 0)
    return Evidence(gradient / (own + 1e-9) + common * gradient.sum(axis=0), own, common)
