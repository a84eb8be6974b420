"""Wordle shares in a message: a header such as `Wordle 1,835 4/6*`, the grid under it, and any words beside that."""

import re
from collections.abc import Iterator
from dataclasses import replace

from analytics.errors import InputError
from bot.core.claims import Claim
from bot.core.dates import MONTHS
from bot.core.numbers import NUMBER, value_of
from bot.games.description import Doubtful, Finding, Game, Posting
from bot.games.shares import BAD_GRID, claim_of, has_other_name, is_distant, under_archive_line
from bot.games.wordle.pasted import Pasted, pasted_under, without_letter_tiles
from bot.games.wordle.squares import GRID
from bot.games.wordle.words import fit

BAD_SCORE = "A Wordle score runs from 1/6 to 6/6, or X/6, so I did not record that one."
BAD_WORDS = (
    "I recorded the score, but not the words, which do not fit the grid's colours. Edit the message to correct them."
)

_HEADER = re.compile(
    r"(?:(?<![\w/])|(?-i:(?<=[a-z0-9])(?=[WS])))(?:scoredle[ *]{1,4}|wordle(?:[^\w\n(🇦-🇿]{1,6}|\sno\.?\s?|(?!\d\s))"
    rf"({NUMBER})(?:[^\w/]|:[a-z]{{2,30}}:){{1,10}}?)(\d\d?|x)[ |]{{0,3}}/ ?[6६৬٦۶６](?![\w/])(?:\|*(\*+))?",
    re.IGNORECASE,
)
_DECORATION = re.compile(r"<a?:\w{1,32}:\d{1,20}>|:\w{1,40}:|<?https?://\S+|<@[!&]?\d{1,20}>|^\s*\d\d?\. ")
_PROSE = re.compile(r"[\w?\"“”]")


def read_wordles(game: Game, text: str, posting: Posting) -> Iterator[Finding]:
    """Each share in text that `markup.own_words` has cleaned, or the reason it is refused."""
    found: list[Finding] = []
    text = without_letter_tiles(text)
    headers = list(_HEADER.finditer(text))
    starts = [0, *(header.end() for header in headers)]
    ends = [*(header.start() for header in headers[1:]), len(text)]
    scoredles: list[Finding] = []
    for header, start, end in zip(headers, starts, ends, strict=False):
        before = text[start : header.start()].rpartition("\n")[2]
        score = None if header[2] in "xX" else int(header[2])
        pasted = pasted_under(text[header.end() : end], score)
        after = text[header.end() : end].partition("\n")[0]
        prose = _PROSE.search(_DECORATION.sub("", before) + _DECORATION.sub("", after))
        if pasted.other_width or (not pasted.rows and (prose or not header[1])):
            continue
        calendar, archive = game.calendar, under_archive_line(text, header.start())
        day = calendar.day_of(value_of(header[1])) if header[1] else calendar.day_at(posting.sent_at, posting.zone)
        if not archive and (has_other_name(before) or before.endswith("#")) and is_distant(game, day, posting):
            continue
        # Bold and italics use asterisks in pairs, so the hard-mode mark is the odd one out.
        stars = before.lstrip().removeprefix("* ").count("*") + header[0].count("*")
        try:
            if not game.scale.holds(score and float(score)):
                raise InputError(BAD_SCORE)
            claim = replace(claim_of(game, day, score, posting, archive), hard=bool(header[3]) and stars % 2 == 1)
            (found if header[1] else scoredles).extend(_with_grid(claim, pasted))
        except InputError as refusal:
            (found if header[1] else scoredles).append(str(refusal))
    yield from _with_scoredles(found, scoredles)


def _with_grid(claim: Claim, pasted: Pasted) -> list[Finding]:
    if pasted.contradicts:
        raise InputError(BAD_GRID)
    if not GRID.agrees(pasted.rows, claim.score):
        return [claim]
    claim = replace(claim, grid="/".join(pasted.rows))
    for words in pasted.words:
        if fit(words, pasted.rows):
            return [replace(claim, guesses=" ".join(words))]
    return [claim, BAD_WORDS] if pasted.words_are_meant else [claim]


def _with_scoredles(found: list[Finding], scoredles: list[Finding]) -> list[Finding]:
    """Scoredle names no puzzle. Beside a share it only lends its words; alone it is taken for the day's game."""
    if not found:
        return [Doubtful(item) if isinstance(item, Claim) else item for item in scoredles]
    words = {item.grid: item.guesses for item in scoredles if isinstance(item, Claim)}
    return [
        replace(item, guesses=item.guesses or words.get(item.grid)) if isinstance(item, Claim) else item
        for item in found
    ] + [BAD_WORDS] * (BAD_WORDS in scoredles)


def write_share(claim: Claim) -> str:
    """The claim as the game's Share button writes it."""
    text = f"Wordle {claim.number:,} {'X' if claim.score is None else int(claim.score)}/6{'*' if claim.hard else ''}"
    if claim.archive and (day := claim.day):
        text = f"Archive {MONTHS[day.month - 1].title()} {day.day}, {day.year}\n{text}"
    return f"{text}\n\n{GRID.drawn(claim.grid)}" if claim.grid else text
