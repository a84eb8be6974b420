"""The values in a results sheet's cells. Each InputError ends a sentence that the caller begins with the row."""

import re
from datetime import date

from analytics.errors import InputError
from bot.core.dates import readings
from bot.core.numbers import whole_number
from bot.core.players import Player, fold
from bot.games.crossword.series import Name, checked_series, split_name
from bot.games.wordle import squares
from bot.games.wordle.puzzles import FAIL
from bot.reading.markup import INVISIBLE
from bot.sheets.columns import is_summary
from bot.sheets.limits import MAX_NAME_LENGTH
from bot.sheets.tables import quoted

_NOTHING = {"", "-", "--", "–", "—", ".", "n/a", "na", "#n/a", "nan", "null", "none", "dnp", "\\n"}
_YES = {"1", "1.0", "true", "t", "yes", "y", "x", "*", "hard", "on", "✓", "✔", "✅", "wahr", "vrai"}
_NO = {"0", "0.0", "false", "f", "no", "n", "normal", "easy", "off", "falsch", "faux"}
_FAILS = {"x", "fail", "failed", "dnf", "lost", "❌"}
_OUT_OF_SIX = re.compile(r" ?/ ?6$")
_USER_ID = re.compile(r"<@!?([0-9]{1,20})>|['=]?\"?([0-9]{15,20})\"?")
_ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?e\+?1[4-9]|\d{1,3}(?:[,. ]\d{3}){5,6}|\d{15,20}[.,]0+", re.IGNORECASE)
_FORMULA_START = tuple("=+-@＝＋－＠\t\r\n")
_LEAP_YEAR_END = date(2024, 12, 30)


def is_empty(cell: str) -> bool:
    return cell.lower() in _NOTHING


def score_of(cell: str) -> tuple[int, bool] | None:
    """The score and whether it has hard mode's asterisk, or None for a day not played."""
    if is_empty(cell):
        return None
    text = _OUT_OF_SIX.sub("", cell.lower().removeprefix("'").removesuffix("*"))
    score = FAIL if text in _FAILS else whole_number(text)
    if score is None:
        # A spreadsheet turns a typed 4/6 into 4 June or 6 April. Either way the other number is the score.
        days = [day for day in readings(cell, _LEAP_YEAR_END) if max(day.day, day.month) == 6]
        score = min(days[0].day, days[0].month) if days else None
    if score is None or not 1 <= score <= FAIL:
        raise InputError(f"the score {quoted(cell)} is not 1 to 6 or X. Leave the cell empty for a day not played.")
    return score, cell.endswith("*")


def count_of(cell: str) -> int | None:
    if is_empty(cell):
        return None
    if (count := whole_number(cell)) is None:
        raise InputError(f"{quoted(cell)} is not a whole number of clues.")
    return count


def flag_of(cell: str) -> bool | None:
    if is_empty(cell):
        return None
    if cell.lower() not in _YES | _NO:
        raise InputError(f"{quoted(cell)} is not yes or no.")
    return cell.lower() in _YES


def word_of(cell: str) -> str | None:
    if is_empty(cell):
        return None
    if not re.fullmatch("[a-zA-Z]{5}", cell):
        raise InputError("the word is not five letters.")  # Not quoted: it may be close to a live answer.
    return cell.lower()


def grid_of(cell: str, score: int) -> str | None:
    if squares.agrees(cell.split("/"), score):
        return cell
    if is_empty(cell):
        return None
    letters = squares.without_shortcodes(INVISIBLE.sub("", cell)).translate(squares.LETTERS).upper()
    letters = re.sub("[-_BWX]", ".", re.sub(r"[\s/|,;]", "", letters.replace("…", "...")))
    rows = [letters[place : place + 5] for place in range(0, len(letters), 5)]
    if not squares.agrees(rows, score):
        raise InputError("the grid does not agree with the score. A grid is rows of G, Y and . joined by /.")
    return "/".join(rows)


def player_of(cell: str, name: str | None) -> Player:
    """`name` is the row's display name, in a sheet that has both columns. There, any digits are a user id."""
    shown = _restored(name or "", _misread_as_name(name or ""))[:MAX_NAME_LENGTH]
    if _ROUNDED_ID.fullmatch(cell):
        raise InputError(
            f"a spreadsheet has rounded the user id to {quoted(cell)}, and its last digits are lost. "
            "Format the column as text and enter the ids again, or use names."
        )
    user = _USER_ID.fullmatch(cell) or (name is not None and re.fullmatch("()([0-9]{1,14})", cell))
    if user and not (cell == name and cell.startswith("'")):
        if not 0 < (user_id := int(user[1] or user[2])) < 2**63:
            raise InputError(f"{quoted(cell)} is not a Discord user id.")
        return Player.user(user_id, shown)
    text = _restored(cell.removeprefix("@"), _misread_as_name(cell)) or shown
    if not fold(text):
        raise InputError("the player is missing.")
    if len(text) > MAX_NAME_LENGTH:
        raise InputError(f"the player's name is longer than {MAX_NAME_LENGTH} characters.")
    return Player.named(text)


def name_of(cell: str) -> Name:
    """A `crossword` cell, which may end in the edition."""
    if cell.startswith("'"):
        return Name(checked_series(cell[1:]))
    return Name("") if is_empty(cell) else split_name(cell, None, {})


def name_cell(name: str) -> str:
    """A name as a cell. An apostrophe keeps it as text for a spreadsheet, and for `player_of`."""
    return f"'{name}" if _misread_as_name(name) else name


def series_cell(series: str) -> str:
    return f"'{series}" if series and _misread_as_series(series) else series


def _restored(cell: str, guarded: bool) -> str:
    return cell.removeprefix("'") if guarded else cell


def _misread_as_name(text: str) -> bool:
    """Whether the text, under any apostrophes, could pass for a formula, a number, a mention or a row of totals."""
    bare = text.lstrip("' ")
    numeric = bare[:1].isdecimal() and not re.search(r"[^\W\d_eE]", bare)
    return bare.startswith((*_FORMULA_START, "#", "<@", '"')) or numeric or is_summary(bare)


def _misread_as_series(text: str) -> bool:
    try:
        return text.startswith((*_FORMULA_START, "'")) or name_of(text) != Name(text)
    except InputError:
        return True
