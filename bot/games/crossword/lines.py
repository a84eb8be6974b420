"""Crossword results as solvers type them.

A line counts only when all of it is accounted for: a crossword's name, a count, perhaps a time, and a few linking
words. A remark may come before or after it as a sentence of its own. Anything else is chat.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date

from analytics.errors import InputError
from bot.core.claims import series_key
from bot.core.dates import readings
from bot.core.numbers import DURATION, seconds_in
from bot.games.crossword.counts import COUNT, claim_for, counted, says_solved
from bot.games.crossword.series import (
    LONGEST_NAME,
    Name,
    is_crossword,
    is_everyday_word,
    is_familiar,
    is_only_a_newspaper,
    split_name,
)
from bot.games.description import Doubtful, Finding, Game, Posting

NO_COUNT = "How many clues were left? Add the count to your message, as in `Crossword: 3 unsolved`."

_LONGEST_LINE = 400

_DNF = re.compile(r"\b(?:dnf(?:['’]?e?d)?|did not finish)\b", re.IGNORECASE)
_NYT_SHARE = re.compile(r"I solved the .{8,20} New York Times .{0,13}Crossword in|nytimes\.com/(?:badges|shared)/")

_TICKS = re.compile("(?:[✅✔☑] ?)+")
_EMOJI = re.compile(r"<a?:\w{1,32}:\d{1,20}>|:[a-z]\w{1,40}:|<?https?://\S+|(?!✅)[*☀-➿⬀-⯿🀀-🫿]")
_BARS = re.compile(r" ?\|+")
_HOURS = re.compile(r"\b(?:(half )?an|(\d\.\d\d?)) h(?:ou)?rs?\b(?:( and a half)|(?! and))", re.IGNORECASE)
_ROUGHLY = re.compile(r"(?<=\d)-?ish\b")
_TIME = re.compile(rf"(?<![\w:.,]){DURATION}", re.IGNORECASE)
_TOOK = rf"(?:(?:in|after|took(?: me)?|time:?) )?(?:(?:about|around|just|only|(?:just )?(?:under|over)) )?{DURATION}"
_OPENING = re.compile(
    r"(?:(?:i|i['’]?ve|just|finally|only|did|got|had|made|have|finished|completed|solved|cracked|tried|attempted|"
    r"managed|ok|okay|so|well|and|also|ugh|phew|wow|yay|argh|oof|lol|a|my|this(?: morning| week)?(?:['’]s)?|"
    r"(?:(?:good )?(?:morning|afternoon|evening)|hi|hello|hey)(?: (?:all|everyone|folks))?(?=[,!.])|"
    r"tough|hard|easy|tricky|nice|fun|great|good|lovely|brutal|stupid|damn|bloody|dnf)(?![\w'’])|[\s,:;.!#•✅–—-])*",
    re.IGNORECASE,
)
_LINKING = re.compile(
    r"(?:(?<![\w'’])(?<!\d[:.,])(?:i (?:had|have|made|was)|i|finished|completed|complete|solved|done|got|managed|with|"
    rf"but|and|only|just|finally|dnf|did not finish|gave up|result|score|this morning|tonight|{_TOOK})"
    r"|[-=]>|[\s,:;.!=()✅→–—-])$",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"(?: (?:(?P<day>today|yesterday)|tonight|this (?:morning|time|week)|for me|again|sadly|though|lol|haha|at last|"
    r"yay|woo+(?:hoo+)?|hooray|phew|ugh|for once|without (?:any )?(?:aids?|help|hints|cheating)|"
    r"(?:over|before|at|during|after) (?:breakfast|lunch|dinner|coffee|work|bed)|on the (?:train|bus|tube|commute)|"
    rf"finally|unaided|eventually|in the end|in one (?:go|sitting)|in \d\d(?=[.!]*$))\b"
    rf"|(?:[,;.!]? | [–—-] | \(){_TOOK}(?! (?:left|to)\b))*"
    r" ?(?:$|[,;.!()✅]|[–—-] |:[()/DP]|:? ?(?=\d\d? ?(?:a|d|ac|dn)\b)(?<= )"
    r"|and\b|but\b|(?<=✅ )|(?=with [a-z ]{0,12}(?:help|aid|hint)))",
    re.IGNORECASE,
)
_PLACE = re.compile(r" (?:in|on|for) ((?:[^,;.!?(✅]|[,.](?=\d))+)(?!.*\?)", re.IGNORECASE)
_OBJECT = re.compile(r" ((?:[^,;.!?(✅]|[,.](?=\d)|(?<=no)\.)+)(?!.*\?)", re.IGNORECASE)
_TIMED = re.compile(rf"(?: (?:{_TOOK}|at last|finally|unaided|this morning|tonight)| )+$", re.IGNORECASE)
_QUALIFIED = re.compile(
    r"^\W*(?:(?:well|but|or) )?\W*(?:except|bar|apart|save|but for|for\b(?! once)|other than|mostly|not\W*$|"
    r"(?:almost|nearly)(?! (?:gave|didn|missed|beat))|not (?:quite|really)|ish|sort of|kind of|kinda|half|"
    r"by\b(?! the skin)|said\b|i wish|if only|in my dreams|anyone\?$|still\b.*\?)|"
    r"(?<!almost )(?<!nearly )\bg[ai]v(?:e|ing) up|\b(?:to go|dnf|i quit|can['’]?t (?:get|do|finish|solve))\b|"
    r"\b(?:was|were|is|got \S+(?: \S+)?) wrong\b(?!-)|\d ?(?:a|d|ac|dn|across|down) (?:left|missing|unsolved|blank)\b",
    re.IGNORECASE,
)
_SUSPECT = re.compile(
    r"wrong|miss|error|mistake|help|hint|\baid|cheat|reveal|check|look|\bnot\b|\bso far|\bleft", re.IGNORECASE
)
_WEAK = re.compile(r"done|finished|complete|perfect|right|✅", re.IGNORECASE)
_IN_PROGRESS = re.compile(r"\b(?:left|remaining|missing|short)$", re.IGNORECASE)
_NOT_FINAL = re.compile(
    r"^no\w* .* [a-z]+ [a-z]+|\?|\b(?:help|hints?|stuck|anyone|so far|still|to go)\b", re.IGNORECASE
)
_EVERYDAY_COUNT = re.compile(
    r"\b(?:fail\w*|missing|short|left|remaining|done|finished|complete|clean|perfect|right)$", re.IGNORECASE
)
_IDIOM = re.compile(r"\b(?:[Gg]ood|[Gg]reat|[Ff]un|[Hh]ard|[Tt]ough|[Ee]asy) times$")
_SETTER = re.compile(r"(?<=\d),? (?:(?:set )?by [^\W\d]+(?: [A-Z]\w+)?|\((?:by )?[^\W\d]+\))(?=[\s:,–—-]*$)")
_SENTENCE_END = re.compile(r"(?<!\b[Nn]o)[.!?;] ")


@dataclass(frozen=True, slots=True)
class _Scene:
    """The day a message was posted, and the series its server knows."""

    today: date
    known: Mapping[str, str]
    shared: bool
    """The message holds one of NYT's shares, which is what a "solved" without a number in it is about."""


