"""What stands under a Wordle's header: rows of squares, whole or damaged, and the words that were played."""

import re
from dataclasses import dataclass

from bot.games.grids import SQUARES
from bot.games.wordle.squares import GRID, SOLVED

_SQUARE = "".join(SQUARES.values()) + "🟫"
_FOREIGN = str.maketrans("🟪🟥🟫", "???", "*")
_ROW = re.compile(
    rf"[\s*|]*+(?:[1-6][.):] ?|- )?(?:\|*([a-zA-Z]{{5}})[ |*]++)?([{_SQUARE}][{_SQUARE} \t\u00a0*|]*+)(.*)"
)
_FIRST_ROW = re.compile(rf"\A[^{_SQUARE}\n]*+(?=[{_SQUARE}])")
_UNBROKEN_ROW = re.compile(
    rf"(?:[{_SQUARE}]{{4,8}}(?![{_SQUARE}])|(?:[{_SQUARE}][ *|]*+){{4}}[{_SQUARE}])"
    rf"[^{_SQUARE}\n]{{0,80}}+(?=([{_SQUARE}])?)"
)
_BESIDE = re.compile(r"[^a-zA-Z]{0,16}([A-Z]{5}|[a-zA-Z]{5}(?! [a-zA-Z]))(?![\w'’])")
_WORD_LINE = re.compile(r"\W*+(?:[1-6][.):]\W*+)?([a-zA-Z]{5})(?![\w'’])(.*)")
_WORD_LIST = re.compile(r"(?:[^:|\n]{0,24}:)?((?:[^\w\n]*+[a-zA-Z]{5}\b){2,6})\W*")
_LETTERS = re.compile("[a-zA-Z]+")
_ANOTHER_GAME = re.compile(r"[a-zA-Z] #\d|\d\W{1,3}[\dxX]/\d(?![\d/])|🌎")
_LETTER_TILE = re.compile(r"<?:([a-z])(green|yellow|gr[ae]y):(?:\d{1,20}>)? ?", re.IGNORECASE)
_LETTER_ROW = re.compile(rf"(?:{_LETTER_TILE.pattern}){{5}}", re.IGNORECASE)
_REMARKS_BEFORE_GRID = 3
_LINES_OF_WORDS = 12


@dataclass(frozen=True, slots=True)
class Pasted:
    rows: list[str]
    contradicts: bool = False
    """The rows show another result than the header's, which no damage in pasting explains."""
    other_width: bool = False
    words: tuple[list[str], ...] = ()
    """Each reading of the words played, with or without the winning one."""
    words_are_meant: bool = False
    """They are in spoilers or capitals, and so are not remarks that happen to have five letters."""


def without_letter_tiles(text: str) -> str:
    """The official app's `:cgreen::rgrey:…` as a row of squares with its word beside it."""

    def row(match: re.Match[str]) -> str:
        letters, colours = zip(*_LETTER_TILE.findall(match[0].lower()), strict=True)
        squares = "".join({"green": "🟩", "yellow": "🟨"}.get(colour, "⬛") for colour in colours)
        return f"\n{squares} {''.join(letters).upper()}\n"

    return _LETTER_ROW.sub(row, text) if ":" in text else text


def pasted_under(text: str, score: int | None) -> Pasted:
    """The rows and words in the text between a header and the next."""
    text = _UNBROKEN_ROW.sub(lambda row: row[0] + "\n" * bool(row[1]), _FIRST_ROW.sub(r"\g<0>\n", text))
    after, *below = text.split("\n")
    rows: list[str] = []
    beside: dict[int, tuple[str, str]] = {}
    remarks, used, last = 0, 0, after
    for line in below:
        finished = bool(rows) and (rows[-1] == SOLVED or len(rows) >= 6)
        if len(rows) > 6 or _ANOTHER_GAME.search(last):
            break
        if (row := _ROW.match(line)) and (letters := "".join(GRID.rows(row[2].translate(_FOREIGN))))[
            0 if rows else 3 :
        ]:
            if finished and (len(letters) != 5 or not last.strip() or GRID.agrees(rows, score)):
                break
            rows.append(letters)
            if word := row[1] or ((trailing := _BESIDE.match(row[3])) and trailing[1]):
                beside[len(rows) - 1] = word, line
        elif line.strip(" \t\u00a0*|") and rows:
            if finished or not (alone := _word_alone(line)):
                break
            beside.setdefault(len(rows) - 1, alone)
        elif line.strip(" \t\u00a0*|") and (remarks := remarks + 1) > _REMARKS_BEFORE_GRID:
            break
        used, last = used + 1, line
    if GRID.agrees(rows, score):
        return _with_words(rows, beside, below[used : used + _LINES_OF_WORDS])
    # Squares beyond a remark may be another game's, so they cannot contradict the header.
    if remarks or not rows:
        return Pasted([])
    widths = set(map(len, rows))
    return Pasted(rows, _contradicts(rows, score), len(rows) > 1 and len(widths) == 1 and widths != {5})


def _contradicts(rows: list[str], score: int | None) -> bool:
    """Pasting can cut a grid short or lose squares. It cannot add rows, or move the win."""
    guesses = score or 6
    if SOLVED in rows:
        return rows.index(SOLVED) + 1 != score
    return len(rows) > guesses or (score is not None and len(rows) == guesses and set(rows[-1]) != {"G"})


def _with_words(rows: list[str], beside: dict[int, tuple[str, str]], below: list[str]) -> Pasted:
    """Words stand beside their rows, under the grid one to a line, or there in a list."""
    lines = [(word[1], line) for line in below if (word := _WORD_LINE.match(line)) and _is_marked(word[1], line)]
    bare = list(filter(None, map(_word_alone, below)))
    in_rows = [beside[place] for place in range(len(beside)) if place in beside]
    lists = [
        [(word, line) for word in _LETTERS.findall(listed[1])]
        for line in below
        if (listed := _WORD_LIST.fullmatch(line))
    ]
    readings, meant = [], False
    for reading in (in_rows + bare[:1], in_rows, *lists, lines, bare):
        # One word alone under a grid is as likely a remark, and so are unmarked words short of the whole game.
        marked = all(_is_marked(*word) for word in reading) and len(reading) >= (1 if reading is in_rows else 2)
        fewest = len(rows) - (rows[-1] == SOLVED) if marked else max(len(rows), 2)
        if fewest <= len(reading) <= len(rows):
            readings.append([word.lower() for word, _ in reading])
            meant |= marked
    return Pasted(rows, words=tuple(readings), words_are_meant=meant)


def _word_alone(line: str) -> tuple[str, str] | None:
    return (word[1], line) if (word := _WORD_LINE.match(line)) and not _LETTERS.search(word[2]) else None


def _is_marked(word: str, line: str) -> bool:
    return word.isupper() or "||" in line or ">!" in line
