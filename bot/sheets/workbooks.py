"""The cells of an xlsx workbook as text."""

import csv
import io
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time, timedelta
from math import inf
from typing import Any, cast
from zipfile import ZipFile

from openpyxl import load_workbook

from analytics.errors import InputError
from bot.sheets import limits
from bot.sheets.limits import check_count

_DIGITS_KEPT = 15
_TAGS = (b"</row>", b"</v>", b"</is>", b"</si>")
_OPENING_CELLS = 20_000


class Workbook:
    """A formula gives the value last saved with it."""

    def __init__(self, data: bytes) -> None:
        with _refusing_damage():
            archive = ZipFile(io.BytesIO(data))
            limits.check_packing(archive, len(data), "Save it as CSV.")
            self._tags = {name: _count_tags(archive, name) for name in archive.namelist()}
            check_count(sum(tags[b"</row>"] for tags in self._tags.values()), limits.MAX_ROWS, "rows")
            check_count(sum(tags[b"</si>"] for tags in self._tags.values()), limits.MAX_ROWS, "different texts")
            self._book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            for sheet in self._book.worksheets:
                declared = (sheet.max_row or 0) * (sheet.max_column or 0)
                check_count(declared, limits.MAX_CELLS, "cells in a worksheet's used range")
                cast(Any, sheet).reset_dimensions()  # Some programs declare less than they write.
        self._cells = self._size = 0

    def as_csv(self) -> Iterator[tuple[str, bytes]]:
        """The name of each worksheet that is not empty, and its cells as UTF-8."""
        for sheet in self._book.worksheets:
            if (content := self._csv(sheet, inf)).strip(b',"\r\n '):
                yield sheet.title, content

    def openings(self, filled: int) -> Iterator[tuple[str, bytes, int, int]]:
        """If more cells than that are filled: each worksheet's name, first rows, and rows and filled cells in all."""
        tags = {sheet: self._tags[cast(Any, sheet)._worksheet_path] for sheet in self._book.worksheets}
        values = {sheet: found[b"</v>"] + found[b"</is>"] for sheet, found in tags.items()}
        for sheet in tags if sum(values.values()) > filled else ():
            yield sheet.title, self._csv(sheet, self._cells + _OPENING_CELLS), tags[sheet][b"</row>"], values[sheet]

    def _csv(self, sheet: Any, until: float) -> bytes:
        writer = csv.writer(text := io.TextIOWrapper(saved := io.BytesIO(), "utf-8", "replace", newline=""))
        with _refusing_damage():
            for number, row in enumerate(sheet.iter_rows(), 1):
                self._cells += len(row) or 1
                self._size += writer.writerow(["" if cell.value is None else _text(cell) for cell in row])
                check_count(number, limits.MAX_ROWS, "rows")
                check_count(self._cells, limits.MAX_CELLS, "cells")
                check_count(self._size, limits.MAX_BYTES, "characters")
                if self._cells > until:
                    break
        text.flush()
        return saved.getvalue()


def _count_tags(archive: ZipFile, name: str) -> Counter[bytes]:
    """A hundred times quicker than reading them."""
    counts: Counter[bytes] = Counter()
    with archive.open(name) as part:
        while block := part.read(1 << 20):
            counts.update({tag: block.count(tag) for tag in _TAGS})
    return counts


@contextmanager
def _refusing_damage() -> Iterator[None]:
    """openpyxl has no error type of its own for a damaged file, and warns of styles that do not matter here."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Exception as error:
        raise InputError("The file is not a readable xlsx workbook. Save it again as xlsx or as CSV.") from error


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, time):
        value = timedelta(hours=value.hour, minutes=value.minute, seconds=value.second, microseconds=value.microsecond)
    if isinstance(value, timedelta):
        # A spreadsheet takes a typed 1:07 for hours and minutes, so a time is read as it is shown.
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if "s" in cell.number_format.lower() else "")
    if isinstance(value, int | float) and abs(value) >= 10**_DIGITS_KEPT:
        # A number cell this long has lost its last digits, so it must not pass for a user id.
        return f"{value:E}"
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
