"""The reader of a simple game's share, built from a pattern for its heading."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from analytics.errors import InputError
from bot.core.claims import LATE_DAYS, Claim
from bot.core.dates import MONTHS, readings
from bot.core.numbers import CLOCK, NUMBER, value_of
from bot.games.description import Finding, Game, Posting
from bot.games.grids import Ending, Grid

BAD_GRID = "That grid does not match its score, so I did not record it. Edit the message or paste the share again."

_PIECES = {
    " ": r"\s*+",
    "<number>": rf"(?P<number>{NUMBER})",
    "<time>": rf"(?P<score>{CLOCK})",
    "<points>": rf"(?P<score>{NUMBER})",
    "<tries>": r"(?P<score>(?:\d\d?|x|[^\w\s/]{1,4})/\d)(?![\d/])",
}
_PIECE = re.compile(r" |(?<!\?P)<[a-z]+>")
_MOST_ROWS = 8
_REACH = 400
"""How far past its heading a share can run."""
_ANOTHER_SHARE = re.compile(r"#\s?\d|[\dxX]/\d|\n(?:\s*+[^\n]++){4}")
_ARCHIVE = re.compile(
    r"(?:^|[^\w\s]\s)[^\w\n]{0,6}(?:wordle )?archive\b(?:[^\d\n]{0,30}\d[^\n]{0,30}?)?\W*\Z"
    r"|\barchive \w+ \d\d?, \d{4}\W*\Z",
    re.IGNORECASE | re.MULTILINE,
)
_MONTH_STEMS = (
    "jan|jän|ene|gen|sty", "fe[bv]|fév|lut", "m[aäá]r|mr[zt]", "[aá][pbv]r|kwi", "m[aá][yijg]|mei", "j[uú]i?n|giu|cze",
    "j[uú]i?l|lug|lip", "aug|ago|aoû|sie", "se[pt]|sze|wrz", "o[ckut]t|paź", "nov|lis", "d[eéi][czs]|gru",
)  # fmt: skip
_OTHER_NAME = re.compile(r"\b(?!(?:My|The|Old|Missed|Late|NYT|LinkedIn) )[A-Z]\w{1,20}[ -]\Z|\w\Z")
_SYMBOLS = re.compile(r"^[^\w/]+(?=/)")
_WORD = re.compile(r"[^\W\d]+")

Rows = Callable[[str], list[str]]
_Result = tuple[float | None, str | None]
"""A score and a grid."""


@dataclass(frozen=True)
class Share:
    """Called as a game's `read`."""

    heading: str
    """A pattern in which letter case does not matter, and a space stands for any white space or none.

    It has `<number>` or a group named `date`. Its score is `<time>`, `<points>`, `<tries>` as in `4/6`, or a group
    named `score`. A group named `lost` marks a failure. With none of them the game's grid gives the score.
    The grid is looked for after the heading, or in a group named `grid`.
    """
    rows: Rows | None = None
    """Reads the grid from the text after the heading, where looking for the game's symbols is not enough."""
    month_first: bool | None = None
    """The order of a date in figures. None takes the reading nearer to the day of posting."""
    ending: Ending | None = None
    """Takes the score from the grid, in a form that prints none, where the grid alone cannot tell a loss."""

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(_PIECE.sub(lambda piece: _PIECES[piece[0]], self.heading), re.IGNORECASE)

    def __call__(self, game: Game, text: str, posting: Posting) -> Iterator[Finding]:
        text = text.replace("||", "").replace("*", "")
        headings = list(self._pattern.finditer(text))
        for heading, end in zip(headings, [*(one.start() for one in headings[1:]), len(text)], strict=False):
            fields = {name: value for name, value in heading.groupdict().items() if value is not None}
            try:
                day, archive = self._day(game, fields, posting), under_archive_line(text, heading.start())
                before = text[max(heading.start() - 24, 0) : heading.start()]
                if not day or (not archive and has_other_name(before) and is_distant(game, day, posting)):
                    continue
                if result := self._result(game, fields, text[heading.end() : min(end, heading.end() + _REACH)]):
                    yield replace(claim_of(game, day, result[0], posting, archive), grid=result[1])
            except InputError as refusal:
                yield str(refusal)

    def _day(self, game: Game, fields: dict[str, str], posting: Posting) -> date | None:
        today = game.calendar.newest_live(posting.sent_at)
        if days := readings(_WORD.sub(_english_month, fields.get("date", "")), today):
            nearest = min(days, key=lambda day: abs(day - today))
            day = nearest if self.month_first is None else days[-self.month_first]
        elif "number" in fields:
            day = game.calendar.day_of(value_of(fields["number"]))
        else:
            return None
        return day if day >= game.calendar.first_day else None

    def _result(self, game: Game, fields: dict[str, str], after: str) -> _Result | None:
        """None for a heading that has neither, which is chat."""
        stated = "lost" in fields or "score" in fields
        score = game.read_score(_SYMBOLS.sub("x", fields.get("score", "x"))) if stated else None
        if not (grid := game.grid):
            return score, None
        after = grid.without_remarks(after)
        remark, rows = ("", self.rows(after)) if self.rows else grid.find(fields.get("grid", after))
        if _ANOTHER_SHARE.search(remark):
            rows = []
        # The game's own rows may be followed by stray squares, or by the same rows again.
        wholes = [
            some
            for some in (rows, *(rows[:count] for count in range(1, len(rows))[:_MOST_ROWS]))
            if grid.is_whole(some)
        ]
        if not stated:
            return self._shown(game, grid, rows, wholes)
        if agreeing := [some for some in wholes if grid.agrees(some, score)]:
            return score, "/".join(agreeing[0])
        # Squares beyond a remark may be another game's, so they cannot contradict the heading.
        if wholes and game.scale.kind == "steps" and not _WORD.search(remark.partition("\n")[2]):
            raise InputError(BAD_GRID)
        return score, None

    def _shown(self, game: Game, grid: Grid, rows: list[str], wholes: list[list[str]]) -> _Result | None:
        """The result of a share whose grid is all there is to go by."""
        if not rows or not (ending := self.ending or grid.ending):
            return None
        if wholes:
            return game.read_score(game.mark(ending(wholes[0]))), "/".join(wholes[0])
        # A copy that stops one square short still shows a win.
        mended = [*rows[:-1], rows[-1] + rows[-1][-1]]
        if grid.is_whole(mended) and (score := ending(mended)) is not None:
            return game.read_score(game.mark(score)), None
        if len(rows) > 1:
            raise InputError(f"That {game.name} grid is not a whole game, so I did not record it. Paste it again.")
        return None


