"""A member's message in, claims out."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from datetime import datetime, tzinfo
from string import ascii_lowercase

from bot.core.claims import Claim, Reading, series_key
from bot.games.crossword.lines import may_hold_count
from bot.games.description import Doubtful, Finding, Game, Posting
from bot.games.registry import CROSSWORD, GAMES, WORDLE
from bot.reading.markup import INVISIBLE, own_words

GENERATION = 2
"""The reader's version, stored with each message. Raise it whenever the reader learns something."""

_NOTHING = Reading()
_DIGIT = re.compile(r"\d")
_ONLY_LETTERS = bytes(code if chr(code) in ascii_lowercase else ord(" ") for code in range(256))
_CUES = [(cue, game) for game in GAMES.values() if game is not CROSSWORD for cue in game.cues or [game.name.lower()]]
_CUE_WORDS = frozenset(cue.split()[-1].encode() for cue, _ in _CUES)
_CUE_FRAGMENTS = [cue for cue, game in _CUES if game is WORDLE or not cue.isascii()]
"""Those that need not stand as a word: emoji, and Wordle's header, which is read even where it touches other text."""


def read_message(
    text: str, sent_at: datetime, zone: tzinfo, known_series: Mapping[str, str], off: Collection[str] = ()
) -> Reading:
    """Every result in a message. `known_series` maps the key of each series this server has logged to its name.

    Nothing is said against a share of the games that are `off`, though their claims are still made.
    """
    if not text.isascii():
        text = INVISIBLE.sub("", text)
    lowered = text.lower()
    words = lowered.encode("ascii", "replace").translate(_ONLY_LETTERS).split()
    cued = not _CUE_WORDS.isdisjoint(words)
    for fragment in _CUE_FRAGMENTS:
        cued = cued or fragment in lowered
    games = [game for cue, game in _CUES if cue in lowered] if cued and _DIGIT.search(text) else []
    if may_hold_count(lowered, words, known_series):
        games.append(CROSSWORD)
    if not games:
        return _NOTHING
    text, posting = own_words(text), Posting(sent_at, zone, known_series)
    claims: list[Claim] = []
    problems: list[str] = []
    doubtful: list[Claim] = []
    for game in dict.fromkeys(games):
        if findings := list(game.read(game, text, posting)):
            reading = _reading_of(game, findings)
            claims += reading.claims
            problems += () if game.key in off else reading.problems
            doubtful += reading.doubtful
    return Reading(tuple(claims), tuple(dict.fromkeys(problems)), tuple(doubtful))


def _reading_of(game: Game, findings: Iterable[Finding]) -> Reading:
    """One claim a puzzle. A crossword's last count stands, as between messages; shares that differ are two people's."""
    claims: dict[object, Claim] = {}
    doubtful, disputed = set(), set()
    problems: dict[str, None] = {}
    for place, found in enumerate(findings):
        if isinstance(found, str):
            problems[found] = None
            continue
        claim = found.claim if isinstance(found, Doubtful) else found
        puzzle = place if claim.repeat is None else (series_key(claim.series), claim.number or claim.day)
        if isinstance(found, Doubtful):
            doubtful.add(puzzle)
        if (earlier := claims.get(puzzle)) and not game.has_series:
            if earlier.score != claim.score or len({earlier.grid, claim.grid} - {None}) > 1:
                disputed.add(puzzle)
                title = game.title(claim.number, claim.day)
                problems[f"That message has two scores for {title}, so I recorded neither. Paste yours alone."] = None
            claim = replace(earlier, grid=earlier.grid or claim.grid, guesses=earlier.guesses or claim.guesses)
        claims[puzzle] = claim
    kept = {puzzle: claim for puzzle, claim in claims.items() if puzzle not in disputed}
    return Reading(tuple(kept.values()), tuple(problems), tuple(kept[one] for one in kept if one in doubtful))
