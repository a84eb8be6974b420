"""Solvers, series and puzzles fitted together: the group study that Naranan (2010) proposes.

An attempt's mean is exp(level + solver + series) times its puzzle's toughness, and it scatters around that like a
negative binomial. Solvers and series have normal priors whose spreads are learned. Toughness has mean one and is
integrated out through its first two moments (Liang and Zeger's estimating equations, 1986), so that a crossword tried
by one person biases nothing; it is then recovered as a credibility estimate (Bühlmann and Straub, 1970).
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cho_factor, lapack
from scipy.sparse import csr_array
from scipy.special import logsumexp, softmax

from analytics.crosswords.negative_binomial import tally_of
from analytics.crosswords.ratings import Rates, Ratings
from analytics.errors import InputError

MAX_SOLVERS = 2000
MAX_SERIES = 300
"""Series beyond the busiest this many share one effect."""
_LEVEL_VARIANCE = 4.0
_SPREAD, _SPREAD_WEIGHT = 0.5, 3
"""The prior variance of solvers and of series, and how many of them it is worth."""
_SCATTER, _SCATTER_WEIGHT = 0.8, 3
"""The prior squared coefficient of variation of an attempt's rate, half of it the puzzle's, and its weight."""
_MOST_STEPS = 30


@dataclass(frozen=True)
class _Design:
    """Effects are numbered solvers first, then series. The common level is part of every series' effect."""

    solver: np.ndarray
    series: np.ndarray
    puzzle: np.ndarray
    """For each attempt."""
    solvers: int
    effects: int
    paper: np.ndarray
    """For each puzzle, its series' effect."""

    def by_puzzle(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.puzzle, values, len(self.paper))

    def by_effect(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.solver, values, self.effects) + np.bincount(self.series, values, self.effects)


def fit_ratings(
    solver: np.ndarray, series: np.ndarray, puzzle: np.ndarray, unsolved: np.ndarray, solvers: int = 0
) -> Ratings:
    """One attempt per solver and puzzle, all numbered from 0. Results keep those numbers, for at least `solvers`."""
    tally_of(unsolved)
    tries = np.bincount(solver, minlength=solvers), np.bincount(series), np.bincount(puzzle)
    active = int(np.count_nonzero(tries[0]))
    if active > MAX_SOLVERS:
        raise InputError(f"Crossword ratings cover up to {MAX_SOLVERS:,} solvers at once: try a shorter period.")
    # One more seat stands for everyone without results.
    seats = np.where(tries[0] > 0, np.cumsum(tries[0] > 0) - 1, active)
    busiest = np.argsort(np.argsort(-tries[1], kind="stable"))
    columns = active + 1 + np.minimum(busiest, min(int(np.count_nonzero(tries[1])), MAX_SERIES))
    paper = np.full(len(tries[2]), columns.max())
    paper[puzzle] = columns[series]
    design = _Design(seats[solver], paper[puzzle], puzzle, active + 1, int(columns.max()) + 1, paper)
    effects, covariance, counts, shared, own = _solve(design, unsolved)

    people, papers = slice(design.solvers), slice(design.solvers, None)
    mix = np.bincount(design.series, minlength=design.effects)[papers] / len(unsolved)
    skill = effects[people] + logsumexp(effects[papers], b=mix)
    gradient = softmax(effects[papers] + np.log(np.maximum(mix, 1e-300)))
    cross = covariance[people, papers] @ gradient
    joint = covariance[people, people] + cross + cross[:, None] + gradient @ covariance[papers, papers] @ gradient

    typical = effects + effects[:active].mean()
    doubt, crowd_doubt, between = _doubts(design, covariance, active)
    toughness, unsure = _toughness(design, np.exp(effects[design.solver] + effects[design.series]), counts, shared, own)
    # The more a crossword's own attempts say, the less its series matters, and the more who made those attempts.
    lent, earned = unsure / shared, 1 - unsure / shared
    inherited = lent**2 * doubt[paper] + 2 * lent * earned * between[paper] + earned**2 * crowd_doubt[paper]
    return Ratings(
        Rates(skill[seats], np.diag(joint)[seats], tries[0]),
        Rates(typical[columns], doubt[columns], tries[1]),
        Rates(typical[paper] + np.log(toughness) - unsure / 2, inherited + unsure, tries[2]),
        seats,
        joint,
        own / (1 + shared),
    )


