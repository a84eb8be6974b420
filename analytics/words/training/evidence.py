"""Each day of the record as the shares of players that the chain should reproduce."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from analytics.words.play import TURNS
from analytics.words.training.days import MODES, Record


@dataclass(frozen=True)
class Evidence:
    """One day. Every share is of all the day's players, in both modes together."""

    answer: int
    outcomes: np.ndarray
    """(modes, 7)."""
    listed: tuple[np.ndarray, np.ndarray, np.ndarray]
    """The round (from 0), mode and word of each published count of a wrong guess."""
    shares: np.ndarray
    ceiling: np.ndarray
    """(rounds, modes): no word that is missing from the published list was played more than this."""

    def openers(self, usual: np.ndarray) -> np.ndarray:
        """(modes, words): the day's published openers, and the `usual` ones for everybody else."""
        rounds, modes, words = self.listed
        first = rounds == 0
        published = np.zeros_like(usual)
        published[modes[first], words[first]] = self.shares[first]
        rest = np.minimum(usual, self.ceiling[0, :, None]) * (published == 0)
        rest[:, self.answer] = 0
        playing = self.outcomes[:, 1:].sum(axis=1)
        result = published + rest * ((playing - published.sum(axis=1)) / rest.sum(axis=1))[:, None]
        # Those who open with the answer today are mostly people who have seen it.
        result[:, self.answer] = np.minimum(usual[:, self.answer], self.outcomes[:, 0])
        return (result / result.sum()).astype(np.float32)


def usual_openers(record: Record, words: pd.Index) -> np.ndarray:
    """(modes, words + 1): the share of all players who opened with each word over the year of the openers' table."""
    counts = record.openers.reindex([*words, ""], fill_value=0)[list(MODES)].to_numpy(float).T
    return counts / counts.sum()


def gather_evidence(record: Record, words: pd.Index) -> list[Evidence]:
    guesses = record.guesses.assign(
        word=words.get_indexer(pd.Index(record.guesses["guess"])), hard=(record.guesses["mode"] == "hard").astype(int)
    )
    by_day = dict(iter(guesses[["round", "hard", "word", "count"]].groupby(guesses["puzzle"])))
    evidence = []
    answers = words.get_indexer(pd.Index(record.days["word"]))
    for puzzle, answer, counts in zip(record.days.index, answers, record.counts, strict=True):
        rounds, modes, played, times = by_day[puzzle].to_numpy().T
        shares = times / counts.sum()
        ceiling = np.ones((TURNS + 1, len(MODES)))
        np.minimum.at(ceiling, (rounds - 1, modes), shares)
        keep = (played >= 0) & (played != answer)
        listed = (rounds[keep] - 1, modes[keep], played[keep])
        evidence.append(Evidence(int(answer), counts / counts.sum(), listed, shares[keep], ceiling))
    return evidence
