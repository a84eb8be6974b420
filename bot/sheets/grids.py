"""The cells that tell how a Wordle went: its grid, its guesses and its word."""

import re

from analytics.errors import InputError
from bot.games.grids import without_shortcodes
from bot.games.wordle.squares import GRID, SOLVED
from bot.games.wordle.words import colours, read_guesses
from bot.sheets.cells import Score, is_empty

_ROWS = 6
_GUESS = re.compile(r"\w+")
_GREY = str.maketrans("-_BWX", ".....", "\u200b\u200e\u200f\u2060*")


def word_of(cell: str) -> str | None:
    if is_empty(cell):
        return None
    if not re.fullmatch("[a-zA-Z]{5}", cell):
        raise InputError("the word is not five letters.")  # Not quoted: it may be close to a live answer.
    return cell.lower()


def wordle_play(
    score: Score | None, grid_cell: str, guesses_cell: str, word: str | None, exported: bool
) -> tuple[Score, str | None, str | None]:
    """The score, the grid and the guesses, each worked out from the others where it is missing.

    An export's guesses were stored before their word was known, so they are taken as they are.
    """
    rows = [] if is_empty(grid_cell) else _rows(grid_cell)
    words = [] if is_empty(guesses_cell) else _GUESS.findall(guesses_cell.lower())
    if len(words) > _ROWS or not all(len(guess) == 5 for guess in words) or not (score or rows or words):
        raise InputError("the guesses are not one to six words of five letters, separated by spaces.")
    if words and not exported:
        rows = _coloured(words, word, score, rows)
    if not score:
        score = len(rows) if rows[-1] == SOLVED else None, False
    if rows and not GRID.agrees(rows, score[0]):
        if words:
            raise InputError("the guesses do not agree with the score and the word.")
        raise InputError("the grid does not agree with the score. A grid is rows of G, Y and . joined by /.")
    grid = "/".join(rows) or None
    return score, grid, read_guesses(" ".join(words), None if word or exported else grid, score[0]) if words else None


def _coloured(words: list[str], word: str | None, score: Score | None, rows: list[str]) -> list[str]:
    """The rows that the words get where the answer is known, as it is once a game's last word has won."""
    won_in = score[0] if score else len(rows) * (rows[-1] == SOLVED) if rows else len(words) % _ROWS
    if not (answer := word or (words[-1] if won_in == len(words) else None)):
        if not (rows or score):
            raise InputError("six guesses may have won or lost. Add the `word` or the `score`.")
        return rows
    # People leave the winning word out.
    coloured = [colours(guess, answer) for guess in words] + [SOLVED] * (won_in == len(words) + 1)
    if rows and rows != coloured:
        raise InputError("the guesses do not give the grid's colours.")
    return coloured


def _rows(cell: str) -> list[str]:
    if not cell.strip("GY./") and len(cell) % 6 == 5:
        return cell.split("/")
    return GRID.rows(without_shortcodes(cell).replace("…", "...").upper().translate(_GREY)) or [""]
