"""A crossword's name: its series, its edition, and whether words in chat name a crossword at all."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from analytics.errors import InputError
from bot.core.claims import series_key
from bot.core.dates import WEEKDAYS, either, readings, relative_day
from bot.core.numbers import NUMBER, value_of

MAX_EDITION = 99_999_999
MAX_SERIES_LENGTH = 60
LONGEST_NAME = 120
_RECENT_DAYS = 14
_TOO_LONG = f"A crossword's name may have at most {MAX_SERIES_LENGTH} characters."


def _keys(names: str) -> dict[str, str]:
    return {series_key(name): name for name in re.split(r",\s*", names.strip())}


_PUBLISHERS = _keys("""
    Guardian, Times, Sunday Times, Telegraph, Daily Telegraph, Sunday Telegraph, Independent, Indy, Observer, FT,
    Financial Times, NYT, LA Times, LAT, WSJ, Wall Street Journal, Washington Post, WaPo, New Yorker, USA Today,
    Newsday, Hindu, Spectator, Private Eye, Irish Times, Globe and Mail, SMH, Sydney Morning Herald, Atlantic""")
_PUZZLES = _keys("""
    Everyman, Azed, Mephisto, Quiptic, Toughie, Listener, Inquisitor, Crosaire, Simplex, AVCX, Cryptic, Mini, Midi,
    Quick Cryptic""")
_KINDS = _keys("Quick, Prize, Jumbo, Concise, Speedy, Genius, Weekend, Daily, Sunday, Saturday, QC") | _PUZZLES
NAME_WORDS = frozenset(
    word.encode()
    for key, name in (_PUBLISHERS | _PUZZLES | _keys("Crossword, Cross word, Xword, X word, NYTimes")).items()
    for word in (key, *name.lower().split())
) - set(b"and new today morning post street wall mail daily sunday la private word quick".split())
"""The name of any crossword that a server has yet to log holds one of these."""
_SPELLINGS = re.compile(r"\b(?:new york times|ny ?times|nyt)(?: daily)?\b", re.IGNORECASE)
_CROSSWORD = re.compile(r"\b(?:cross-?word|x-?word)(?: puzzle)?\b", re.IGNORECASE)
_ARTICLE = re.compile(r"^the\b", re.IGNORECASE)
_NUMBERED = re.compile(
    rf"(?:(?<!\w)(?:no\.?|nr\.?|number|puzzle) ?|[#№] ?|(?<![\w/.,:-])|(?<=[a-z]{{4}})(?=\d{{4}}))({NUMBER})$",
    re.IGNORECASE,
)
_RELATIVE = re.compile(r"\b(?:(yesterday|(?<!usa )today)(?:['’]?s)?|(\w{3,6}day)['’]s)\b", re.IGNORECASE)
_WEEKDAY = f"({'|'.join(WEEKDAYS)})"
_NYT_WEEKDAY = re.compile(rf"(?:the )?(?:nyt {_WEEKDAY}|{_WEEKDAY} nyt)(?: crossword)?", re.IGNORECASE)
_EVERYDAY = {"mini", "midi", "listener", "atlantic", "observer", "spectator", "independent", "guardian", "indy", "ft"}
_LINK_WORD = re.compile(r" (?:of|for|from|on)$", re.IGNORECASE)
_EDGES = " ,:;-–—()[]/=."
_NAME_WORD = re.compile(r"[^\W\d]{2,}(?:-[^\W\d]+)?")
_SENTENCE_WORDS = frozenset(
    re.findall(
        r"\w+",
        """an the this that these those my your his her our their its he she we you they it me him us them who whose
        what which when where why how if unless and or but so because as than then not no never dont didnt cant is are
        was were be been am has have had do does did doing done will would can could should might must may to of in
        on at by for from with about per each every any some one another other next last same get gets got make makes
        made want wants need needs wish hope bet think thought say says said love loves hate hates like likes try
        tries tried solve solves solved finish finishes finished imagine maybe usually typical average normal best
        worst only always often nearly almost half""",
    )
)


@dataclass(frozen=True, slots=True)
class Name:
    series: str
    number: int | None = None
    day: date | None = None
    loosely_dated: bool = False
    """By `today` or `yesterday`, which are the writer's days and may not be the server's."""

    @property
    def has_edition(self) -> bool:
        return bool(self.number or (self.day and not self.loosely_dated))


def split_name(text: str, today: date | None, known: Mapping[str, str]) -> Name:
    """`The Guardian crossword No 29,412` is series Guardian, number 29412. Without `today`, dates need their year."""
    text = " ".join(text.split())
    if len(text) > LONGEST_NAME:
        raise InputError(_TOO_LONG)
    if shown := known.get(series_key(text)):
        return Name(shown)
    day = number = relative = None
    if today and (relative := _RELATIVE.search(text)):
        day = relative_day((relative[1] or relative[2]).lower(), today)
        text = text.replace(relative[0], "", 1) if day else text
    elif today and (weekday := _NYT_WEEKDAY.fullmatch(text.strip(_EDGES))):
        text, day = "NYT", relative_day((weekday[1] or weekday[2]).lower(), today)
    text, dated = _without_date(text.strip(_EDGES), today)
    if numbered := _NUMBERED.search(text):
        text, number = text[: numbered.start()], checked_number(value_of(numbered[1]))
    return Name(_series(text, known), number, dated or day, bool(relative and relative[1] and not dated))


def _without_date(text: str, today: date | None) -> tuple[str, date | None]:
    """The text without the date that ends or begins it, and that date."""
    words = text.split()
    sizes = range(min(len(words), 4), 0, -1) if any(map(str.isdecimal, text)) else ()
    cuts = [cut for size in sizes for cut in ((words[:-size], words[-size:]), (words[size:], words[:size]))]
    for rest, dated in cuts:
        spelt = " ".join(dated).strip(_EDGES)
        # "The Sunday Times" keeps its weekday, and 4.050 is a number.
        if (rest and dated == words[: len(dated)] and dated[-1].isalpha() and len(dated[-1]) > 5) or re.fullmatch(
            NUMBER, spelt
        ):
            continue
        if days := readings(spelt, today):
            recent = [day for day in days if today and -1 <= (today - day).days <= _RECENT_DAYS]
            if len(days) > 1 and len(recent) != 1:
                raise InputError(either(days))
            return _LINK_WORD.sub("", " ".join(rest).strip(_EDGES)), (recent or days)[0]
    return text, None


def _series(text: str, known: Mapping[str, str]) -> str:
    if shown := known.get(series_key(text)):
        return shown
    text = _ARTICLE.sub("", _CROSSWORD.sub("", _SPELLINGS.sub("NYT", text)).strip(_EDGES))
    text = " ".join(text.split()).strip(" ,:;-–—/")
    if not (key := series_key(text)):
        return ""
    return known.get(key) or _PUBLISHERS.get(key) or _PUZZLES.get(key) or checked_series(text[0].upper() + text[1:])


def checked_series(series: str) -> str:
    if len(series) > MAX_SERIES_LENGTH:
        raise InputError(_TOO_LONG)
    return series


def checked_number(number: int) -> int:
    if not 0 < number <= MAX_EDITION:
        raise InputError(f"A crossword's number runs from 1 to {MAX_EDITION:,}.")
    return number


def is_crossword(text: str, name: Name, known: Mapping[str, str]) -> bool:
    """Whether `text`, which splits into `name`, is a crossword's name and nothing else."""
    if name.series and is_familiar(name, known):
        return True
    said, words = _CROSSWORD.search(text), name.series.lower().split()
    while words and series_key(words[-1]) in _KINDS:
        words.pop()
    if not said or len(words) > 3 or words == ["minute"]:  # Minute Cryptic's own crossword is another game.
        return False
    if words and words[-1] not in text[: said.start()].lower():
        return False
    return all(_NAME_WORD.fullmatch(word) and word not in _SENTENCE_WORDS for word in words)


def is_familiar(name: Name, known: Mapping[str, str]) -> bool:
    """Whether the series is the unnamed one, a well-known one, or one that the server has logged."""
    key, words = series_key(name.series), name.series.lower().split()
    if not key or key in known or key in _PUZZLES:
        return True
    while words and series_key(words[-1]) in _KINDS and not name.series[-1].isdecimal():
        if series_key(words.pop()) in _PUZZLES and not words:
            return True
    return series_key("".join(words)) in _PUBLISHERS.keys() | _PUZZLES.keys()


def is_everyday_word(text: str, name: Name) -> bool:
    """Whether the name, with no edition and no "crossword" beside it, could as well be a car or an ocean."""
    return series_key(name.series) in _EVERYDAY and not (name.number or _CROSSWORD.search(text))


def is_only_a_newspaper(text: str, name: Name) -> bool:
    """`the Guardian` may mean the paper, where `the Guardian crossword` and `Guardian 29,412` do not."""
    return series_key(name.series) in _PUBLISHERS and not (name.number or _CROSSWORD.search(text))
