"""The values in a results sheet's cells. Each InputError ends a sentence that the caller begins with the row."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import lru_cache

from analytics.errors import InputError
from bot.core.dates import readings
from bot.core.numbers import NUMBER, seconds_in, whole_number
from bot.core.players import Player, fold
from bot.games.crossword.series import Name, checked_series, split_name
from bot.games.description import Game
from bot.games.registry import GAMES, game_named
from bot.reading.chats.senders import LONGEST_MESSAGE, without_phone_numbers
from bot.reading.messages import read_message
from bot.sheets.headings import is_summary
from bot.sheets.limits import MAX_NAME_LENGTH
from bot.sheets.tables import quoted

Score = tuple[float | None, bool]
"""A score, None being a failure, and whether it has hard mode's asterisk."""

_NOTHING = {"–", "—", ".", "n/a", "na", "#n/a", "nan", "null", "none", "dnp", "\\n"}
_YES = {"1", "1.0", "true", "t", "yes", "y", "x", "*", "hard", "on", "✓", "✔", "✅", "wahr", "vrai", "win", "won", "w"}
_NO = {
    "0",
    "0.0",
    "false",
    "f",
    "no",
    "n",
    "normal",
    "easy",
    "off",
    "falsch",
    "faux",
    "loss",
    "lost",
    "lose",
    "l",
    "❌",
}
_FAILURE = re.compile(r"f|❌|(?:did ?n[o'’]?t|failed to) (?:solve|get|finish)(?: it)?|[x7] ?[(-] ?(?:fail|did).*")
_PART_SECOND = re.compile(r"(?<=:\d\d)[.,]\d+$")
_FRACTION = re.compile(r"[0-9]{1,6}[.,]([0-9]{1,15})")
_GAME_AND_NUMBER = re.compile(rf"(.*?\D) ?(?:#|no\.?)? ?({NUMBER})", re.IGNORECASE)
_USER_ID = re.compile(r"<@!?([0-9]{1,20})>|['=]?\"?([0-9]{15,20})\"?")
_ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?e\+?1[4-9]|\d{1,3}(?:[,. ]\d{3}){5,6}|\d{15,20}[.,]0+", re.IGNORECASE)
_FORMULA_START = tuple("=+-@＝＋－＠\t\r\n")
_SOME_DAY = datetime(2099, 1, 1, tzinfo=UTC)
_LEAP_YEAR_END = date(2024, 12, 30)


def is_empty(cell: str) -> bool:
    return cell.lower() in _NOTHING or not cell.strip("-:")


def filled(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if not is_empty(cell)]


@lru_cache(20_000)
def score_of(game: Game, cell: str) -> Score:
    """A cell that is not empty, in the game's own unit."""
    text = cell.lower().removeprefix("'").removesuffix(game.unit[1])
    if game.scale.can_fail and _FAILURE.fullmatch(text):
        return None, False
    with suppress(InputError):
        return game.read_score(str(seconds_of(text)) if game.scale.kind == "time" else text), cell.endswith("*")
    # A spreadsheet turns a typed 4/6 into 4 June or 6 April. Either way the other number is the score.
    for day in readings(cell, _LEAP_YEAR_END):
        if max(day.day, day.month) == game.out_of:
            return min(day.day, day.month), False
    raise InputError(f"the score {quoted(cell)} is not {game.scores}. Leave the cell empty for a day not played.")


def is_score(game: Game, cell: str) -> bool:
    with suppress(InputError):
        return bool(score_of(game, cell))
    return False


def seconds_of(cell: str, unit: int = 1) -> int | None:
    """`67`, `1:07`, `:48`, `0:01:07.5` or `1m 7s`. `unit` is that of a bare number, in seconds.

    A bare `1.07` is no number of seconds, since it may well mean 1:07.
    """
    if (whole := whole_number(cell)) is not None:
        return whole * unit
    if (fraction := _FRACTION.fullmatch(cell)) and (unit > 1 or len(fraction[1]) != 2):
        return round(float(cell.replace(",", ".")) * unit)
    return seconds_in(_PART_SECOND.sub("", f"0{cell}" if cell.startswith(":") else cell))


def is_fraction(cell: str) -> bool:
    return bool(_FRACTION.fullmatch(cell)) and whole_number(cell) is None


def is_time(cell: str) -> bool:
    """Whether it can be nothing but a time."""
    return not _FRACTION.fullmatch(cell) and whole_number(cell) is None and seconds_of(cell) is not None


def count_of(cell: str) -> int | None:
    if is_empty(cell):
        return None
    if (count := whole_number(cell)) is None:
        raise InputError(f"{quoted(cell)} is not a whole number of clues.")
    return count


def is_share(cell: str) -> bool:
    """Whether it holds a game's own share, which names its puzzle."""
    claims = read_message(cell[:LONGEST_MESSAGE], _SOME_DAY, UTC, {}).claims if len(cell) > 10 else ()
    return any(not GAMES[claim.game].has_series for claim in claims)


def is_loss(cell: str) -> bool:
    """Where a mere `no` may be a day not played."""
    return cell.lower() in ("loss", "lost", "lose", "l")


def is_flag(cell: str) -> bool:
    return cell.lower() in _YES or cell.lower() in _NO


def flag_of(cell: str) -> bool | None:
    if is_empty(cell):
        return None
    if not is_flag(cell):
        raise InputError(f"{quoted(cell)} is not yes or no.")
    return cell.lower() in _YES


@lru_cache(20_000)
def game_of(cell: str) -> tuple[Game | None, str]:
    """The game that a cell names, if it is tracked, and the puzzle's number if that follows the name."""
    numbered = _GAME_AND_NUMBER.fullmatch(cell[:80])
    for name, number in [(cell[:80], ""), *([numbered.groups()] if numbered else [])]:
        with suppress(InputError):
            return game_named(name), number
    return None, ""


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
    if cell.startswith("+"):
        text = without_phone_numbers(text)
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
