"""Seven shares as the six log odds of having finished by each guess: the scale of calibration and of its misses."""

import numpy as np

SCORES = np.arange(1, 8)
_EDGE = 1e-5


def log_odds(shares: np.ndarray) -> np.ndarray:
    finished = shares.cumsum(axis=-1)[..., :-1].clip(_EDGE, 1 - _EDGE)
    return np.log(finished / (1 - finished))


def shares_of(odds: np.ndarray) -> np.ndarray:
    finished = np.maximum.accumulate(1 / (1 + np.exp(-odds.astype(float))), axis=-1)
    return np.diff(finished, prepend=0, append=1)


def calibrated(lines: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """The chain's shares after a linear correction of their log odds. `lines` is (7, 6), with the intercepts first."""
    odds = log_odds(shares)
    return shares_of(odds + lines[0] + odds @ lines[1:])
