"""A file of daily results as `Days`, still unchecked."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice

import numpy as np

from analytics.errors import InputError
from analytics.study.checks import Problem, whole_of
from analytics.study.days import Days
from bot.core.dates import date_reader, readings
from bot.core.numbers import puzzle_number, whole_number
from bot.games.wordle.puzzles import date_of, puzzle_on
from bot.sheets import tables
from bot.sheets.headings import is_summary

MAX_DAYS = 20_000
_FARTHEST = 30_000
"""Days from Wordle's launch."""
_SCORES = ("1", "2", "3", "4", "5", "6", "7")
_SCORE = re.compile(
    r"(normal|hard)?(?:p|pct|percent|share|solved|score|guess|try|tries)?(?:in)?([1-7]|x|fail(?:s|ed)?)"
    r"(?:of6|6)?(?:ormore)?(?:try|tries|guess(?:es)?)?x?(?:pct|percent)?"
)
_ROLES = {
    "date": r"date|day|datum",
    "number": r"(?:contest|puzzle|wordle|game)(?:number|num|no|id)?|number|no",
    "word": r"word|answer|solution",
    "hard": r"(?:n|num|number|count)?(?:of|in)?hard(?:mode)?(?:reports|results|players|count)?",
    "reports": r"(?:n|num|number|total)?(?:of)?(?:reported(?:results)?|reports|results|players|games|tweets)|total|n",
}


@dataclass(frozen=True, order=True)
class Placed:
    """A problem, and where in the file to find it."""

    puzzle: int
    """The table's own number."""
    date: date
    rows: list[int]
    reason: str


@dataclass(frozen=True)
class Table:
    days: Days
    rows: np.ndarray
    """Each day's row in the file."""
    shift: int
    """How far the table's own puzzle numbers are ahead of NYT's."""
    problems: list[Placed]
    """With dates and numbers."""

    def placed(self, problem: Problem) -> Placed:
        rows = self.rows[self.days.puzzle == problem.puzzle].tolist()
        return Placed(problem.puzzle + self.shift, date_of(problem.puzzle), rows, problem.reason)


@dataclass(frozen=True)
class _Rows:
    name: str
    header: list[str]
    rows: list[tables.Row]


def read_table(data: bytes) -> Table:
    def judge(table: tables.Table) -> tuple[int] | None:
        return (known,) if (known := len(set(_roles(table.header)) - {None})) else None

    headed = filter(None, (tables.find_table(one, judge, str.lstrip) for one in tables.worksheets(data)))
    found = [_Rows(one.name, one.header, list(islice(one.rows(), MAX_DAYS + 1))) for one in headed]
    if not found:
        raise InputError(
            "I found no header row. A study needs a date, a word, the reports and the scores 1 to 6 and X."
        )
    table = max(found, key=lambda one: (len(set(_roles(one.header))), len(one.rows)))
    if len(table.rows) > MAX_DAYS:
        raise InputError(f"The table has more than {MAX_DAYS:,} days.")
    table = _without_totals(table)
    columns = _columns(table)
    puzzles, shift, problems = _puzzles(table, columns)
    reports, hard, shares = _figures(columns)
    if reports is None:
        raise InputError("The table has no column for the number of reported results.")
    words = np.array(columns["word"], object)
    dated = ~np.isnan(puzzles)
    if not dated.any():
        raise InputError("The table has no row with a date or a puzzle number that I can read.")
    days = Days(np.nan_to_num(puzzles).astype(int), words, reports, hard, shares)
    return Table(days.where(dated), np.array([number for number, _ in table.rows])[dated], shift, problems)


def _roles(header: list[str]) -> list[str | None]:
    """Scores are `1` to `7`, or `normal1` to `hard7` in a table that counts the modes apart."""
    roles: list[str | None] = []
    for heading in header:
        key = re.sub(r"[\W_]", "", heading[:80].lower().replace("#", "no"))
        if score := _SCORE.fullmatch(key):
            roles.append((score[1] or "") + (score[2] if score[2].isdigit() else "7"))
        else:
            roles.append(next((role for role, names in _ROLES.items() if re.fullmatch(names, key)), None))
    # A row of figures is no header, though its cells may be 1 to 7.
    return roles if {"word", "date", "number"} & set(roles) else [None] * len(header)


def _without_totals(table: _Rows) -> _Rows:
    """TOTAL can be a day's word, so there it is a label only in a row that has no date or number."""
    roles = _roles(table.header)

    def is_total(row: list[str]) -> bool:
        cells = dict(zip(roles, row, strict=False))
        when = [cells.get("date", ""), cells.get("number", "")]
        return any(map(is_summary, when if any(when) else row))

    return replace(table, rows=[(number, row) for number, row in table.rows if not is_total(row)])


