"""Scores sorted into ordered bands, best first.

Each step is a band. Counts and points are banded by their rank in the group, so the model takes its shape from the
game: a pile of perfect scores is one band, a failure is another, and a long tail costs no more than its rank.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri

from analytics.players.ordinal import density
from analytics.scales import Scale

VAGUE_GAMES = 3
"""The weight of some imagined games, scattered widely around the real ones, which keep a new group's doubt honest."""
_IMAGINED_FAILURES = 0.1
_BANDS_PER_SD = 4


@dataclass(frozen=True)
class Bands:
    of_score: np.ndarray
    values: np.ndarray
    """Each band's mean score. A failure is one step past the worst score, or past the worst band if there is none."""
    ties: np.ndarray
    """The chance that two scores in it are equal."""
    imagined: np.ndarray
    """Its share of the imagined games."""
    scores: np.ndarray
    mass: np.ndarray
    band: np.ndarray
    """Every score that was seen or imagined, best first, with its weight and its band."""

    def draw(self, rng: np.random.Generator, bands: np.ndarray) -> np.ndarray:
        """A score from each of `bands`."""
        if len(self.scores) == len(self.values):
            return self.scores[bands]
        edges = np.append(0, np.bincount(self.band, self.mass).cumsum())
        return self.scores[np.searchsorted(self.mass.cumsum()[:-1], rng.uniform(edges[bands], edges[bands + 1]))]


def bands_of(scale: Scale, score: np.ndarray) -> Bands:
    step = -scale.step if scale.higher_is_better else scale.step
    failed = np.isnan(score)
    finished = score[~failed]
    near, weights = _imagined(scale, finished)
    keys, place = _distinct(np.concatenate([finished, near]) / step)
    seen = np.bincount(place[: len(finished)], minlength=len(keys))
    imagined = np.bincount(place[len(finished) :], weights, len(keys))
    mass, band = seen + VAGUE_GAMES * imagined, np.arange(len(keys))
    if scale.kind != "steps":
        # Bands are even in normal scores, so the tails, which weigh on the mean, are cut the finest. They are
        # cut by value too, so that none bridges the space between two players who never overlap.
        normal = ndtri((np.cumsum(mass) - mass / 2) / mass.sum()).clip(-3, 3)
        distance = keys - np.average(keys, weights=mass)
        distance = (distance / np.sqrt(np.average(distance**2, weights=mass))).clip(-3, 3)
        band = np.unique(np.rint(normal * _BANDS_PER_SD) + np.rint(distance * 2), return_inverse=True)[1]

    values, size = step * np.bincount(band, mass * keys) / np.bincount(band, mass), np.bincount(band, seen)
    width = np.bincount(band, np.gradient(keys))
    ties = (np.bincount(band, seen * (seen - 1)) + 2 / width) / (size * (size - 1) + 2)
    of_score, imagined = np.full(len(score), len(values)), np.bincount(band, imagined)
    of_score[~failed] = band[place[: len(finished)]]
    if scale.can_fail:
        keys, mass, band = np.append(keys, np.nan), np.append(mass, 1), np.append(band, len(values))
        values = np.append(values, values[-1] + step if scale.failure is None else scale.failure)
        ties, imagined = np.append(ties, 1), np.append((1 - _IMAGINED_FAILURES) * imagined, _IMAGINED_FAILURES)
    return Bands(of_score, values, ties, imagined, keys * step, mass, band)


def _distinct(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """As `np.unique` with its inverse, for whole numbers, and without sorting where their range is small."""
    whole = np.rint(keys).astype(np.int64)
    least = whole.min()
    if whole.max() - least > 100_000:
        return np.unique(whole, return_inverse=True)
    whole -= least
    present = np.bincount(whole) > 0
    return np.flatnonzero(present) + least, (np.cumsum(present) - 1)[whole]


def _imagined(scale: Scale, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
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
    weights = density(z)
    return scale.lowest + np.rint(near / scale.step) * scale.step, weights / weights.sum()
