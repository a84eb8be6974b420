"""Stand a few weighted guesses in for very many, without bias and with little noise."""

import numpy as np


def thin(shares: np.ndarray, count: float, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Up to about `count` entries, and the factor on each one's share that keeps every total unbiased.

    Large shares are kept as they are and the rest are sampled systematically (Fearnhead and Clifford, 2003).
    """
    if not shares.any() or count <= 0:
        return np.zeros(0, np.intp), np.zeros(0, np.float32)
    step = float(shares.sum()) / float(count)
    reach = np.minimum(shares, step, dtype=float)
    np.cumsum(reach, out=reach)
    marks = (np.arange(int(count) + 1) + rng.random()) * step
    chosen = np.searchsorted(reach, marks[marks < reach[-1]], side="right")
    return chosen, np.maximum(step / shares[chosen], 1)


def spread(
    shares: np.ndarray, fitting: np.ndarray, count: float, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """As `thin`, but evenly from the states that leave few words `fitting` to those that leave many.

    The sets run from common words to rare ones, which count for less.
    """
    rivals = np.bitwise_count(fitting) @ np.linspace(1, 0.2, fitting.shape[1], dtype=np.float32)
    order = np.argsort(rivals, kind="stable")
    chosen, boost = thin(shares[order], count, rng)
    in_place = np.argsort(order[chosen])
    return order[chosen][in_place], boost[in_place]
