"""A crossword's count of unsolved clues: the ways in which solvers write it, and the claim that it makes."""

import re
from collections.abc import Mapping
from datetime import date

from analytics.errors import InputError
from bot.core.claims import Claim
from bot.core.dates import readings
from bot.games.crossword.series import Name, split_name

MAX_CLUES = 1000
NOT_OUT = "That crossword's date is still to come, so I did not record it."
TOO_MANY = "A crossword cannot have more unsolved clues than clues."

_MOST_IN_CHAT = 200
_DAYS_AHEAD = 1

_SMALL = re.findall(
    r"\w+",
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty",
)
NUMBER_WORDS = {word: value for value, word in enumerate(_SMALL)} | {"no": 0, "none": 0, "nothing": 0}
_N = rf"(?:\d{{1,3}}|{'|'.join(NUMBER_WORDS)})\b(?![.,:/]\d)"
_FAILED = (
    r"(?:(?:left )?(?:unsolved|unfinished|unanswered|unfilled|blanks?)|not solved|missed|miss(?:es|ing)?|wrong|"
    r"incorrect|errors?|mistakes?|fail(?:ures?|ed|s)?|short|left|remaining)\b"
)
_CLUES = r"(?: (?:clues?|answers?|words?))?"
_OF = r"(?: ?/ ?| (?:out )?of )"
_PART = rf"{_N}{_CLUES} {_FAILED}{_CLUES}"
_TOTAL = rf"(?:,? \(?(?:out )?of (?P<total>\d{{1,3}}){_CLUES}\)?)?"
_FORMS = (
    # 3/30 unsolved
    rf"(?P<lost>\d{{1,3}}){_OF}(?P<among>\d{{1,3}}){_CLUES} {_FAILED}",
    # 2 wrong and 1 blank; all but 1; missed 3 of 30. In "Jumbo 123 missed 3" the first number is the edition.
    rf"(?:(?P<parts>{_PART}(?:(?:,|,? and| ?\+) {_PART}){{0,2}})(?!:? {_N})"
    rf"|(?:all (?:but|bar|except)|failed on|(?:unsolved|missed|wrong|errors|mistakes|failures)(?: ?[:=])?)"
    rf" (?P<after>{_N}){_CLUES}){_TOTAL}",
    # 27/30
    rf"(?P<solved>\d{{1,3}}){_OF}(?P<clues>\d{{1,3}})(?![\w/])(?P<said>(?: (?:clues|solved|correct|right|done)\b)*)",
    # solved; all done; a clean solve
    r"(?P<clean>(?:(?:all|fully) )?(?P<verb>solved|finished|completed?|done|cracked|aced)(?: it(?: all)?| the lot)?"
    r"(?: (?:clean(?:ly)?|in full|without (?:errors?|mistakes)))?\b"
    r"|(?:got (?:(?:them|it) all|the lot)|(?:nailed|smashed) it)\b"
    r"|(?:an? )?(?:clean(?: (?:solve|sweep|sheet|grid))?|(?:full|perfect) (?:solve|grid|house|marks)|perfect)\b"
    r"|(?:all|everything) (?:correct|right)\b|100 ?%)",
    # Guardian 29,412: 0, but not the football in FT 2 - 1
    r"(?:(?<=[:=–—] )|(?<=\S - ))(?<! \d [–—-] )(?P<bare>\d|zero)(?![\w/]|[.,:]\d)",
)
"""A new form needs a way through `bot.reading.sifting` too."""
COUNT = re.compile(
    rf"(?P<tick>✅)|(?<=\S[:=])(?P<zero>0)$|(?<![\w#/'’])(?<!\d[.,:-])(?<! -)(?:{'|'.join(_FORMS)})", re.IGNORECASE
)
_NUMBERS = re.compile(rf"\b{_N}", re.IGNORECASE)


def says_solved(count: re.Match[str]) -> bool:
    return bool(count["clean"] or count["tick"])


def counted(match: re.Match[str], today: date) -> tuple[int, int | None] | None:
    """The clues unsolved and, if stated, the clues in all. None for a rating, a date or an implausible number."""
    if match["clues"]:
        solved, clues = int(match["solved"]), int(match["clues"])
        days = readings(f"{solved}/{clues}", today)
        doubtful = clues <= 12 or clues == 100 or any((today - day).days <= 1 for day in days)
        # 11/28 is a date sooner than a solver's 17 unsolved.
        doubtful = doubtful or (bool(days) and 2 * solved < clues)
        return None if solved > clues or not clues or (doubtful and not match["said"]) else (clues - solved, clues)
    numbers = _NUMBERS.findall(match["lost"] or match["parts"] or match["after"] or match["bare"] or "")
    unsolved = sum(int(number) if number.isdecimal() else NUMBER_WORDS.get(number.casefold(), 0) for number in numbers)
    total = match["among"] or match["total"]
    return (unsolved, int(total) if total else None) if unsolved <= _MOST_IN_CHAT else None


def claim_for(name: Name, unsolved: int, clues: int | None, today: date, seconds: int | None = None) -> Claim:
    check_counts(unsolved, clues)
    if name.day and (name.day - today).days > _DAYS_AHEAD:
        raise InputError(NOT_OUT)
    day, repeat = name.day or today, 0 if name.has_edition else None
    return Claim(
        "crossword", day, name.number, unsolved, series=name.series, repeat=repeat, clues=clues, seconds=seconds
    )


def check_counts(unsolved: int, clues: int | None) -> None:
    if not 0 <= unsolved <= MAX_CLUES:
        raise InputError(f"The number of unsolved clues runs from 0 to {MAX_CLUES:,}.")
    if clues is not None and not 1 <= clues <= MAX_CLUES:
        raise InputError(f"A crossword has from 1 to {MAX_CLUES:,} clues.")
    if clues is not None and unsolved > clues:
        raise InputError(TOO_MANY)


def logged(unsolved: int, name: str | None, clues: int | None, day: date, known_series: Mapping[str, str]) -> Claim:
    """The claim that `/crossword log` makes."""
    return claim_for(split_name(name or "", day, known_series), unsolved, clues, day)