def _english_month(word: re.Match[str]) -> str:
    months = (month for month, stems in zip(MONTHS, _MONTH_STEMS, strict=True) if re.match(stems, word[0].lower()))
    return next(months, " ")


def under_archive_line(text: str, start: int) -> bool:
    """Whether the heading at `start` follows a line such as `Archive April 16, 2026`."""
    before = text[max(start - 80, 0) : start]
    return "rchive" in before.lower() and _ARCHIVE.search(before) is not None


def is_late(game: Game, day: date, posting: Posting) -> bool:
    return (game.calendar.day_at(posting.sent_at, posting.zone) - day).days > LATE_DAYS


def is_distant(game: Game, day: date, posting: Posting) -> bool:
    """Under another name, such a number is another game's: `Star Wordle 212`, but not `Phew Wordle 1,835`."""
    return game.calendar.numbered and (
        is_late(game, day, posting) or day > game.calendar.newest_possible(posting.sent_at)
    )


def has_other_name(before: str) -> bool:
    return _OTHER_NAME.search(before[-24:]) is not None


def claim_of(game: Game, day: date, score: float | None, posting: Posting, archive: bool = False) -> Claim:
    """A shared result, unless its puzzle cannot have been out yet."""
    if day > game.calendar.newest_possible(posting.sent_at):
        label = "number" if game.calendar.numbered else "date"
        raise InputError(
            f"That {game.name} had not begun anywhere yet, so I did not record it. Please check its {label}."
        )
    return Claim(game.key, day, game.calendar.number_on(day), score, archive or is_late(game, day, posting))


def any_of(*forms: Share) -> Callable[[Game, str, Posting], Iterator[Finding]]:
    """The reader of a game that is shared in several forms."""
    return lambda game, text, posting: (found for form in forms for found in form(game, text, posting))
