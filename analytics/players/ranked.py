"""Steps, counts and points: an ordered probit on bands of scores, whose cuts are learned from the group."""

import numpy as np
from numpy.typing import ArrayLike

from analytics.players import ordinal
from analytics.players.bands import VAGUE_GAMES, bands_of
from analytics.players.layout import Layout
from analytics.players.likelihood import Positions, Priors
from analytics.scales import Scale

_WORDLE = Priors(level=0.5, spread=0.17, day=0.45, drift=0.12, choosy=0.7)
"""For a game whose world is known. The day's figure is about what NYT's daily averages show."""
_ANY_GAME = Priors(level=1.5, spread=0.53, day=0.7, drift=0.3)
_WORLD_GAMES = 20
"""The weight, in games, of the belief that scores are shaped like the world's."""
_GRID = 1 / 16


class Ranked:
    def __init__(self, scale: Scale, score: np.ndarray, world: np.ndarray | None) -> None:
        self._anchored = world is not None
        self.priors = _ANY_GAME if world is None else _WORDLE
        self._bands = bands = bands_of(scale, score)
        self._band, self.values, self.ties = bands.of_score, bands.values, bands.ties
        self._imagined = VAGUE_GAMES * bands.imagined if world is None else _WORLD_GAMES * world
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
        anyone = 0 if self._anchored else self.priors.spread**2
        variances = np.append(np.full(len(grid), doubt), at.day_variance + anyone)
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
        return self._bands.draw(rng, np.searchsorted(self.cuts, position + rng.standard_normal(position.shape)))

    def excess(self, means: ArrayLike) -> np.ndarray:
        """By how many steps the world's mean scores are worse than its average. NaN if no world is known."""
        average = self._imagined @ self.values / self._imagined.sum() if self._anchored else np.nan
        return (np.asarray(means, float) - average) / (self.values[1] - self.values[0])

    def moved(self, shares: ArrayLike, response: float) -> np.ndarray:
        """The cuts on a puzzle where the world has these `shares`. Each moves as far as the puzzle moves it from the
        world's average, so that a trap keeps its long tail."""
        departure = ordinal.cuts_of(shares) - ordinal.cuts_of(self._imagined, self.priors.day**2)
        return np.sort(self.cuts + response * departure)

    def _recentre(self, day_variance: float) -> float:
        """Keeps zero where the world's players are, by a Newton step. Gives how far the cuts moved down."""
        if not self._anchored:
            return 0
        here, near = self.excess(self.score([0, 0.01], day_variance))
        offset = float(np.clip(0.01 * here / (here - near - 1e-12), -2, 2))
        self.cuts = self.cuts - offset
        return offset
