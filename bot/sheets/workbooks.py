"""The cells of an xlsx workbook as text."""

import csv
import io
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time, timedelta
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from analytics.errors import InputError
from bot.sheets import limits
from bot.sheets.limits import check_count

_DIGITS_KEPT = 15
_TAGS = (b"</row>", b"</c>", b"</si>")


def as_csv(data: bytes) -> Iterator[tuple[str, bytes]]:
    """The name of each worksheet that is not empty, and its cells as UTF-8. A formula gives its last saved value."""
    with _refusing_damage():
        archive = ZipFile(io.BytesIO(data))
        limits.check_packing(archive, len(data), "Save it as CSV.")
        _check_parts(archive)
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    cells = size = 0
    for sheet in book.worksheets:
        writer = csv.writer(text := io.TextIOWrapper(saved := io.BytesIO(), "utf-8", "replace", newline=""))
        with _refusing_damage():
            declared = (sheet.max_row or 0) * (sheet.max_column or 0)
            check_count(declared, limits.MAX_CELLS, "cells in a worksheet's used range")
            sheet.reset_dimensions()  # Some programs declare less than they write.
            for number, row in enumerate(sheet.iter_rows(), 1):
                cells += len(row) or 1
                size += writer.writerow(["" if cell.value is None else _text(cell) for cell in row])
                check_count(number, limits.MAX_ROWS, "rows")
                check_count(cells, limits.MAX_CELLS, "cells")
                check_count(size, limits.MAX_BYTES, "characters")
        text.flush()
        if (content := saved.getvalue()).strip(b',"\r\n '):
            yield sheet.title, content


def _check_parts(archive: ZipFile) -> None:
    """Counts the XML's tags, which is a hundred times quicker than reading them."""
    counts: Counter[bytes] = Counter()
    for name in archive.namelist():
        with archive.open(name) as part:
            while block := part.read(1 << 20):
                counts.update({tag: block.count(tag) for tag in _TAGS})
    rows, _, texts = (counts[tag] for tag in _TAGS)
    check_count(rows, limits.MAX_ROWS, "rows")
    check_count(texts, limits.MAX_ROWS, "different texts")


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
