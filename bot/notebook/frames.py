"""A frame, read as the sheet that it would be saved as, so that it means exactly what an import does."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from analytics.errors import InputError
from bot.core.clock import system_clock
from bot.figures.overviews import at_its_end
from bot.results.group import Group
from bot.sheets.findings import Findings
from bot.transfers.files import read_file
from bot.transfers.importing import group_of_file
from bot.transfers.uploads import BadRows, Upload

_ROWS = re.compile(r"\b[Rr]ows? \d+(?:(?:, | and )\d+(?![\d,]* more))*")
_FIRST_ROW = 2
_MOST_LINES = 10


@contextmanager
def _saved(frame: pd.DataFrame, game: str | None) -> Iterator[tuple[Upload, Callable[[str], str]]]:
    """The file, and what turns the row numbers in a message about it into the frame's own labels."""
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"Give the results as a pandas DataFrame, not {type(frame).__name__}. Try pd.read_csv(path).")
    if frame.empty:
        raise InputError("The frame holds no results.")
    named_index = any(name is not None and name not in frame.columns for name in frame.index.names)
    cells = frame.reset_index(drop=not named_index)
    cells = cells.apply(lambda column: column.dt.total_seconds().round() if column.dtype.kind == "m" else column)
    # A column of whole numbers with a gap in it arrives as floats.
    cells = cells.convert_dtypes()
    # A sheet's order can matter, as in which spelling of a name is kept. A frame's must not.
    texts = cells.astype("string").set_axis(range(cells.shape[1]), axis="columns")
    order = texts.sort_values(list(texts.columns)).index
    labels = frame.index[order]

    def labelled(message: str) -> str:
        def label(number: re.Match[str]) -> str:
            at = int(number[0]) - _FIRST_ROW
            return str(labels[at]) if 0 <= at < len(labels) else number[0]

        return _ROWS.sub(lambda rows: re.sub(r"\d+", label, rows[0]), message)

    with TemporaryDirectory() as folder:
        cells.loc[order].to_csv(path := Path(folder, "Me.csv"), index=False)
        try:
            # Beside a column of crosswords, as in an early export, `score` is Wordle's whichever game is asked about.
            yield Upload(path, game=None if "unsolved" in frame else game, any_size=True), labelled
        except BadRows as error:
            more = [f"And {len(error.lines) - _MOST_LINES:,} more."] * (len(error.lines) > _MOST_LINES)
            raise InputError("\n".join([*map(labelled, error.lines[:_MOST_LINES]), *more])) from None


@contextmanager
def group_of_frame(frame: pd.DataFrame, game: str | None) -> Iterator[tuple[Group, list[str]]]:
    """The results as a server's, and what was skipped or guessed. `game` is for a frame that does not say."""
    with _saved(frame, game) as (upload, labelled), group_of_file(upload, system_clock()) as (group, done):
        yield at_its_end(group), [*map(labelled, done.notes)]


def every_row(frame: pd.DataFrame) -> Findings:
    """With a player's several rows for one puzzle all kept."""
    with _saved(frame, None) as (upload, labelled):
        found = read_file(upload, system_clock(), every_row=True)
    found.notes = [*map(labelled, found.notes)]
    return found
