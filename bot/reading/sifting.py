"""Which games a message could hold: a quick test that nearly all chat fails and every result passes."""

import re
from collections.abc import Collection
from string import ascii_letters, digits

from bot.core.claims import series_key
from bot.games.crossword.counts import NUMBER_WORDS
from bot.games.crossword.series import NAME_WORDS
from bot.games.description import Game
from bot.games.registry import CROSSWORD, GAMES, WORDLE

_FIGURE = ord("\t")
_SPELLING = bytes(
    ord(chr(code).lower()) if chr(code) in ascii_letters else _FIGURE if chr(code) in digits else ord(" ")
    for code in range(256)
)
"""Leaves lower-case words. A digit parts them as any white space does, but can still be looked for."""
_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum())
_SHORT_KEY = 4

_CUES = [(cue, game) for game in GAMES.values() if game is not CROSSWORD for cue in game.cues or [game.name.lower()]]
_CUE_WORDS = frozenset(cue.split()[-1].encode() for cue, _ in _CUES)
_CUE_FRAGMENTS = [cue for cue, game in _CUES if game is WORDLE or not cue.isascii()]
"""Those that need not stand as a word: emoji, and Wordle's header, which is read even where it touches other text."""
_SYMBOL = re.compile("[\u20e3\u25fb-\U0001faff]")
"""Every share has a digit, and a slash, a number sign, a colon or one of these."""
_DIGIT = re.compile(r"\d")

_CLEAN = frozenset(
    b"solved finished complete completed done cracked aced nailed smashed clean perfect zero dnf dnfd dnfed".split()
)
_FAILED = frozenset(
    b"unsolved unfinished unanswered unfilled blank blanks missed miss misses missing wrong incorrect error errors "
    b"mistake mistakes fail fails failed failure failures short left remaining".split()
)
_NUMBERS = frozenset(word.encode() for word in NUMBER_WORDS)
_IN_PHRASES = frozenset(b"all everything lot full finish".split())
_PHRASE = re.compile(
    rb"all +(?:but|bar|except|correct|right)|everything +[cr]|got +(?:them|it|the) |full +[sghm]|not +finish"
)
_MARK = re.compile(r"[/:=%✅✔☑–—-](?:(?<=[%✅✔☑])|[ *|_`~]*\d)")
"""A crossword's count has a clean word, a failed word and a number, a phrase, one of these marks, or `of 30`."""

_TELLING = _CUE_WORDS | NAME_WORDS | _CLEAN | _FAILED | _IN_PHRASES


def games_in(text: str, known_series: Collection[str]) -> list[Game]:
    spelt = text.encode("ascii", "replace").translate(_SPELLING)
    words = spelt.split()
    telling, figures, plain = _TELLING.intersection(words), _FIGURE in spelt, text.isascii()
    games: list[Game] = []
    if plain and not (figures or telling):
        return games
    if "/" in text or (figures and ("#" in text or ":" in text)) or (not plain and _SYMBOL.search(text)):
        lowered = text.lower() if figures or _DIGIT.search(text) else ""
        if not _CUE_WORDS.isdisjoint(telling) or any(map(lowered.__contains__, _CUE_FRAGMENTS)):
            games = [game for cue, game in _CUES if cue in lowered]
    named = not NAME_WORDS.isdisjoint(telling)
    counts = (named or known_series) and (
        not _CLEAN.isdisjoint(telling)
        or (not _FAILED.isdisjoint(telling) and (figures or not plain or not _NUMBERS.isdisjoint(words)))
        or (not _IN_PHRASES.isdisjoint(telling) and _PHRASE.search(spelt))
        or ((figures or not plain) and (_MARK.search(text) or spelt.find(b" of \t") > 0))
    )
    return [*games, CROSSWORD] if counts and (named or _names_one_of(known_series, text, words)) else games


def _names_one_of(keys: Collection[str], text: str, words: list[bytes]) -> bool:
    """A short key is part of too many words, so it has to be one."""
    if text.isascii() or "".join(keys).isascii():
        run = text.casefold().encode("ascii", "ignore").translate(None, _PUNCTUATION).decode()
    else:
        run = series_key(text)
    for key in keys:
        if key in run and (len(key) > _SHORT_KEY or not key.encode().isalpha() or key.encode() in words):
            return True
    return False
