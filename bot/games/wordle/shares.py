"""Wordle shares in a message: a header such as `Wordle 1,835 4/6*` and the grid under it."""

import re
from collections.abc import Iterator
from datetime import datetime, tzinfo

from bot.core.claims import WordleClaim
from bot.core.dates import MONTHS
from bot.core.numbers import NUMBER, value_of
from bot.games.wordle import squares
from bot.games.wordle.puzzles import FAIL, LATE_DAYS, date_of, newest_live, puzzle_at, score_text

BAD_SCORE = "A Wordle score runs from 1/6 to 6/6, or X/6, so I did not record that one."
BAD_GRID = "That grid does not match its score, so I did not record it. Edit the message or paste the share again."
NOT_LIVE = "That Wordle had not begun anywhere yet, so I did not record it. Please check its number."

_HEADER = re.compile(
    rf"(?:(?<![\w/])|(?-i:(?<=[a-z0-9])(?=W)))wordle(?:[^\w\n(🇦-🇿]{{1,6}}|\sno\.?\s?|(?!\d\s))({NUMBER})(?:[^\w\n/]|:[a-z]{{2,30}}:){{1,10}}?"
    r"(\d\d?|x) ?/ ?([6६৬٦۶６])(?![\w/])(\**)",
    re.IGNORECASE,
)
_SQUARES = rf"[{squares.SQUARE}][{squares.SQUARE} \t\u00a0*]*"
_ROW = re.compile(rf"[\s*]*(?:[a-zA-Z]{{5}} |[1-6][.):] ?|- )?({_SQUARES})")
_FLATTENED = re.compile(_SQUARES)
_DECORATION = re.compile(r"<a?:\w{1,32}:\d{1,20}>|:\w{1,40}:|<?https?://\S+|<@[!&]?\d{1,20}>|^\s*\d\d?\. ")
_PROSE = re.compile(r"[\w?\"“”]")
_ARCHIVE = re.compile(r"\W*(?:wordle )?archive\b(?:\W*|\D{0,30}\d.{0,30})", re.IGNORECASE)
_GAME_NAME = re.compile(r"(?:\b(?!My |The |Old |Missed |Late )[A-Z]\w{1,20}[ -]|[\w#])$")
_GUESS = re.compile(r"\s*[a-zA-Z]{5}\s*")
_DIGIT = re.compile(r"\d")
_LINES_BEFORE_GRID = 2


def read_wordles(text: str, sent_at: datetime, zone: tzinfo) -> Iterator[WordleClaim | str]:
    """Each share in text that `markup.own_words` has cleaned, or the reason it is refused."""
    headers = list(_HEADER.finditer(text))
    if not headers:
        return
    today, newest = puzzle_at(sent_at, zone), newest_live(sent_at)
    starts = [0, *(header.end() for header in headers)]
    ends = [*(header.start() for header in headers[1:]), len(text)]
    for header, start, end in zip(headers, starts, ends, strict=False):
        above, _, before = text[start : header.start()].rpartition("\n")
        after, *below = text[header.end() : end].split("\n")
        puzzle = value_of(header[1])
        score = FAIL if header[2] in "xX" else int(header[2])
        late = today - puzzle > LATE_DAYS
        archive = any(map(_ARCHIVE.fullmatch, (before.strip(), above.rstrip().rpartition("\n")[2])))
        rows = _grid(after, below, score)
        if not rows and _PROSE.search(_DECORATION.sub("", before) + _DECORATION.sub("", after)):
            continue
        other_width = rows and len(rows[0]) != 5 and len(rows) > 1 and len(set(map(len, rows))) == 1
        # "Star Wordle 212 4/6" is another game; "Phew Wordle 1,835 4/6" has today's number.
        if other_width or ((late or puzzle > newest) and not archive and _GAME_NAME.search(before[-24:])):
            continue
        if header[2] not in "xX" and not 1 <= score <= 6:
            yield BAD_SCORE
        elif puzzle > newest:
            yield NOT_LIVE
        elif rows and not squares.agrees(rows, score):
            yield BAD_GRID
        else:
            # Bold and italics use asterisks in pairs, so the hard-mode mark is the odd one out.
            stars = before.lstrip().removeprefix("* ").count("*") + header[0].count("*")
            yield WordleClaim(
                puzzle, score, bool(header[4]) and stars % 2 == 1, "/".join(rows) or None, late or archive
            )


def _grid(after: str, below: list[str], score: int) -> list[str]:
    """The rows that belong to a header, from the rest of its line and the lines below it."""
    rows: list[str] = []
    if (flat := _FLATTENED.search(after)) and len(letters := flat[0].translate(squares.LETTERS)) % 5 == 0:
        rows = [letters[place : place + 5] for place in range(0, len(letters), 5)]
    remarks = 0
    for line in below:
        if (row := _ROW.match(line)) and len(letters := row[1].translate(squares.LETTERS)) > 3:
            if rows and rows[-1] == squares.SOLVED and (len(letters) != 5 or "?" in letters):
                break
            rows.append(letters)
        elif rows:
            if (line.strip() and not _GUESS.fullmatch(line)) or rows[-1] == squares.SOLVED or len(rows) >= 6:
                break
        elif line.strip(" \t\u00a0*"):
            remarks += 1
            if remarks > _LINES_BEFORE_GRID or _DIGIT.search(line):
                break
    # Squares beyond a remark may be another game's, so they cannot contradict the header.
    return [] if remarks and not squares.agrees(rows, score) else rows


def write_share(claim: WordleClaim) -> str:
    """The claim as the game's Share button writes it."""
    text = f"Wordle {claim.puzzle:,} {score_text(claim.score)}/6{'*' if claim.hard else ''}"
    if claim.archive:
        day = date_of(claim.puzzle)
        text = f"Archive {MONTHS[day.month - 1].title()} {day.day}, {day.year}\n{text}"
    return f"{text}\n\n{squares.drawn(claim.grid)}" if claim.grid else text
