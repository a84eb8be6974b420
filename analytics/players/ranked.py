"""Steps, counts and points: an ordered probit on bands of scores.

Each step is a band. Counts and points are cut into bands that hold about equal shares of the group's results, so the
model takes its shape from the game: a pile of perfect scores is one band, a failure is another, and a long tail costs
no more than its rank.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr, ndtri

from analytics.players import ordinal
from analytics.players.layout import Layout
from analytics.players.likelihood import Positions, Priors
from analytics.scales import Scale

WORDLE = Priors(level=0.5, spread=0.17, day=0.45, drift=0.2)
"""For a game whose world is known. The day's figure is about what NYT's daily averages show."""
_ANY_GAME = Priors(level=1.5, spread=0.45, day=0.7, drift=0.3)
_WORLD_GAMES = 20
_VAGUE_GAMES = 3
"""The weight, in games, of the belief that scores are shaped like the world's, or else just lie near those seen."""
_BANDS = 24
_GRID = 1 / 16


class Ranked:
    def __init__(self, scale: Scale, score: np.ndarray, world: np.ndarray | None) -> None:
        self._scale, self._anchored = scale, world is not None
        self.priors = _ANY_GAME if world is None else WORDLE
        self._band, self.values, self.ties, vague = _bands(scale, score)
        self._imagined = _VAGUE_GAMES * vague if world is None else _WORLD_GAMES * world
        self._counts = np.bincount(self._band, minlength=len(self.values)) + self._imagined
        self.cuts = ordinal.cuts_of(self._counts)

    def first_reading(self, layout: Layout) -> tuple[np.ndarray, np.ndarray]:
        """The cuts move slowly, so they start where the shares of variance between players and days would put them."""
        pull = ordinal.linearise(self.cuts, np.arange(len(self.values)), np.zeros(1))[1]
        normal, results = pull[self._band], max(len(self._band), 1)
        information = max(self._counts @ pull**2 / self._counts.sum(), 0.1)
        sums = layout.by_member(normal)
        between = np.sum((sums**2 - layout.games * information) / (layout.games + 10)) / results / information
        variance = (1 + self.priors.day**2) / (1 - np.clip(between, 0, 0.8)) - 1
        self.cuts, stretch = ordinal.cuts_of(self._counts, variance), np.sqrt(1 + variance)
        offset = self._recentre(self.priors.day**2)
        return np.full(len(normal), information), normal * stretch - offset * information

    def read(self, at: Positions) -> tuple[np.ndarray, np.ndarray]:
        """Positions are rounded to a grid, so that each result's reading is looked up in a table."""
        first, last = (
            np.rint((extreme(at.skill, initial=0) + extreme(at.day, initial=0)) / _GRID) for extreme in (np.min, np.max)
        )
        grid = np.arange(first - 1, last + 2) * _GRID
        position = at.layout.from_days(at.day + (1.5 - first) * _GRID)
        position += at.skill
        position *= 1 / _GRID
        place = position.astype(np.intp)

        # The imagined games are played at zero, on any day.
        games = np.append(np.bincount(place, minlength=len(grid)), self._imagined.sum())
        doubt = at.skill_doubt + at.layout.turnout @ at.day_doubt / max(len(place), 1)
        variances = np.append(np.full(len(grid), doubt), at.day_variance + self._wider)
        self.cuts = ordinal.matching_cuts(self.cuts, self._counts, np.append(grid, 0), variances, games)
        self._recentre(at.day_variance)

        place *= len(self.values)
        place += self._band
        tables = ordinal.linearise(self.cuts, np.arange(len(self.values)), grid[:, None])
        precision, pull = (table.take(place) for table in tables)
        pull -= precision * at.skill
        return precision, pull

    def score(self, position: ArrayLike, variance: ArrayLike) -> np.ndarray:
        return ordinal.expected(self.cuts, self.values, position, variance)

    def rating(self, day: np.ndarray, doubt: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return day, doubt

    def shares(self, position: ArrayLike, variance: ArrayLike) -> np.ndarray:
        return ordinal.shares(self.cuts, position, variance)

    def draw(self, rng: np.random.Generator, position: np.ndarray) -> np.ndarray:
        scores = np.rint(self.values / self._scale.step) * self._scale.step
        if self._scale.can_fail:
            scores[-1] = np.nan
        return scores[np.searchsorted(self.cuts, position + rng.standard_normal(position.shape))]

    def excess(self, means: ArrayLike) -> np.ndarray:
        """By how many steps the world's mean scores are worse than its average. NaN if no world is known."""
        average = self._imagined @ self.values / self._imagined.sum() if self._anchored else np.nan
        return (np.asarray(means, float) - average) / (self.values[1] - self.values[0])

    def moved(self, shares: ArrayLike, response: float) -> np.ndarray:
        """The cuts on a puzzle where the world has these `shares`. Each moves as far as the puzzle moves it from the
        world's average, so that a trap keeps its long tail."""
        departure = ordinal.cuts_of(shares) - ordinal.cuts_of(self._imagined, self.priors.day**2)
        return np.sort(self.cuts + response * departure)

    @property
    def _wider(self) -> float:
        return 0 if self._anchored else self.priors.spread**2

    def _recentre(self, day_variance: float) -> float:
        """Keeps zero where the world's players are, by a Newton step."""
        if not self._anchored:
            return 0
        here, near = self.excess(self.score([0, 0.01], day_variance))
        offset = float(np.clip(0.01 * here / (here - near - 1e-12), -2, 2))
        self.cuts = self.cuts - offset
        return offset


def _bands(scale: Scale, score: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Each score's band; and each band's mean score, its chance of a tie, and its share of the imagined games."""
    failed = np.isnan(score)
    sign = -1 if scale.higher_is_better else 1
    near, weights = _near(scale, score[~failed])
    keys, place = _distinct(sign * np.concatenate([score[~failed], near]) / scale.step)
    mass = np.bincount(place, np.concatenate([np.ones(len(place) - len(near)), _VAGUE_GAMES * weights]))
    band = np.arange(len(keys))
    if scale.kind != "steps":
        # Bands are even in normal scores, so the tails, which weigh on the mean, are cut the finest.
        middle = ndtri((np.cumsum(mass) - mass / 2) / mass.sum())
        band = np.unique(np.rint(np.clip(middle, -3, 3) * _BANDS / 6), return_inverse=True)[1]
    total = np.bincount(band, mass)
    values = sign * scale.step * np.bincount(band, mass * keys) / total
    seen = np.bincount(place[: len(place) - len(near)], minlength=len(keys))
    width = np.bincount(band, np.gradient(keys))
    ties = (np.bincount(band, seen * (seen - 1)) + 2 / width) / (
        np.bincount(band, seen) * (np.bincount(band, seen) - 1) + 2
    )
    imagined = np.bincount(band[place[-len(near) :]], weights, len(total))
    bands = np.full(len(score), len(values))
    bands[~failed] = band[place[: len(place) - len(near)]]
    if scale.can_fail:
        worst = values[-1] + sign * scale.step if scale.failure is None else scale.failure
        values, ties, imagined = np.append(values, worst), np.append(ties, 1), np.append(0.9 * imagined, 0.1)
    return bands, values, ties, imagined


def _distinct(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """As `np.unique` with its inverse, for whole numbers, and without sorting where their range is small."""
    whole = np.rint(keys).astype(np.int64)
    least = whole.min()
    if whole.max() - least > 100_000:
        return np.unique(whole, return_inverse=True)
    whole -= least
    present = np.bincount(whole) > 0
    return np.flatnonzero(present) + least, (np.cumsum(present) - 1)[whole]


def _near(scale: Scale, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Scores that might have been, with weights that add up to one: a broad bell around those that were."""
    span = scale.highest - scale.lowest
    if scale.kind == "steps":
        near = scale.lowest + scale.step * np.arange(round(span / scale.step) + 1)
        centre = (scores.sum() + near.mean()) / (len(scores) + 1)
        weights = np.exp(-0.5 * ((near - centre) / (0.35 * span + scale.step / 2)) ** 2)
        return near, weights / weights.sum()
    z = np.linspace(-2.2, 2.2, 23)
    above = (np.median(scores[:: len(scores) // 1000 + 1]) if len(scores) else scale.lowest) - scale.lowest
    if scale.kind == "points" and np.isfinite(span):
        near = span * ndtr(ndtri((above + 0.02 * span) / (1.04 * span)) + 0.5 * z)
    else:
        near = np.minimum((above + scale.step) * np.exp(0.7 * z) - scale.step, span).clip(0)
    weights = ordinal.density(z)
    return scale.lowest + np.rint(near / scale.step) * scale.step, weights / weights.sum()