def read_crosswords(game: Game, text: str, posting: Posting) -> Iterator[Finding]:
    """Each result in text that `markup.own_words` has cleaned, or the reason it is refused."""
    today = game.calendar.day_at(posting.sent_at, posting.zone)
    scene = _Scene(today, posting.series, _NYT_SHARE.search(text) is not None)
    lines = [_plain(line) if len(line) <= _LONGEST_LINE else "" for line in text.split("\n")]
    joined = False
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        if joined or not line:
            joined = False
            continue
        try:
            # A name may have its count on the next line.
            count = COUNT.match(below)
            joined = bool(count and _CLOSING.match(below, count.end()) and _name_before(line, "", scene))
            yield from _read_line(f"{line}: {below}" if joined else line, scene)
        except InputError as refusal:
            yield str(refusal)


def _plain(line: str) -> str:
    """Without emoji or bars. A spoiler that follows a count is a remark."""
    line = " ".join(_EMOJI.sub(" ", _TICKS.sub(" ✅ ", line)).split())
    if "|" in line:
        ends = {count.end() for count in COUNT.finditer(line)}
        line = _BARS.sub(lambda bars: "; " if bars.start() in ends else " " * bars[0].startswith(" "), line)
    return " ".join(_HOURS.sub(_in_minutes, _ROUGHLY.sub("", line)).split())


def _in_minutes(hours: re.Match[str]) -> str:
    return f"{30 if hours[1] else 60 * float(hours[2] or 1) + 30 * bool(hours[3]):.0f} min"