def _solve(design: _Design, unsolved: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, float, float]:
    """Fisher scoring. Gives the effects, their covariance, the tamed counts, and the puzzles' and the own scatter."""
    effects, spreads = _start(design, unsolved), np.full(2, _SPREAD)
    shared = own = _SCATTER / 2
    for _ in range(_MOST_STEPS):
        means = np.exp(effects[design.solver] + effects[design.series])
        counts = _tamed(unsolved, means, shared + own)
        errors, weights = counts / means - 1, means / (1 + own * means)
        credit = shared / (1 + shared * design.by_puzzle(weights))
        left = errors - (credit * design.by_puzzle(weights * errors))[design.puzzle]
        prior = _prior(design, spreads)
        covariance = _inverse(_information(design, weights, credit) + prior)
        step = covariance @ (design.by_effect(weights * left) - prior @ effects)
        effects = effects + step / max(np.abs(step).max() / 1.5, 1)

        before = np.array([shared + own, own, *spreads])
        spreads = _spreads(design, effects, covariance, spreads)
        shared, own = _scatter(design, means, errors, covariance, shared + own)
        moved = np.abs(np.log(np.array([shared + own, own, *spreads]) / before)).max()
        if moved < 0.04 and (np.abs(step) < 0.1 * np.sqrt(np.diag(covariance))).all():
            break
    return effects, covariance, counts, shared, own


def _start(design: _Design, unsolved: np.ndarray) -> np.ndarray:
    """Series' and solvers' plain ratios, with the very worst counts trimmed."""
    counts = np.minimum(unsolved, 5 + 4 * np.quantile(unsolved, 0.9, method="lower"))
    effects = np.zeros(design.effects)
    effects[design.solvers :] = np.log((counts.sum() + 0.5) / len(counts))
    for index in (design.series, design.solver) * 2:
        means = np.exp(effects[design.solver] + effects[design.series])
        got, due = (np.bincount(index, values, design.effects) + 2 for values in (counts, means))
        effects += np.log(got / due)
    return effects


def _tamed(unsolved: np.ndarray, means: np.ndarray, scatter: float) -> np.ndarray:
    """Past seven standard deviations a count grows only as its logarithm, so one wild entry cannot swamp the fit."""
    ceiling = 5 + means + 7 * np.sqrt(means + min(scatter, 3) * means**2)
    return np.minimum(unsolved, ceiling) + np.log1p(np.maximum(unsolved - ceiling, 0))


def _prior(design: _Design, spreads: np.ndarray) -> np.ndarray:
    """The effects' prior precision."""
    papers = design.effects - design.solvers
    precision = np.diag(np.repeat(1 / spreads, [design.solvers, papers]))
    precision[design.solvers :, design.solvers :] -= 1 / (spreads[1] * (papers + spreads[1] / _LEVEL_VARIANCE))
    return precision


def _information(design: _Design, weights: np.ndarray, credit: np.ndarray) -> np.ndarray:
    """What the attempts say about the effects, less what each puzzle's own toughness could explain."""
    solvers, effects = design.solvers, design.effects
    total = design.by_puzzle(weights)
    kept = weights * (1 - credit * total)[design.puzzle]
    cross = np.bincount(design.solver * effects + design.series, kept, effects**2).reshape(effects, effects)
    information = cross + cross.T + np.diag(np.bincount(design.series, kept, effects))

    loads = weights * np.sqrt(credit)[design.puzzle]
    if len(loads) > 0.08 * len(total) * solvers:
        dense = np.zeros((len(total), solvers))
        dense[design.puzzle, design.solver] = loads
        overlap = dense.T @ dense
    else:
        sparse = csr_array((loads, (design.puzzle, design.solver)), (len(total), solvers))
        overlap = (sparse.T @ sparse).toarray()
    information[:solvers, :solvers] = np.diag(np.bincount(design.solver, weights, solvers)) - overlap
    return information


