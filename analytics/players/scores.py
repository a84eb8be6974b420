"""One player's real scores, summed up with no model."""

from dataclasses import dataclass

import numpy as np

from analytics.scales import Scale
from analytics.standings.averages import averages
from analytics.standings.streaks import succeeded

_MOST_BINS = 7
_CLOCK_WIDTHS = (1, 2, 5, 10, 15, 20, 30, 60, 120, 180, 300, 600, 900, 1800, 3600, 7200, 21600)
_ROUND_WIDTHS = tuple(step * 10**power for power in range(7) for step in (1, 2, 3, 5))


@dataclass(frozen=True)
class Summary:
    games: int
    average: float
    """The mean, or the median time."""
    best: float | None
    """None if every game was a failure."""
    successes: int
    """Games that were not failures or, in crosswords, clean solves."""

    @property
    def success_rate(self) -> float:
        return self.successes / self.games


@dataclass(frozen=True)
class Spread:
    """How many games ended in each bin, lowest score first, and then in failure if the game can."""

    starts: np.ndarray
    """The first bin also holds whatever is lower, and the last whatever is higher."""
    single: bool
    """Whether each bin is one score wide."""
    open_ended: bool
    own: np.ndarray
    others: np.ndarray


def summarise(scale: Scale, score: np.ndarray, own: np.ndarray) -> Summary:
    """`own` marks one or more of the scores. The rest say what a failure counts as, in a game with no worst score."""
    scores = score[own]
    best = float(scores[scale.badness(scores).argmin()])
    average = float(averages(scale, own.astype(np.int64), score, 2)[1])
    return Summary(len(scores), average, None if np.isnan(best) else best, int(succeeded(scale, scores).sum()))


def usual(scale: Scale, scores: np.ndarray) -> float:
    """The average of one or more scores."""
    return float(averages(scale, np.zeros(len(scores), np.int64), scores, 1)[0])


def round_width(scale: Scale, span: float, most: int) -> float:
    """The narrowest round stretch of scores of which `most` cover `span`."""
    widths = _CLOCK_WIDTHS if scale.kind == "time" else _ROUND_WIDTHS
    return next((width for width in widths if width * most >= span), widths[-1])


def spread(scale: Scale, own: np.ndarray, others: np.ndarray) -> Spread:
    """Every score of a game with few, and else bins of a round width across most of the player's `own`."""
    finished = own[~np.isnan(own)]
    if scale.highest - scale.lowest < _MOST_BINS * scale.step:
        width, first, bins = scale.step, scale.lowest, round((scale.highest - scale.lowest) / scale.step) + 1
    else:
        tails = (0.1, 1) if scale.higher_is_better else (0, 0.9)
        low, high = np.quantile(finished, tails, method="nearest") if len(finished) else (scale.lowest,) * 2
        width = round_width(scale, high - low, _MOST_BINS - 1)
        first, bins = low // width * width, _MOST_BINS
        if width == scale.step and high - scale.lowest < bins:
            first = scale.lowest
        if first + width * bins > scale.highest + scale.step:
            first = (np.ceil(scale.highest / width) - bins + (width == scale.step)) * width
    starts = first + width * np.arange(bins)

    def tally(scores: np.ndarray) -> np.ndarray:
        places = np.where(np.isnan(scores), bins, np.floor((scores - first) / width).clip(0, bins - 1))
        return np.bincount(places.astype(np.int64), minlength=bins + scale.can_fail)

    return Spread(starts, width == scale.step, bool(starts[-1] < scale.highest), tally(own), tally(others))


def standing_among(badness: np.ndarray) -> np.ndarray:
    """For each value, the share of them all that are lower, with ties counting half."""
    ordered = np.sort(badness)
    return (np.searchsorted(ordered, badness) + np.searchsorted(ordered, badness, "right")) / (2 * len(badness))


def thirds(standing: np.ndarray) -> np.ndarray:
    """0, 1 or 2, best first."""
    return np.minimum(3 * standing, 2).astype(np.int64)


def graded(scale: Scale, scores: np.ndarray) -> tuple[np.ndarray, dict[int, tuple[float, float]]]:
    """Each score's third among them, or 3 for a failure, and the lowest and highest score of each grade that occurs."""
    grades = np.where(np.isnan(scores), 3, thirds(standing_among(scale.badness(scores))))
    members = {grade: scores[grades == grade] for grade in np.unique(grades).tolist()}
    return grades, {grade: (float(part.min()), float(part.max())) for grade, part in members.items()}
