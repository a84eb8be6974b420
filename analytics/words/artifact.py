"""The fitted model as a file: named numpy arrays in one compressed archive, with no pickle."""

from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from analytics.words.feedback import encode

SHIPPED = Path(__file__).with_name("model.npz")


class Model:
    """Read-only arrays by name. `analytics.words.training.building` says what each holds."""

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._arrays = dict(arrays)
        for array in self._arrays.values():
            array.flags.writeable = False

    def __getitem__(self, name: str) -> np.ndarray:
        return self._arrays[name]

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self["words"].tolist())}

    @cached_property
    def letters(self) -> np.ndarray:
        return encode(list(self.rows))

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, **self._arrays)


def load(path: Path) -> Model:
    with np.load(path, allow_pickle=False) as archive:
        return Model(archive)


@cache
def shipped() -> Model:
    return load(SHIPPED)
