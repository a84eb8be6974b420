"""Fits the model that every game shares: a result's position is its player's skill plus its puzzle's difficulty.

Each round replaces every result by the normal reading that matches its likelihood; integrates the puzzles out; follows
each player's drift; and pools the players' levels. A few rounds suffice, and each is linear in the results.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from analytics.players import days
from analytics.players.drift import Drift, follow
from analytics.players.layout import Layout
from analytics.players.likelihood import Likelihood, Positions
from analytics.players.pooling import Evidence, Pool, pool
from analytics.players.series import Series

_STEADY_GAMES = 20
"""The weight, in games, of the belief that a player's scores scatter as much as the group's."""
_TOLERANCE = 0.1
"""In standard deviations of each skill."""
_MOST_ROUNDS = 12


@dataclass(frozen=True)
class Fit:
    layout: Layout
    likelihood: Likelihood
    pool: Pool
    """Of each member's level over all their results."""
    drift: Drift
    """From that level."""
    tide: Drift
    """A further drift, of one column, that the whole group shares."""
    series: Series | None
    day_prior: days.DayPrior
    day: np.ndarray
    day_doubt: np.ndarray
    precision: np.ndarray
    residual: np.ndarray
    """For each result: its reading's precision, and that times its distance from its position."""


def fit(layout: Layout, likelihood: Likelihood, excess: np.ndarray, real: np.ndarray, series: Series | None) -> Fit:
    """`excess` and `real` say of each puzzle what `DayPrior.of` takes."""
    priors, results = likelihood.priors, max(len(layout.member), 1)
    day_prior = days.DayPrior(priors.day**2)
    day, day_doubt = day_prior.of(excess, real)
    level, drift = _start(layout, likelihood, day, day_doubt)
    tide = Drift(*np.zeros((2, len(layout.middles), 1)))
    posterior, skipped = None, np.zeros(len(day))
    doubt, spread, before = 1 / (layout.games + priors.spread**-2), priors.spread**2, np.inf

    for round_number in range(_MOST_ROUNDS):
        skill = layout.from_cells(level + drift.mean + tide.mean)
        if series:
            effects = series.effects[series.of_puzzle]
            skill += layout.from_days(effects)
        at = Positions(layout, skill, day, day_doubt, layout.games @ doubt / results, day_prior.unknown_variance)
        precision, pull = likelihood.read(at)
        if round_number == 1:
            steadiness = _steadiness(layout, precision, pull - precision * layout.from_days(day))
        if round_number:
            precision *= steadiness
            pull *= steadiness

        readings = days.Readings.of(layout, precision, pull)
        usual = np.zeros(len(day))
        if priors.weekday:
            usual = days.weekly(readings, layout.day[layout.starts] % 7, day_prior.unknown_variance, priors.weekday)
        unusual = replace(readings, value=readings.value - usual)
        day_prior, shift = days.learn(day_prior, unusual, excess, real, priors.day)
        start, variance = day_prior.of(excess, real)
        start += usual
        if round_number == 1 and not series:
            skipped = days.skipping(layout, readings, shift + start, variance, precision, pull)
        start += skipped
        earlier, tide = tide, _tide(layout, readings, start + shift, variance, tide, priors.drift)
        risen = (tide.mean - earlier.mean)[layout.stretch, 0]
        day_doubt = 1 / (readings.precision + 1 / variance)
        day = start + day_doubt * readings.precision * (readings.value - risen - start)
        pull -= precision * layout.from_days(day + risen)

        step = _step(layout, series.by_cell if series else layout.by_member, precision, pull, day_doubt, variance)
        if series:
            series, step = series.refit(step, level - level[-1], spread)
        weight, moved = layout.by_cell(precision), -level - drift.mean
        weight *= step.precision / (weight.sum(axis=0) + 1e-9)
        drift = follow(weight, layout.by_cell(pull) + weight * drift.mean, layout.middles, priors.drift)
        posterior = pool(replace(step, value=level + step.value), layout.games, priors, posterior)
        level = posterior.average(posterior.means)
        doubt = posterior.average(posterior.variances + (posterior.means - level) ** 2)
        spread = doubt[-1]

        moved += level + drift.mean
        pushed = layout.from_cells(moved)
        if series:
            pushed += layout.from_days(series.effects[series.of_puzzle] - effects)
        pushed *= precision
        eased = day_doubt * layout.by_day(pushed)
        day -= eased
        now = level + drift.mean[-1]
        now -= layout.games @ now / results
        if round_number and np.abs((now - before) / np.sqrt(doubt + drift.variance[-1])).max() < _TOLERANCE:
            break
        before = now
    assert posterior
    pull -= pushed - precision * layout.from_days(eased)
    return Fit(layout, likelihood, posterior, drift, tide, series, day_prior, day, day_doubt, precision, pull)


def _start(layout: Layout, likelihood: Likelihood, day: np.ndarray, variance: np.ndarray) -> tuple[np.ndarray, Drift]:
    """Levels and drifts as each player's own results show them, with the puzzles counted as noise."""
    precision, pull = likelihood.first_reading(layout)
    discount = 1 / (1 + precision * layout.from_days(variance))
    weight = layout.by_cell(precision * discount)
    pull = layout.by_cell((pull - precision * layout.from_days(day)) * discount)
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


def _tide(
    layout: Layout, readings: days.Readings, start: np.ndarray, variance: np.ndarray, tide: Drift, pace: float
) -> Drift:
    """When everyone improves together the puzzles seem to get easier, so the shared puzzles are followed too."""
    weight = readings.shared / (variance + 1 / readings.precision)
    value = readings.value - start + tide.mean[layout.stretch, 0]
    precision, pull = (
        np.bincount(layout.stretch, one, len(layout.middles))[:, None] for one in (weight, weight * value)
    )
    return follow(precision, pull, layout.middles, pace / 2)


def _step(
    layout: Layout,
    summed: Callable[[np.ndarray], np.ndarray],
    precision: np.ndarray,
    residual: np.ndarray,
    day_doubt: np.ndarray,
    day_variance: np.ndarray,
) -> Evidence:
    """How far each member's results lie from their positions, with the puzzles integrated out.

    That makes the members' errors correlated. They are taken as independent apart from one error that all share, which
    is exact if everyone plays every puzzle or if nobody meets, and else matches the true precision matrix in its
    diagonal and its sum.
    """
    alone, gradient = summed(precision * layout.from_days(day_doubt / day_variance)), summed(residual)
    in_company = np.maximum(summed(precision * (1 - precision * layout.from_days(day_doubt))) - alone, 0)
    own = alone + in_company / (1 - np.minimum(in_company / (in_company.sum(axis=0) + 1e-9), 0.5))
    common = 1 / (alone.sum(axis=0) + 1e-9) - 1 / (own.sum(axis=0) + 1e-9)
    return Evidence(gradient / (own + 1e-9) + common * gradient.sum(axis=0), own, common)
