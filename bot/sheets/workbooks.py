"""The cells of an xlsx workbook as text."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from analytics.errors import InputError
from bot.sheets.limits import MAX_CELLS, MAX_UNPACKED_BYTES, check_count

_ANY_PACKING_BYTES = 5_000_000
_MOST_PACKING = 100
"""Real worksheets pack about tenfold."""
_DIGITS_KEPT = 15


def worksheets(data: bytes) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """Each worksheet's name and rows. A formula gives the value last saved with it."""
    with _refusing_damage():
        unpacked = sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist())
        if unpacked > min(MAX_UNPACKED_BYTES, max(_ANY_PACKING_BYTES, _MOST_PACKING * len(data))):
            raise InputError(f"The workbook unpacks to {unpacked // 10**6:,} MB, which is too much. Save it as CSV.")
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        yield sheet.title, _rows(sheet)


def _rows(sheet: Any) -> Iterator[list[str]]:
    with _refusing_damage():
        check_count((sheet.max_row or 0) * (sheet.max_column or 0), MAX_CELLS, "cells in a worksheet's used range")
        sheet.reset_dimensions()  # Some programs declare less than they write.
        for row in sheet.iter_rows(values_only=True):
            yield ["" if value is None else _text(value) for value in row]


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


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, int | float) and abs(value) >= 10**_DIGITS_KEPT:
        # A number cell this long has lost its last digits, so it must not pass for a user id.
        return f"{value:E}"
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