def _inverse(matrix: np.ndarray) -> np.ndarray:
    upper = np.triu(lapack.dpotri(cho_factor(matrix, check_finite=False)[0])[0])
    return upper + np.triu(upper, 1).T


def _spreads(design: _Design, effects: np.ndarray, covariance: np.ndarray, spreads: np.ndarray) -> np.ndarray:
    """MacKay's update of the variances of solvers and of series: squared effects over how many are pinned down."""
    updated = []
    for part, spread in zip((slice(design.solvers), slice(design.solvers, None)), spreads, strict=True):
        block, size = covariance[part, part], len(effects[part])
        pinned = size - 1 - (np.trace(block) - block.sum() / size) / spread
        updated.append((size * effects[part].var() + _SPREAD * _SPREAD_WEIGHT) / (pinned + _SPREAD_WEIGHT))
    return np.array(updated)


def _scatter(
    design: _Design, means: np.ndarray, errors: np.ndarray, covariance: np.ndarray, total: float
) -> tuple[float, float]:
    """By weighted moments: all the variation beyond a Poisson's, split by how errors on one puzzle agree."""
    weights, variances = means / (1 + total * means), np.diag(covariance)
    fitted = variances[design.solver] + variances[design.series] + 2 * covariance[design.solver, design.series]
    squares, pulls = weights**2, weights * errors
    excess = squares @ (errors**2 - 1 / means + np.minimum(fitted, total))
    total = max((excess + _SCATTER * _SCATTER_WEIGHT) / (squares.sum() + _SCATTER_WEIGHT), 0.05)

    # A puzzle counts by its attempts rather than its pairs, so that a few crowded ones do not decide.
    sums = design.by_puzzle(weights)
    pairs, agreement = sums**2 - design.by_puzzle(squares), design.by_puzzle(pulls) ** 2 - design.by_puzzle(pulls**2)
    worth = 1 / (1 + total / 2 * sums) ** 2
    shared = (worth @ agreement + total / 2 * _SCATTER_WEIGHT) / (worth @ pairs + _SCATTER_WEIGHT)
    shared = min(max(shared, 0.05 * total), 0.95 * total)
    return float(shared), float(total - shared)


def _doubts(design: _Design, covariance: np.ndarray, active: int) -> np.ndarray:
    """By series' effect: the variance of its level for the typical solver, that of how the typical solver differs
    from the series' own solvers, and their covariance."""
    papers = design.effects - design.solvers
    level = np.eye(papers, design.effects, design.solvers)
    crowd = np.bincount((design.series - design.solvers) * design.effects + design.solver, minlength=level.size)
    crowd = crowd.reshape(level.shape)
    typical = (np.arange(design.effects) < active) / active
    level, crowd = level + typical, typical - crowd / np.maximum(crowd.sum(axis=1, keepdims=True), 1)
    products = [
        ((one @ covariance) * other).sum(axis=1) for one, other in ((level, level), (crowd, crowd), (level, crowd))
    ]
    return np.pad(products, ((0, 0), (design.solvers, 0)))


def _toughness(
    design: _Design, means: np.ndarray, counts: np.ndarray, shared: float, own: float
) -> tuple[np.ndarray, np.ndarray]:
    """Each puzzle's expected multiple of its series' rate, and the variance of its logarithm."""
    weights = means / (1 + own * means)
    toughness = (1 + shared * design.by_puzzle(weights * counts / means)) / (1 + shared * design.by_puzzle(weights))
    rates = means * toughness[design.puzzle]
    return toughness, 1 / (1 / shared + design.by_puzzle(rates / (1 + own / (1 + shared) * rates)))
