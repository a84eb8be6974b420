"""The public record of play: each day's scores and most played words."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from analytics.errors import InputError

MODES = ("normal", "hard")
OUTCOMES = ("1", "2", "3", "4", "5", "6", "X")


@dataclass(frozen=True)
class Record:
    days: pd.DataFrame
    """One row a day, oldest first, indexed by puzzle: date, word, and the games that ended each way in each mode."""
    guesses: pd.DataFrame
    """The most played words: puzzle, mode, round, guess, count."""
    openers: pd.DataFrame
    """How often each word was the first guess in each mode, indexed by word."""

    @property
    def counts(self) -> np.ndarray:
        """(days, modes, 7): games by outcome."""
        return np.stack([self.days[[f"{mode}_{end}" for end in OUTCOMES]].to_numpy(float) for mode in MODES], axis=1)

    @property
    def shares(self) -> np.ndarray:
        """(days, 7): the share of all games that ended each way."""
        return self.counts.sum(axis=1) / self.counts.sum(axis=(1, 2))[:, None]

    def only(self, chosen: np.ndarray) -> "Record":
        days = self.days[chosen]
        return Record(days, self.guesses[self.guesses["puzzle"].isin(days.index)], self.openers)


def read_record(data: Path) -> Record:
    outcomes = [f"{mode}_{end}" for mode in MODES for end in OUTCOMES]
    days = _read(data / "nyt_daily.csv", ["date", "word"], ["puzzle", *outcomes])
    guesses = _read(data / "nyt_top_guesses.csv.gz", ["mode", "guess"], ["puzzle", "round", "count"])
    openers = _read(data / "nyt_openers_2023.csv", ["word"], list(MODES))
    return Record(days.set_index("puzzle").sort_index(), guesses, openers.set_index("word"))


def _read(path: Path, texts: list[str], numbers: list[str]) -> pd.DataFrame:
    types = dict.fromkeys(texts, "str") | dict.fromkeys(numbers, "int64")
    try:
        return pd.read_csv(path, usecols=list(types), dtype=types, keep_default_na=False)
    except (OSError, EOFError) as error:
        raise InputError(f"Training needs a readable {path.name} in {path.parent}.") from error
    except ValueError as error:
        raise InputError(f"{path.name} must be a table with the columns {', '.join(types)}.") from error