def _read_line(line: str, scene: _Scene) -> Iterator[Finding]:
    start = 0
    for match in COUNT.finditer(line):
        if match.start() < start or not (count := counted(match, scene.today)):
            continue
        solved = says_solved(match)
        name, end = _named(line, start, match, scene)
        remark = _remark(line[end:], scene) if name else ""
        if name and solved and (_is_qualified(remark) or (scene.shared and not name.number)):
            name = None
        if name and match["bare"] and count[0] and ((remark and line[end - 1] != ";") or not name.number):
            name = None
        if name:
            time = _TIME.search(line, start, end)
            claim = claim_for(name, *count, scene.today, (time and seconds_in(time[0])) or None)
            yield Doubtful(claim) if _in_doubt(match, name, remark, scene) else claim
            start = end
        elif not (solved or match["bare"]):
            return
    if not start and (dnf := _DNF.search(line)) and _CLOSING.match(line, dnf.end()):
        if _name_before(line[: dnf.start()], "", scene):
            raise InputError(NO_COUNT)
    elif not start and dnf and _OPENING.fullmatch(line[: dnf.start()]):
        rest = line[dnf.end() :].removeprefix(" on").strip(" .!")
        if (name := _name(rest, scene)) and not is_only_a_newspaper(rest, name):
            raise InputError(NO_COUNT)


def _named(line: str, start: int, count: re.Match[str], scene: _Scene) -> tuple[Name | None, int]:
    """The crossword that a count is about, and where the words about it end."""
    before = line[start : count.start()]
    opens = _OPENING.fullmatch(before) is not None
    if (closing := _CLOSING.match(line, count.end())) and not (opens and count["tick"]):
        rest = line[closing.end() :]
        # A bare fraction followed by an opinion is a rating.
        rating = count["clues"] in ("20", "50") and not count["said"] and any(map(str.isalpha, rest))
        # "2 left, any hints?" is a solve in progress, and "none left, they sold out" is not about clues.
        unfinished = _IN_PROGRESS.search(count[0]) and _NOT_FINAL.search(f"{count[0]} {rest}")
        if rating or unfinished or rest.startswith("?"):
            return None, start
        name = _name_before(before, closing["day"] or "", scene)
        everyday = name and is_everyday_word(before, name) and (count["bare"] or _EVERYDAY_COUNT.search(count[0]))
        labelled = says_solved(count) and before.endswith(": ")
        return None if everyday and not labelled else name, closing.end()
    if opens and (
        place := _PLACE.match(line, count.end())
        or ((count["verb"] or count["tick"]) and _OBJECT.match(line, count.end()))
    ):
        words = _TIMED.sub("", place[1])
        name = _name(words, scene)
        if not name:
            return None, start
        vague = is_only_a_newspaper(words, name) and "solved" not in count[0].lower()
        if says_solved(count):
            # "Finished the crossword" is said in passing. With an edition, a day or a time it is a report.
            vague = vague or is_everyday_word(words, name) or not name.series
            vague = vague and not (name.number or name.day or _TIME.search(place[1]))
        return None if vague else name, place.end()
    return None, start


def _remark(rest: str, scene: _Scene) -> str:
    """The rest of a line, unless it goes on to another crossword."""
    following = COUNT.search(rest)
    return "" if following and _name_before(rest[: following.start()], "", scene) else rest.strip(" .!")


def _is_qualified(remark: str) -> bool:
    """Whether what follows "solved" takes it back: `except 14 down`, `2 wrong`."""
    return bool(_QUALIFIED.search(remark)) or not all(map(says_solved, COUNT.finditer(remark)))


def _in_doubt(count: re.Match[str], name: Name, remark: str, scene: _Scene) -> bool:
    """Whether the author could have meant something else, and so should see what was recorded."""
    return bool(
        not is_familiar(name, scene.known)
        or _IN_PROGRESS.search(count[0])
        or _SUSPECT.search(remark)
        or COUNT.search(remark)
        or count["bare"] not in (None, "0")
        or count[0].lower() == "perfect"
        or (
            count["clues"] and not count["said"] and (readings(count[0], scene.today) or count["clues"] in ("20", "50"))
        )
        or (says_solved(count) and _WEAK.search(count[0]) and not name.has_edition)
    )


def _name_before(text: str, day: str, scene: _Scene) -> Name | None:
    """The crossword that the words before a count name, with or without the sentences that lead up to them."""
    if name := _name(text.strip(" :,-"), scene, only_known=True):
        return name
    text = _SETTER.sub("", text)
    while linking := _LINKING.search(text, max(len(text) - 40, 0)):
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
