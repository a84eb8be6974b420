"""The negative binomial law of unsolved clues, by maximum likelihood and by moments.

After Naranan (2010), "A Statistical Study of Failures in Solving Crossword Puzzles". A tally is an array whose element
x counts the crosswords that ended with x clues unsolved.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq, minimize_scalar
from scipy.special import betainc, betaln, xlogy

from analytics.errors import InputError

MAX_UNSOLVED = 1000
BAD_DAY = 0.9
"""A bad day is this quantile: at least one crossword in ten goes as badly or worse."""
POISSON_K = 1e6
"""Stands for an infinite k, where the law is a Poisson."""
_LOG_K = (np.log(1e-9), np.log(POISSON_K))
_DROP = 1.920729
"""Half the 95% point of chi-squared with one degree of freedom."""


@dataclass(frozen=True)
class NegativeBinomial:
    """A Poisson whose rate varies between puzzles as a gamma of shape `k`. A perfect solver has mean 0 and k = 1."""

    mean: float
    k: float

    @property
    def p(self) -> float:
        return self.k / (self.k + self.mean)

    @property
    def clean(self) -> float:
        """The chance that nothing is left unsolved."""
        return self.p**self.k

    @property
    def limit(self) -> Literal["perfect", "poisson"] | None:
        """The edge of the family that this lies on, if any. There `k` is a convention."""
        return "perfect" if not self.mean else "poisson" if self.k >= POISSON_K else None

    @property
    def bad_day(self) -> int:
        return self.quantile(BAD_DAY)

    def log_mass(self, unsolved: ArrayLike) -> np.ndarray:
        return log_mass(unsolved, self.mean, self.k)

    def at_least(self, unsolved: ArrayLike) -> np.ndarray:
        return at_least(unsolved, self.mean, self.k)

    def quantile(self, share: float) -> int:
        below = np.cumsum(np.exp(self.log_mass(np.arange(MAX_UNSOLVED))))
        return int(np.searchsorted(below, share))


@dataclass(frozen=True)
class Plausible:
    """A set of laws that the data allow. The range of any quantity over them is its 95% interval."""

    means: np.ndarray
    ks: np.ndarray
    trim: float = 0
    """The share left out at each end: none for a likelihood region, 2.5% for posterior draws."""

    @property
    def mean(self) -> list[float]:
        return self._range(self.means).tolist()

    @property
    def p(self) -> list[float]:
        return self._range(self.ks / (self.ks + self.means)).tolist()

    @property
    def k(self) -> list[float]:
        return self._range(self.ks).tolist()

    @property
    def clean(self) -> list[float]:
        return self._range(np.exp(log_mass(0, self.means, self.ks))).tolist()

    def shares(self, edges: np.ndarray) -> np.ndarray:
        """The lowest and highest chance of each bin, as two rows. Bins start at `edges`; the last has no end."""
        return self._range(-np.diff(at_least(edges, self.means[:, None], self.ks[:, None]), append=0))

    def _range(self, values: np.ndarray) -> np.ndarray:
        return np.quantile(values, [self.trim, 1 - self.trim], axis=0)


def log_mass(unsolved: ArrayLike, mean: ArrayLike, k: ArrayLike) -> np.ndarray:
    x, odds = np.asarray(unsolved), np.divide(mean, k)
    return xlogy(x, odds) - (x + k) * np.log1p(odds) - betaln(k, x + 1) - np.log(x + k)


def at_least(unsolved: ArrayLike, mean: ArrayLike, k: ArrayLike) -> np.ndarray:
    x = np.asarray(unsolved)
    return np.where(x > 0, betainc(np.maximum(x, 1), k, np.divide(mean, np.add(mean, k))), 1.0)


def tally_of(unsolved: ArrayLike) -> np.ndarray:
    counts = np.asarray(unsolved)
    if counts.ndim != 1 or not len(counts):
        raise InputError("A fit needs a list of at least one count of unsolved clues.")
    if (
        counts.dtype.kind not in "iuf"
        or not ((counts >= 0) & (counts <= MAX_UNSOLVED) & (counts == counts.round())).all()
    ):
        raise InputError(f"Unsolved clues must be whole numbers from 0 to {MAX_UNSOLVED:,}.")
    return np.bincount(counts.astype(np.int64))


def moments(tally: np.ndarray) -> tuple[float, float]:
    """The mean, and the variance with divisor n."""
    unsolved = np.arange(len(tally))
    mean = float(np.average(unsolved, weights=tally))
    return mean, float(np.average((unsolved - mean) ** 2, weights=tally))


def log_likelihood(tally: np.ndarray, law: NegativeBinomial) -> float:
    seen = np.flatnonzero(tally)
    return float(tally[seen] @ law.log_mass(seen))


def by_moments(tally: np.ndarray) -> NegativeBinomial | None:
    """The paper's estimate, p = m/v and k = mp/(1−p). None unless the variance is above the mean."""
    mean, variance = moments(tally)
    return NegativeBinomial(mean, mean**2 / (variance - mean)) if variance > mean * (1 + 1e-9) else None


def by_likelihood(tally: np.ndarray) -> NegativeBinomial:
    """The best mean is the sample's at any k. The best k is finite just when the variance is above the mean."""
    mean, _ = moments(tally)
    if by_moments(tally) is None:
        return NegativeBinomial(mean, POISSON_K if mean else 1.0)
    best = minimize_scalar(lambda log_k: -_profile(tally, mean, log_k), bounds=_LOG_K, options={"xatol": 1e-7})
    return NegativeBinomial(mean, float(np.exp(best.x)))


def likelihood_region(tally: np.ndarray, best: NegativeBinomial) -> Plausible:
    """Laws on the edge and inside of the region whose shadows are 95% profile-likelihood intervals."""
    puzzles, floor = tally.sum(), log_likelihood(tally, best) - _DROP
    if not best.mean:
        return Plausible(np.linspace(0, np.expm1(_DROP / puzzles), 9), np.ones(9))

    def slack(log_k: float) -> float:
        return _profile(tally, best.mean, log_k) - floor

    low, high = (end if slack(end) >= 0 else brentq(slack, end, np.log(best.k), xtol=1e-6) for end in _LOG_K)
    # Evenly spaced in log(1 + mean/k), which stays finite at the Poisson limit, and denser where the edge turns.
    ends = np.log1p(best.mean / np.exp([low, high]))
    ks = best.mean / np.expm1(ends.mean() + np.ptp(ends) / 2 * np.cos(np.linspace(0, np.pi, 41)))
    seen = np.flatnonzero(tally)
    room = (log_mass(seen, best.mean, ks[:, None]) @ tally[seen] - floor) / puzzles

    # At each k, bisect for how far the log of the mean can move down and up.
    move, step = np.zeros((2, len(ks))), np.array([[-16.0], [16.0]])
    for _ in range(22):
        trial = move + step
        loss = (best.mean + ks) * np.log1p(best.mean * np.expm1(trial) / (best.mean + ks)) - best.mean * trial
        move, step = np.where(loss <= room, trial, move), step / 2
    moves = np.vstack([move, move / 2, np.zeros(len(ks))])
    return Plausible(best.mean * np.exp(moves.ravel()), np.tile(ks, len(moves)))


def _profile(tally: np.ndarray, mean: float, log_k: float) -> float:
    return log_likelihood(tally, NegativeBinomial(mean, np.exp(log_k)))
