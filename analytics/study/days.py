"""A table of daily results as arrays."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from analytics.words.scale import SCORES


@dataclass(frozen=True)
class Days:
    """One row a day. A number that is not known is NaN, and a word the empty string."""

    puzzle: np.ndarray
    word: np.ndarray
    """Python strings, in an array of objects."""
    reports: np.ndarray
    hard: np.ndarray
    """How many of the reports were in hard mode."""
    shares: np.ndarray
    """(days, 7), for 1 to 6 and X. Fractions that sum to one once checked; before that, percentages or counts too."""

    def __len__(self) -> int:
        return len(self.puzzle)

    def where(self, rows: np.ndarray | slice) -> Self:
        return type(self)(*(getattr(self, column.name)[rows] for column in fields(self)))

    @property
    def words(self) -> list[str]:
        return self.word.tolist()

    @property
    def means(self) -> np.ndarray:
        return self.shares @ SCORES

    @property
    def luck(self) -> np.ndarray:
        """The sampling variance of each day's mean. A day without a count is taken to be of the usual size."""
        reports = np.nan_to_num(self.reports, nan=np.median(np.nan_to_num(self.reports)))
        return np.maximum(self.shares @ SCORES**2 - self.means**2, 0) / np.maximum(reports, 1)

    @property
    def hard_share(self) -> np.ndarray:
        return self.hard / np.where(self.reports > 0, self.reports, np.nan)

    def scored(self) -> Self:
        """The days with a word and its scores."""
        return self.where((self.word != "") & ~np.isnan(self.means))

    def with_hard_share(self) -> Self:
        """The days with a word and a hard-mode share."""
        return self.where((self.word != "") & ~np.isnan(self.hard_share))

    def daily_reports(self) -> np.ndarray:
        """A count for every day from the first to the last, once checked."""
        counts = np.full(self.puzzle[-1] - self.puzzle[0] + 1, np.nan)
        counts[self.puzzle - self.puzzle[0]] = self.reports
        return counts
