"""A CSV, TSV or xlsx file as tables of text, found by their headers. It knows nothing of what the columns mean."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from analytics.errors import InputError
from bot.sheets.limits import MAX_CELLS, MAX_ROWS, check_count, check_size

Row = tuple[int, list[str]]
"""A row's number as a spreadsheet shows it, and its cells."""

_DELIMITERS = ",;\t|"
_HEADER_ROWS = 100
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    """The worksheet's name. Empty for a text file."""
    header: list[str]
    rows: list[Row]
    """The rows below the header, trimmed and at least as wide as it. Empty rows and repeated headers are left out."""


def place(worksheet: str, row: int) -> str:
    """`Row 5`, or `Row 5 of worksheet 2024`, to begin an error."""
    return f"Row {row} of worksheet {quoted(worksheet)}" if worksheet else f"Row {row}"


def quoted(text: str) -> str:
    """A file's own text for an error message: short, on one line, and inert in Discord."""
    text = " ".join("".join(letter if letter.isprintable() else " " for letter in text[:200]).split())
    return f"`{(text if len(text) <= 40 else text[:39] + '…').replace('`', chr(39)) or ' '}`"


def read_tables(data: bytes, rank: Callable[[list[str]], int], trim: Callable[[str], str] = str.strip) -> list[Table]:
    """Every table in the file. Dates in xlsx cells come as ISO text, and every cell goes through `trim`.

    `rank` says how much a row looks like the wanted header, 0 for not at all. The first of the best rows near the top
    is the header, under whichever delimiter makes it best. A worksheet without a header is left out.
    """
    check_size(len(data))
    if data.startswith(_OLD_EXCEL):
        raise InputError("This is an old .xls or a password-protected workbook. Save it as plain xlsx or as CSV.")
    if data.startswith(b"PK\x03\x04"):
        from bot.sheets.workbooks import worksheets  # openpyxl is slow to import

        sources = worksheets(data)
    else:
        sources = iter([("", _text_rows(data, rank))])
    meter = _Meter()
    tables = (_table(name, meter.filled(rows, trim), rank) for name, rows in sources)
    return [table for table in tables if table]


def _text_rows(data: bytes, rank: Callable[[list[str]], int]) -> Iterator[list[str]]:
    try:
        text = io.StringIO(data.decode("utf-8-sig"), newline="")
    except UnicodeDecodeError:
        raise InputError("The file is not UTF-8 text. In your spreadsheet, save it as CSV UTF-8 or as xlsx.") from None
    opening = list(islice(filter(str.strip, islice(text, MAX_ROWS)), _HEADER_ROWS))

    def best_rank(delimiter: str) -> int:
        rows = (next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter)) for line in opening)
        return max((rank([cell.strip() for cell in row]) for row in rows), default=0)

    text.seek(0)
    # Strict quoting turns a quote that is never closed into an error, where it would swallow the rows below.
    reader = csv.reader(text, delimiter=max(_DELIMITERS, key=best_rank), skipinitialspace=True, strict=True)
    number, in_title = 0, True
    while True:
        try:
            for row in reader:
                number += 1
                in_title = in_title and number <= _HEADER_ROWS and not rank([cell.strip() for cell in row])
                yield row
            return
        except csv.Error:
            number += 1
            if not in_title or reader.line_num > number:
                raise InputError(f"Row {number} has a quotation mark out of place, or too long a cell.") from None
            yield []


class _Meter:
    """Counts rows and cells over a whole file, so that reading stops at the limits."""

    def __init__(self) -> None:
        self.rows = self.cells = 0

    def filled(self, rows: Iterable[list[str]], trim: Callable[[str], str]) -> Iterator[Row]:
        for number, row in enumerate(rows, 1):
            self.cells += len(row) or 1
            if self.cells > MAX_CELLS or number > MAX_ROWS or self.rows > MAX_ROWS:
                check_count(self.cells, MAX_CELLS, "cells")
                check_count(max(number, self.rows), MAX_ROWS, "rows")
            if any(cells := list(map(trim, row))):
                self.rows += 1
                yield number, cells


def _table(name: str, rows: Iterator[Row], rank: Callable[[list[str]], int]) -> Table | None:
    opening = list(islice(rows, _HEADER_ROWS))
    ranks = [rank(cells) for _, cells in opening]
    if not any(ranks):
        return None
    start = ranks.index(max(ranks))
    header = opening[start][1]
    while not header[-1]:
        header.pop()
    width = len(header)
    body: list[Row] = []
    for row in chain(opening[start + 1 :], rows):
        cells = row[1]
        if len(cells) < width:
            check_count(len(body) * width, MAX_CELLS, "cells")
            cells += [""] * (width - len(cells))
        if cells[0] != header[0] or cells[:width] != header:
            body.append(row)
    return Table(name, header, body)
