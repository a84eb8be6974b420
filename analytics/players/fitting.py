"""Fits the skill model: score = ordered probit of (player's skill + day's difficulty).

A Laplace approximation. Each round replaces every game by the normal reading that matches its likelihood, looked up in
a table of seven scores by position; integrates the days out; pools the players; and moves the cuts until the model
expects each score as often as it happened. The probit's log-likelihood is nearly quadratic, so a few rounds suffice.
"""

import numpy as np
from numpy.typing import ArrayLike

from analytics.errors import InputError
from analytics.players import days, ordinal
from analytics.players.layout import Layout, day_starts
from analytics.players.pooling import PRIOR_GAMES, Evidence, pool
from analytics.players.skill import Skills

COUPLED_PLAYERS = 100
"""Up to this many, the covariance between players is kept whole. In a larger group one player hardly moves a day, and
only the diagonal and the doubt they all share are kept, so that cost follows the number of games."""
_STEP = 1 / 16
_TOLERANCE = 0.004
_MOST_ROUNDS = 12


def fit_skills(
    player: ArrayLike,
    puzzle: ArrayLike,
    score: ArrayLike,
    average_day: ArrayLike,
    forecasts: ArrayLike = np.nan,
    players: int = 0,
) -> Skills:
    """One game per player and puzzle, with players numbered from 0 and X as 7.

    `average_day` is the world's seven shares. `forecasts` holds the world's expected score for each distinct puzzle, in
    order, or NaN. `players` makes room for people without games.
    """
    player, puzzle, score = (np.asarray(column, np.int64) for column in (player, puzzle, score))
    if not len(player) == len(puzzle) == len(score):
        raise InputError("Every game needs a player, a puzzle and a score.")
    if len(score) and (score.min() < 1 or score.max() > 7 or player.min() < 0):
        raise InputError("Scores run from 1 to 7, and players are numbered from 0.")
    if (puzzle[1:] < puzzle[:-1]).any():
        order = np.argsort(puzzle, kind="stable")
        player, puzzle, score = player[order], puzzle[order], score[order]
    games = np.bincount(player, minlength=players)
    active = int(np.count_nonzero(games))
    seats = np.where(games > 0, np.cumsum(games > 0) - 1, active)
    starts = day_starts(puzzle)
    layout = Layout(seats[player], score, starts, np.diff(starts, append=len(score)), active + 1)

    world = np.asarray(average_day, float)
    world_mean = float(world @ ordinal.SCORES)
    excess = np.broadcast_to(np.asarray(forecasts, float) - world_mean, len(starts))
    counts = np.bincount(score, minlength=8)[1:] + PRIOR_GAMES * world
    seat_games = np.append(games[games > 0], 0)

    prior = days.DayPrior()
    # The cuts move slowly, so they start where the players' shrunken averages would put them.
    mean = score.sum() / max(len(score), 1)
    leads = (layout.by_seat(score) - mean * seat_games) / (seat_games + PRIOR_GAMES)
    cuts = ordinal.cuts_of(counts, prior.unknown_variance + seat_games @ leads**2 / max(len(score), 1))
    skill = np.full(layout.seats, -ordinal.position_of(cuts, world_mean, prior.unknown_variance))
    cuts, skill = cuts + skill[0], skill + leads
    difficulty, before = prior.of(excess)[0], np.full(layout.seats, np.inf)
    game_skill = skill[layout.seat]
    cell, grid = _cells(layout, game_skill, difficulty)
    for round_number in range(1, _MOST_ROUNDS + 1):
        precision, pull = (table.ravel()[cell] for table in ordinal.linearise(cuts, ordinal.SCORES, grid[:, None]))
        pull -= precision * game_skill
        if round_number == 2:
            steadiness = _steadiness(layout, precision, pull - precision * layout.from_days(difficulty), seat_games)
        if round_number > 1:
            precision *= steadiness
            pull *= steadiness
        readings = _readings(layout, precision, pull)
        prior, shift, shift_variance = days.learn(prior, readings, excess, skill[-1])
        start, start_variance = prior.of(excess)
        if round_number > 1:
            start += days.skipping(layout, readings, shift + start, start_variance, precision, pull)
        day_variance = 1 / (readings.precision + 1 / start_variance)
        difficulty = start + day_variance * readings.precision * (readings.value - shift - start)

        pull -= precision * layout.from_days(difficulty + shift)
        misfit = pull @ (pull / precision) + ((difficulty - start) ** 2 / start_variance).sum()
        posterior = pool(_evidence(layout, precision, pull, day_variance, skill + shift, misfit, shift_variance))
        moved = posterior.weights @ posterior.means - skill - shift
        skill = skill + shift + moved
        difficulty -= day_variance * layout.by_day(precision * moved[layout.seat])

        guesses = ordinal.expected(cuts, skill, prior.unknown_variance)
        if not len(score) or round_number == _MOST_ROUNDS or np.abs(guesses - before).max() < _TOLERANCE:
            break
        before, game_skill = guesses, skill[layout.seat]
        cell, grid = _cells(layout, game_skill, difficulty)
        own = posterior.weights @ (posterior.own_variances + (posterior.means - skill) ** 2)
        doubt = (layout.turnout @ day_variance + seat_games @ own) / len(score)
        cuts = _recut(cuts, counts, cell, grid, doubt, prior.unknown_variance)
        cuts -= ordinal.position_of(cuts, world_mean, prior.unknown_variance)
    return Skills(games, seats, posterior, cuts, puzzle[starts], difficulty, day_variance, prior, world)


