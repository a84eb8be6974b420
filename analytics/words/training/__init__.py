"""Rebuild the word model from public data. Needs the `train` extra."""

from pathlib import Path

from analytics.words.artifact import SHIPPED
from analytics.words.training.building import Budget, build
from analytics.words.training.days import read_record
from analytics.words.training.dictionaries import read_dictionaries
from analytics.words.training.members import Progress


def train(data: Path, out: Path | None, progress: Progress) -> Path:
    """Writes the model to `out`, or over the shipped one. The same data and versions give the same model."""
    record, out = read_record(data), out or SHIPPED
    # Opened first, so that a folder that cannot be written to fails before the long part.
    draft = out.with_name(f"{out.name}.part")
    draft.touch()
    try:
        build(record, read_dictionaries(set(record.openers.index)), progress, Budget()).save(draft)
        return draft.replace(out)
    finally:
        draft.unlink(missing_ok=True)
