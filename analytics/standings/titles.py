"""Who is champion. A title needs a real field, and a tie is shared."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from analytics.standings.places import codes
from analytics.standings.points import Earnings, League


@dataclass(frozen=True)
class Titles:
    """One entry for each champion of each period."""

    period: np.ndarray
    player: np.ndarray
    points: np.ndarray


def days_needed(length: ArrayLike) -> np.ndarray:
    """On how many days of a contest two or more must play the same puzzle: a quarter of them, and at least three."""
    return np.minimum(length, np.maximum(np.floor_divide(length, 4), 3))


def champions(table: League, length: int) -> list[int]:
    """Of a contest of `length` days that is over."""
    return table.standings.leaders if table.contested_days >= days_needed(length) else []


def titles(earned: Earnings, edges: np.ndarray) -> Titles:
    """The `champions` of many periods at once, by most points. Period `i` is from day `edges[i]` to `edges[i + 1]`."""
    lengths = np.diff(edges)
    # One period before the first and one after the last take the results that lie outside.
    period_of_day = np.repeat(np.arange(len(edges) + 1), [1, *lengths, 1])
    day = np.clip(earned.day - edges[0] + 1, 0, len(period_of_day) - 1)
    contested = np.bincount(day, earned.contested, len(period_of_day)) > 0
    crowned = np.r_[False, np.bincount(period_of_day, contested)[1:-1] >= days_needed(lengths), False]
    players = int(earned.player.max(initial=0)) + 1
    keys = period_of_day[day] * players + earned.player
    cell, cells = codes(keys)
    key = np.zeros(cells, np.int64)
    key[cell] = keys
    period, player = np.divmod(key, players)
    points, most = np.bincount(cell, earned.points, cells).round(2), np.zeros(len(crowned))
    np.maximum.at(most, period, points)
    top = crowned[period] & (points == most[period])
    return Titles(period[top] - 1, player[top], points[top])
