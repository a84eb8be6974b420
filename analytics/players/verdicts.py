"""When it may be said that one player is the better."""

from typing import Literal

import numpy as np
from scipy.special import ndtr, ndtri

Verdict = Literal["close", "likely", "settled"]

LIKELY = 0.8
"""Below this probability, who is better is too close to call."""
SETTLED = 0.975
"""Above this, the 95% interval of the gap leaves out zero."""
_HORIZONS = np.array([step * 10**power for power in range(5) for step in (1, 1.5, 2, 3, 4, 5, 7)]).astype(int)


def verdict(p_better: float) -> Verdict:
    """The same from either player's side."""
    favourite = max(p_better, 1 - p_better)
    return "settled" if favourite > SETTLED else "likely" if favourite >= LIKELY else "close"


def games_to_settle(p_better: float, gap_variance: float, game_variance: float) -> int | None:
    """About how many more games each give an even chance that one of the two becomes `SETTLED` as the better.

    A normal preposterior analysis; `game_variance` is that of the gap as one shared puzzle measures it. 0 where it is
    settled already, and None where no lifetime would do.
    """
    if verdict(p_better) == "settled":
        return 0
    left = 1 / (1 + _HORIZONS * gap_variance / game_variance)
    lead, bar, travel = ndtri(p_better), ndtri(SETTLED) * np.sqrt(left), np.sqrt(np.maximum(1 - left, 1e-12))
    enough = _HORIZONS[ndtr((lead - bar) / travel) + ndtr((-lead - bar) / travel) >= 0.5]
    return int(enough[0]) if len(enough) else None
