"""The whole distribution from three numbers, by Naranan's identities P(0) = pᵏ and P(1)/P(0) = k(1−p)."""

from dataclasses import dataclass

import numpy as np
from scipy.special import lambertw

from analytics.crosswords.negative_binomial import NegativeBinomial, Plausible, likelihood_region
from analytics.errors import InputError

MAX_PUZZLES = 10**9
MAX_MEAN = 100
"""More unsolved clues on average than an ordinary crossword has in all."""
_DRAWS = 600


@dataclass(frozen=True)
class Estimate:
    law: NegativeBinomial
    plausible: Plausible


def estimate(puzzles: int, perfect: int, one_short: int) -> Estimate:
    """The one negative binomial that gives exactly these shares.

    Intervals come from seeded draws of the three shares under Jeffreys' Dirichlet prior. A draw that no negative
    binomial fits counts as the Poisson limit.
    """
    _check(puzzles, perfect, one_short)
    if perfect == puzzles:
        law = NegativeBinomial(0.0, 1.0)
        return Estimate(law, likelihood_region(np.array([puzzles]), law))
    counts = np.array([perfect, one_short, puzzles - perfect - one_short])
    mean, k = _solve(counts / puzzles)
    if mean > MAX_MEAN:
        raise InputError(
            "No believable negative binomial fits: with so few one-short solves, the crosswords would have to "
            f"average over {MAX_MEAN} unsolved clues. Check the numbers, or log each crossword and fit those."
        )
    draws = np.random.default_rng(0).dirichlet(counts + 0.5, _DRAWS)
    return Estimate(NegativeBinomial(float(mean), float(k)), Plausible(*_solve(draws.T), trim=0.025))


def _check(puzzles: int, perfect: int, one_short: int) -> None:
    if not 1 <= puzzles <= MAX_PUZZLES or min(perfect, one_short) < 0:
        raise InputError(f"The number of puzzles must be from 1 to {MAX_PUZZLES:,}, and no count can be negative.")
    if perfect + one_short > puzzles:
        raise InputError(
            f"{perfect:,} perfect and {one_short:,} one-short make {perfect + one_short:,}, "
            f"which is more than the {puzzles:,} tried."
        )
    if not perfect:
        raise InputError(
            "No negative binomial fits: each allows some perfect solves, so the method needs at least one."
        )
    if perfect == puzzles:
        return
    if not one_short:
        raise InputError(
            "No negative binomial fits: a solver who sometimes misses several clues must sometimes miss just one, "
            "so the method needs at least one one-short solve."
        )
    rate = np.log(puzzles / perfect)
    most = int(perfect * rate)
    if one_short > most:
        raise InputError(
            f"No negative binomial fits: with {perfect:,} perfect out of {puzzles:,} it allows at most {most:,} "
            f"one-short, not {one_short:,}. The nearest law is its steadiest form, a Poisson of mean {rate:.2g}."
        )


def _solve(shares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The mean and k. With c = −P(0) log P(0) / P(1), p solves −log p = c(1−p), which is Lambert's W."""
    rate = -np.log(shares[0])
    c = np.clip(rate * shares[0] / shares[1], 1 + 1e-5, 30)
    p = -lambertw(-c * np.exp(-c)).real / c
    k = -rate / np.log(p)
    return k * (1 - p) / p, k
