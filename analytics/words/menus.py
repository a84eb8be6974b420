"""A multinomial logit in each of many states at once, where every state has its own list of words."""

from dataclasses import dataclass

import numpy as np

from analytics.words.knowledge import FACTS


@dataclass(frozen=True)
class Menu:
    """The words on offer in each state, laid end to end. No state's list is empty."""

    sizes: np.ndarray
    words: np.ndarray
    chance: np.ndarray
    """Of each offer, within its state."""
    log_weight: np.ndarray
    """Of each state's whole list."""
    cells: np.ndarray | None
    """(10, offers): where each offer's facts lie in a flattened (states, facts) table."""

    def each(self, values: np.ndarray) -> np.ndarray:
        """Values, one for each state, repeated for each of its offers."""
        return np.repeat(values, self.sizes)

    def owners(self, offers: np.ndarray) -> np.ndarray:
        """The state in which each of these offers is made."""
        return np.searchsorted(np.cumsum(self.sizes), offers, side="right")

    def by_state(self, values: np.ndarray) -> np.ndarray:
        """Values, one for each offer, summed within each state."""
        return _sum_runs(values, self.sizes)

    def by_fact(self, values: np.ndarray) -> np.ndarray:
        """(states, facts): values, one for each offer, summed over the offers that hold each fact."""
        assert self.cells is not None
        totals = np.zeros(len(self.sizes) * FACTS, np.float32)
        for cells in self.cells:
            np.add.at(totals, cells, values)
        return totals.reshape(-1, FACTS)


def offer(sizes: np.ndarray, words: np.ndarray, utility: np.ndarray, cells: np.ndarray | None = None) -> Menu:
    """The menu in which a word's chance is proportional to the exponential of its utility."""
    weight = np.exp(utility.clip(-40, 40))
    total = _sum_runs(weight, sizes)
    weight /= np.repeat(total, sizes)
    return Menu(sizes, words, weight, np.log(total), cells)


def _sum_runs(values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    return np.add.reduceat(values, np.cumsum(sizes) - sizes)