def _columns(table: _Rows) -> dict[str, list[str]]:
    roles = _roles(table.header)
    for role, heading in zip(roles, table.header, strict=True):
        if role and roles.count(role) > 1:
            raise InputError(f"Two columns mean the same as {tables.quoted(heading)}. Remove or rename one.")
    modes = ("normal", "hard") if "normal1" in roles else ("",)
    wanted = {"word": "the word"} | {mode + score: f"{mode} score {score}" for mode in modes for score in _SCORES}
    missing = [name.strip().replace("7", "X") for role, name in wanted.items() if role not in roles]
    missing += [] if {"date", "number"} & set(roles) else ["the date or puzzle number"]
    if missing:
        raise InputError(f"The table has no column for {', '.join(missing)}.")
    for number, row in table.rows:
        if not table.name and any(row[len(roles) :]):
            raise InputError(f"Row {number} has more cells than headings. Put quotes round a cell that holds a comma.")
    columns = {role: [row[place] for _, row in table.rows] for place, role in enumerate(roles) if role}
    # A word keeps a stray space, which the checks list.
    return {role: cells if role == "word" else list(map(str.strip, cells)) for role, cells in columns.items()}


def _puzzles(table: _Rows, columns: dict[str, list[str]]) -> tuple[np.ndarray, int, list[Placed]]:
    """Each row's day as a puzzle number, or NaN. Where a date and a number disagree, the one that fills a gap wins."""
    blank = [""] * len(table.rows)
    dates, read = columns.get("date", blank), date_reader(columns.get("date", []))
    dated = [_day(read, cell, row) for cell, (row, _) in zip(dates, table.rows, strict=True)]
    numbers = [puzzle_number(cell) for cell in columns.get("number", blank)]
    shifts = Counter(own - day for own, day in zip(numbers, dated, strict=True) if own is not None and day is not None)
    shift = max(shifts, key=shifts.__getitem__, default=0)
    claims = [
        {one for one in (day, None if own is None else own - shift) if one is not None and abs(one) < _FARTHEST}
        for own, day in zip(numbers, dated, strict=True)
    ]
    settled = {one for claim in claims if len(claim) == 1 for one in claim}
    puzzles, problems = np.full(len(claims), np.nan), []
    for row, claim in enumerate(claims):
        gaps = {one for one in claim - settled if {one - 1, one + 1} & settled}
        if len(claim) == 1 or len(gaps) == 1:
            puzzles[row] = min(claim if len(claim) == 1 else gaps)
        if len(claim) > 1:
            outcome = "it takes the day that the table lacks" if len(gaps) == 1 else "the row is left out"
            puzzle, reason = min(gaps or claim), f"The date and the number disagree; {outcome}."
            problems.append(Placed(puzzle + shift, date_of(puzzle), [table.rows[row][0]], reason))
        elif not claim and re.fullmatch("[A-Za-z]{5}", columns["word"][row].strip()):
            raise InputError(f"{tables.place(table.name, table.rows[row][0])} has no date or number that I can read.")
    return puzzles, shift, problems


def _day(read: Callable[[str], date], cell: str, row: int) -> int | None:
    try:
        return puzzle_on(read(cell))
    except InputError as error:
        if len(readings(cell)) > 1:
            raise InputError(f"Row {row}: {error}") from None
        return None


def _figures(columns: dict[str, list[str]]) -> tuple[np.ndarray | None, np.ndarray, np.ndarray]:
    """The reports, those in hard mode, and the scores. Scores that count games add up to the reports."""

    def numbers(read: Callable[[str], float], *roles: str) -> np.ndarray:
        return np.array([list(map(read, columns[role])) for role in roles], float).T

    if "normal1" in columns:
        normal, keen = (numbers(_count, *(mode + score for score in _SCORES)) for mode in ("normal", "hard"))
        return (normal + keen).sum(axis=1), keen.sum(axis=1), normal + keen
    shares, reports = numbers(_decimal, *_SCORES), None
    if len(shares) and not whole_of(shares):
        shares = numbers(_count, *_SCORES)
        reports = np.nansum(shares, axis=1)
    hard = numbers(_count, "hard")[:, 0] if "hard" in columns else np.full(len(shares), np.nan)
    return numbers(_count, "reports")[:, 0] if "reports" in columns else reports, hard, shares


def _decimal(cell: str) -> float:
    text = cell.removesuffix("%").strip().replace(",", ".")
    return float(text) if re.fullmatch(r"-?(?:\d{1,12}(?:\.\d*)?|\.\d+)", text) else np.nan


def _count(cell: str) -> float:
    return _decimal(cell) if (count := whole_number(cell)) is None else count
