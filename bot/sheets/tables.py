"""A CSV, TSV or xlsx file as tables of text, found by their headers. It knows nothing of what the columns mean."""

import csv
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from analytics.errors import InputError
from bot.sheets import limits
from bot.sheets.text import encoding_of, opened

Row = tuple[int, list[str]]
"""A row's number as a spreadsheet shows it, and its cells."""
Judge = Callable[["Table"], tuple[int, ...] | None]
"""How well a header and the first rows below it make the wanted table: None for not at all, else higher is better."""

_DELIMITERS = ",;\t|"
_HEADER_ROWS = 100
_OPENING_ROWS = 160
_OPENING_CELLS = 50_000
_CANDIDATES = 10


@dataclass(frozen=True, slots=True)
class Worksheet:
    """Delimited text. It is read afresh for each pass, since its cells would take twenty times the memory."""

    name: str
    """Empty for a text file."""
    data: bytes
    encoding: str

    def records(self, delimiter: str, title_rows: int) -> Iterator[list[str]]:
        """Every row, untrimmed. A stray quotation mark is forgiven only in the first `title_rows`."""
        text, number, length = opened(self.data, self.encoding), 0, 0

        def lines() -> Iterator[str]:
            nonlocal length
            while line := text.readline(limits.MAX_ROW_LENGTH + 1):
                if (length := length + len(line)) > limits.MAX_ROW_LENGTH:
                    limits.check_count(length, limits.MAX_ROW_LENGTH, f"characters in row {number + 1}")
                yield line

        # Strict quoting turns a quote that is never closed into an error, where it would swallow the rows below.
        reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
        while True:
            try:
                for row in reader:
                    number, length = number + 1, 0
                    yield row
                return
            except csv.Error:
                number, length = number + 1, 0
                if number > title_rows or reader.line_num > number:
                    raise InputError(f"Row {number} has a quotation mark out of place, or too long a cell.") from None
                yield []


@dataclass(frozen=True, slots=True)
class Table:
    worksheet: Worksheet
    delimiter: str
    header_row: int
    header: list[str]
    sample: list[Row]
    """The first of `rows`."""
    above: list[Row]
    trim: Callable[[str], str]

    @property
    def name(self) -> str:
        return self.worksheet.name

    def from_row(self, number: int, cells: list[str]) -> "Table":
        """The table that has a later row for its header."""
        table = replace(self, header_row=number, header=_as_header(cells), above=[])
        return replace(table, sample=list(islice(table.rows(), _OPENING_CELLS // len(cells) // 100 + _CANDIDATES)))

    def records(self) -> Iterator[list[str]]:
        """The rows below the header, just as they are."""
        return islice(self.worksheet.records(self.delimiter, self.header_row), self.header_row, None)

    def rows(self) -> Iterator[Row]:
        """The rows below the header, trimmed and at least as wide as it, without empty rows and repeated headers."""
        header, width, trim = self.header, len(self.header), self.trim
        for number, record in enumerate(self.records(), self.header_row + 1):
            if any(cells := list(map(trim, record))):
                cells += [""] * (width - len(cells))
                if cells[0] != header[0] or cells[:width] != header:
                    yield number, cells


def place(worksheet: str, row: int) -> str:
    """`Row 5`, or `Row 5 of worksheet 2024`, to begin an error."""
    return f"Row {row} of worksheet {quoted(worksheet)}" if worksheet else f"Row {row}"


def quoted(text: str) -> str:
    """A file's own text for an error message: short, on one line, and inert in Discord."""
    text = " ".join("".join(letter if letter.isprintable() else " " for letter in text[:200]).split())
    return f"`{(text if len(text) <= 40 else text[:39] + '…').replace('`', chr(39)) or ' '}`"


def worksheets(data: bytes, least_results: Callable[[Worksheet, int, int], int] | None = None) -> Iterator[Worksheet]:
    """A workbook's worksheets that are not empty, with dates as ISO text; or a text file as one.

    A workbook is slow to read, so a large one is first judged by its openings: given one, and the numbers of rows and
    filled cells in its worksheet, `least_results` says how many results that must hold.
    """
    if not data.startswith(b"PK\x03\x04"):
        return iter([Worksheet("", data, encoding_of(data))])
    from bot.sheets.workbooks import Workbook  # openpyxl is slow to import

    book, results = Workbook(data), 0
    if least_results:
        for name, text, rows, filled in book.openings(limits.MAX_RESULTS):
            results += least_results(Worksheet(name, text, "utf-8"), rows, filled)
            limits.check_count(results, limits.MAX_RESULTS, "results")
    return (Worksheet(name, text, "utf-8") for name, text in book.as_csv())


def find_table(worksheet: Worksheet, judge: Judge, trim: Callable[[str], str] = str.strip) -> Table | None:
    """Under the row near the top, and the delimiter, that `judge` likes best. Of equals, the first."""
    judged: list[tuple[tuple[int, ...], Table]] = []
    failures: list[InputError] = []
    for delimiter in "," if worksheet.name else _DELIMITERS:
        opening: list[Row] = []
        try:
            opening.extend(_opening(worksheet, delimiter, trim))
        except InputError as error:
            failures.append(error)
        marked = ((judge(table), table) for table in _candidates(worksheet, delimiter, opening, trim))
        judged += islice(((mark, table) for mark, table in marked if mark), _CANDIDATES)
    if not judged and len(failures) == len(_DELIMITERS):
        raise failures[0]
    return max(judged, key=lambda pair: pair[0])[1] if judged else None


def _opening(worksheet: Worksheet, delimiter: str, trim: Callable[[str], str]) -> Iterator[Row]:
    rows = cells = 0
    for number, record in enumerate(islice(worksheet.records(delimiter, _HEADER_ROWS), limits.MAX_ROWS), 1):
        cells += len(record)
        if any(row := list(map(trim, record))):
            rows += 1
            yield number, row
        if rows == _OPENING_ROWS or (rows > _CANDIDATES and cells > _OPENING_CELLS) or cells > limits.MAX_ROW_LENGTH:
            return


def _as_header(cells: list[str]) -> list[str]:
    return cells[: max(place for place, cell in enumerate(cells) if cell) + 1]


def _candidates(
    worksheet: Worksheet, delimiter: str, opening: list[Row], trim: Callable[[str], str]
) -> Iterator[Table]:
    for index, (number, cells) in enumerate(opening[:_HEADER_ROWS]):
        if len(header := _as_header(cells)) < 2:
            continue
        below = (
            (at, row + [""] * (len(header) - len(row)) if len(row) < len(header) else row)
            for at, row in opening[index + 1 :]
        )
        sample = [(at, row) for at, row in below if row[: len(header)] != header]
        yield Table(worksheet, delimiter, number, header, sample, opening[:index], trim)
