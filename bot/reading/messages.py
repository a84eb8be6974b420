"""A member's message in, claims out."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from datetime import datetime, tzinfo

from bot.core.claims import Claim, Reading, series_key
from bot.games.description import Doubtful, Finding, Game, Posting
from bot.reading.markup import INVISIBLE, own_words
from bot.reading.sifting import games_in

GENERATION = 2
"""The reader's version, stored with each message. Raise it whenever the reader learns something."""

_NOTHING = Reading()


def read_message(
    text: str, sent_at: datetime, zone: tzinfo, known_series: Mapping[str, str], off: Collection[str] = ()
) -> Reading:
    """Every result in a message. `known_series` maps the key of each series this server has logged to its name.

    Nothing is said against a share of the games that are `off`, though their claims are still made.
    """
    if not text.isascii():
        text = INVISIBLE.sub("", text)
    if not (games := games_in(text, known_series)):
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
