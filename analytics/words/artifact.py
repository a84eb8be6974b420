"""The fitted model as a file: named numpy arrays in one compressed archive, with no pickle."""

from functools import cache
from pathlib import Path

import numpy as np

SHIPPED = Path(__file__).with_name("model.npz")


@cache
def shipped() -> dict[str, np.ndarray]:
    with np.load(SHIPPED, allow_pickle=False) as archive:
        arrays = dict(archive)
    for array in arrays.values():
        array.flags.writeable = False
    return arrays


@cache
def rows() -> dict[str, int]:
    return {word: row for row, word in enumerate(shipped()["words"].tolist())}
