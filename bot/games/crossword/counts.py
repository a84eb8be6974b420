"""Crossword results as solvers type them, and NYT's completion shares.

A line counts only when all of it is accounted for: a crossword's name, a count, and a few linking words. A remark may
come before or after it as a sentence of its own. Anything else is chat.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date

from analytics.errors import InputError
from bot.core.claims import Claim, series_key
from bot.core.dates import readings
from bot.games.crossword.series import (
    LONGEST_NAME,
    Name,
    is_crossword,
    is_everyday_word,
    is_only_a_newspaper,
    split_name,
)
from bot.games.description import Finding, Game, Posting

MAX_CLUES = 1000
NO_COUNT = "How many clues were left? Add the count to your message, as in `Crossword: 3 unsolved`."
NOT_OUT = "That crossword's date is still to come, so I did not record it."
TOO_MANY = "A crossword cannot have more unsolved clues than clues."

_LONGEST_LINE = 400
_MOST_IN_CHAT = 200
_DAYS_AHEAD = 1

_SMALL = re.findall(
    r"\w+",
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty",
)
_VALUES = {word: value for value, word in enumerate(_SMALL)} | {"no": 0, "none": 0, "nothing": 0}
_N = rf"(?:\d{{1,3}}|{'|'.join(_VALUES)})\b(?![.,:/]\d)"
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
    r"(?:clean solve|all correct|all solved|fully solved)\b",
)
_COUNT = re.compile(rf"(?<![\w#/'’])(?<!\d[.,:-])(?<! -)(?:{'|'.join(_FORMS)})", re.IGNORECASE)
_NUMBERS = re.compile(rf"\b{_N}", re.IGNORECASE)
_HINT = re.compile(
    r"un(?:sol|fi|ans)|blank|solve|miss|wrong|correct|error|mistake|fail|short|left|remaining|all (?:b|ex)|dnf"
    r"|not finish|/ ?\d\d|/ ?\d [cdrs]|of \d"
)
_DNF = re.compile(r"\b(?:dnf(?:['’]?e?d)?|did not finish)\b", re.IGNORECASE)

_EMOJI = re.compile(r"<a?:\w{1,32}:\d{1,20}>|:[a-z]\w{1,40}:|<?https?://\S+|[*☀-➿⬀-⯿🀀-🫿]")
_OPENING = re.compile(
    r"(?:(?:i|i['’]?ve|just|finally|only|did|got|had|made|have|finished|completed|solved|tried|attempted|managed|ok|"
    r"okay|so|well|and|also|ugh|phew|wow|yay|argh|oof|lol|a|my|this(?: morning| week)?(?:['’]s)?|tough|hard|easy|"
    r"tricky|nice|fun|great|good|lovely|brutal|stupid|damn|bloody|dnf)(?![\w'’])|[\s,:;.!#•–—-])*",
    re.IGNORECASE,
)
_LINKING = re.compile(
    r"(?:(?<![\w'’])(?:i (?:had|have|made|was)|i|finished|completed|complete|solved|done|got|managed|with|but|and|"
    r"only|just|dnf|did not finish|result|score|this morning|tonight|(?:in )?\d+ ?min(?:ute)?s?|in \d+:\d\d)"
    r"|[\s,:;.!=(→–—-])$",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"(?: (?:(?P<day>today|yesterday)|tonight|this (?:morning|time|week)|for me|again|sadly|though|lol|haha|"
    r"in \d+ ?min(?:ute)?s?|in \d+:\d\d(?::\d\d)?)\b)* ?(?:$|(?P<stop>[,;.!()]|[–—-] |:[()/DP]|and\b|but\b))",
    re.IGNORECASE,
)
_PLACE = re.compile(r" (?:in|on|for) ((?:[^,;.!?(]|[,.](?=\d))+)(?!.*\?)", re.IGNORECASE)
_IN_PROGRESS = re.compile(r"\b(?:left|remaining|missing|short)$", re.IGNORECASE)
_NOT_FINAL = re.compile(
    r"^no\w* .* [a-z]+ [a-z]+|\?|\b(?:help|hints?|stuck|anyone|so far|still|to go)\b", re.IGNORECASE
)
_EVERYDAY_COUNT = re.compile(r"\b(?:fail\w*|missing|short|left|remaining)$", re.IGNORECASE)
_IDIOM = re.compile(r"\b(?:[Gg]ood|[Gg]reat|[Ff]un|[Hh]ard|[Tt]ough|[Ee]asy) times$")
_SETTER = re.compile(r"(?<=\d),? (?:(?:set )?by [^\W\d]+(?: [A-Z]\w+)?|\((?:by )?[^\W\d]+\))(?=[\s:,–—-]*$)")
_SENTENCE_END = re.compile(r"(?<!\b[Nn]o)[.!?;] ")


@dataclass(frozen=True, slots=True)
class _Scene:
    """The day a message was posted, and the series its server knows."""

    today: date
    known: Mapping[str, str]


def may_hold_count(lowered: str) -> bool:
    """A quick test that nearly all chat fails and every crossword result passes."""
    return _HINT.search(lowered) is not None


def read_crosswords(game: Game, text: str, posting: Posting) -> Iterator[Finding]:
    """Each result in text that `markup.own_words` has cleaned, or the reason it is refused."""
    scene = _Scene(game.calendar.day_at(posting.sent_at, posting.zone), posting.series)
    lines = text.replace("|", "").split("\n")
    for above, line in zip(["", *lines], lines, strict=False):
        if len(line) <= _LONGEST_LINE and may_hold_count(line.lower()):
            line = _plain(line)
            try:
                if len(above) <= LONGEST_NAME and _COUNT.fullmatch(line.rstrip(".!")) and _name(_plain(above), scene):
                    line = f"{_plain(above)}: {line}"
                yield from _read_line(line, scene)
            except InputError as refusal:
                yield str(refusal)


def _plain(line: str) -> str:
    return " ".join(_EMOJI.sub(" ", line).split())


def _read_line(line: str, scene: _Scene) -> Iterator[Claim]:
    start = 0
    for match in _COUNT.finditer(line):
        if match.start() < start or not (count := _count(match, scene.today)):
            continue
        before, name = line[start : match.start()], None
        if closing := _CLOSING.match(line, match.end()):
            rest = line[closing.end() :]
            # A bare fraction followed by an opinion is a rating.
            bare = match["clues"] and not match["said"] and count[1] in (20, 50) and any(map(str.isalpha, rest))
            # "2 left, any hints?" is a solve in progress, and "none left, they sold out" is not about clues.
            unfinished = _IN_PROGRESS.search(match[0]) and _NOT_FINAL.search(f"{match[0]} {rest}")
            if not (bare or unfinished or rest.startswith("?")):
                name, start = _name_before(before, closing["day"] or "", scene), closing.end()
                if name and is_everyday_word(before, name) and _EVERYDAY_COUNT.search(match[0]):
                    name = None
        elif (place := _PLACE.match(line, match.end())) and _OPENING.fullmatch(before):
            name, start = _name(place[1], scene), place.end()
            if name and is_only_a_newspaper(place[1], name) and "unsolved" not in match[0].lower():
                name = None
        if not name:
            return
        yield _claim(name, *count, scene.today)
    if not start and (dnf := _DNF.search(line)) and (closing := _CLOSING.match(line, dnf.end())):
        if _name_before(line[: dnf.start()], "", scene):
            raise InputError(NO_COUNT)
    elif not start and dnf and _OPENING.fullmatch(line[: dnf.start()]):
        rest = line[dnf.end() :].removeprefix(" on").strip(" .!")
        if (name := _name(rest, scene)) and not is_only_a_newspaper(rest, name):
            raise InputError(NO_COUNT)


def _count(match: re.Match[str], today: date) -> tuple[int, int | None] | None:
    """The clues unsolved and, if stated, the clues in all. None for a rating, a date or an implausible number."""
    if match["clues"]:
        solved, clues = int(match["solved"]), int(match["clues"])
        days = readings(f"{solved}/{clues}", today)
        doubtful = clues <= 12 or clues == 100 or any((today - day).days <= 1 for day in days)
        # 11/28 is a date sooner than a solver's 17 unsolved.
        doubtful = doubtful or (bool(days) and 2 * solved < clues)
        return None if solved > clues or not clues or (doubtful and not match["said"]) else (clues - solved, clues)
    numbers = _NUMBERS.findall(match["lost"] or match["parts"] or match["after"] or "")
    unsolved = sum(int(number) if number.isdecimal() else _VALUES.get(number.casefold(), 0) for number in numbers)
    total = match["among"] or match["total"]
    return (unsolved, int(total) if total else None) if unsolved <= _MOST_IN_CHAT else None


def _name_before(text: str, day: str, scene: _Scene) -> Name | None:
    """The crossword that the words before a count name, with or without the sentences that lead up to them."""
    if name := _name(text.strip(" :,-"), scene, only_known=True):
        return name
    text = _SETTER.sub("", text)
    while linking := _LINKING.search(text, max(len(text) - 20, 0)):
        text = text[: linking.start()]
    if _IDIOM.search(text):
        return None
    for words in dict.fromkeys((text, _SENTENCE_END.split(text)[-1])):
        opening = _OPENING.match(words)
        for start in dict.fromkeys((opening.end() if opening else 0, 0)):
            if name := _name(f"{words[start:]} {day}", scene, only_known=start == 0 and bool(opening and opening[0])):
                return name
    return None


def _name(text: str, scene: _Scene, *, only_known: bool = False) -> Name | None:
    if len(text) > LONGEST_NAME:
        return None
    try:
        name = split_name(text, scene.today, scene.known)
    except InputError:
        # A bad edition is worth a reply only if the words before it do name a crossword.
        words = re.split(r"\d", text, maxsplit=1)[0]
        if words != text and not only_known and _name(words, scene):
            raise
        return None
    if only_known:
        return name if name.series and series_key(name.series) in scene.known else None
    return name if is_crossword(text, name, scene.known) else None


def _claim(name: Name, unsolved: int, clues: int | None, today: date) -> Claim:
    check_counts(unsolved, clues)
    if name.day and (name.day - today).days > _DAYS_AHEAD:
        raise InputError(NOT_OUT)
    repeat = 0 if name.number or name.day else None
    return Claim("crossword", name.day or today, name.number, unsolved, series=name.series, repeat=repeat, clues=clues)


def check_counts(unsolved: int, clues: int | None) -> None:
    if not 0 <= unsolved <= MAX_CLUES:
        raise InputError(f"The number of unsolved clues runs from 0 to {MAX_CLUES:,}.")
    if clues is not None and not 1 <= clues <= MAX_CLUES:
        raise InputError(f"A crossword has from 1 to {MAX_CLUES:,} clues.")
    if clues is not None and unsolved > clues:
        raise InputError(TOO_MANY)


def logged(unsolved: int, name: str | None, clues: int | None, day: date, known_series: Mapping[str, str]) -> Claim:
    """The claim that `/crossword log` makes."""
    return _claim(split_name(name or "", day, known_series), unsolved, clues, day)