def _cells(layout: Layout, game_skill: np.ndarray, difficulty: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each game's place in a table of positions by scores, and the table's positions."""
    first, last = (
        np.rint((extreme(game_skill, initial=0) + extreme(difficulty, initial=0)) / _STEP)
        for extreme in (np.min, np.max)
    )
    position = layout.from_days(difficulty + (1.5 - first) * _STEP)
    position += game_skill
    position /= _STEP
    cell = position.astype(np.intp)
    cell *= 7
    cell += layout.score
    cell -= 1
    return cell, np.arange(first - 1, last + 2) * _STEP


def _steadiness(layout: Layout, precision: np.ndarray, residual: np.ndarray, games: np.ndarray) -> np.ndarray:
    """Each game's quasi-likelihood weight: the group's scatter over its player's, which is pooled toward the group's.

    Scatter is taken around the player's own mean, so being far from the group costs no weight.
    """
    squares = layout.by_seat(residual * residual / precision)
    squares -= layout.by_seat(residual) ** 2 / np.maximum(layout.by_seat(precision), 1e-9)
    freedom = np.maximum(games - 1, 0)
    usual = (squares.sum() + PRIOR_GAMES) / (freedom.sum() + PRIOR_GAMES)
    return ((freedom + PRIOR_GAMES) / (squares / usual + PRIOR_GAMES))[layout.seat]


def _readings(layout: Layout, precision: np.ndarray, pull: np.ndarray) -> days.Readings:
    total = layout.by_day(precision)
    value = layout.by_day(pull) / total
    within = layout.by_day(pull * pull / precision) - total * value**2
    return days.Readings(value, total, within / np.maximum(layout.turnout - 1, 1) / total, layout.turnout > 1)


def _evidence(
    layout: Layout,
    precision: np.ndarray,
    residual: np.ndarray,
    day_variance: np.ndarray,
    skill: np.ndarray,
    misfit: float,
    level_variance: float,
) -> Evidence:
    """The Schur complement of the days, expanded around `skill`."""
    gradient = layout.by_seat(residual)
    if layout.seats - 1 <= COUPLED_PLAYERS:
        table = np.zeros((len(day_variance), layout.seats))
        table.ravel()[layout.from_days(np.arange(len(table)) * layout.seats) + layout.seat] = precision
        totals = table.sum(axis=0)
        table *= np.sqrt(day_variance)[:, None]
        curvature, level_variance = np.diag(totals) - table.T @ table, 0
        bent = curvature @ skill
    else:
        curvature = layout.by_seat(precision * (1 - precision * layout.from_days(day_variance)))
        bent = curvature * skill
    return Evidence(curvature, gradient + bent, misfit + (2 * gradient + bent) @ skill, len(residual), level_variance)


def _recut(
    cuts: np.ndarray, counts: np.ndarray, cell: np.ndarray, grid: np.ndarray, doubt: float, day_variance: float
) -> np.ndarray:
    """`doubt` is the mean variance of a game's position. The prior's games are the world's, on any day, at zero."""
    games = np.bincount(cell, minlength=7 * len(grid)).reshape(-1, 7).sum(axis=1)
    variances = np.append(np.full(len(grid), doubt), day_variance)
    return ordinal.matching_cuts(cuts, counts, np.append(grid, 0), variances, np.append(games, PRIOR_GAMES))
