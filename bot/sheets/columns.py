"""What the columns of a results sheet are, by their headings."""

import re
from dataclasses import dataclass

from analytics.errors import InputError
from bot.core.claims import series_key
from bot.sheets.tables import quoted

_HEADINGS = {
    "player": "player playerid userid discordid discorduserid user member solver who person author",
    "name": "name playername displayname username nickname",
    "puzzle": "puzzle puzzlenumber puzzleno puzzlenum puzzleid wordlenumber wordleno wordlenum wordleid edition",
    "date": "date puzzledate dateplayed played playedon timestamp datetime datum fecha when",
    "score": "score wordlescore guesses tries attempts result",
    "unsolved": "unsolved unsolvedclues cluesunsolved missed cluesmissed missedclues failures failed wrong errors "
    "mistakes misses blanks count",
    "hard": "hard hardmode",
    "grid": "grid squares",
    "word": "word answer solution",
    "archive": "archive",
    "crossword": "crossword series crosswordname paper",
    "clues": "clues totalclues cluecount",
    "completion": "completion",
    # These may be a row counter or a weekday: see `Columns.spare`.
    "day": "wordle day number no game #",
}
_ROLES = {word: (role, rank) for role, words in _HEADINGS.items() for rank, word in enumerate(words.split())}
_SUMMARY = re.compile(
    r"(?:grand|sub|group|daily|overall)?(?:totals?|sum|average|avg|mean|median)(?:score)?|winners?|best|worst|notes?"
    r"|comments?|remarks?|weekday|dayofweek|(?:best|worst)score|streak|players|diff(?:erence)?|rank|points"
    r"|week|month|year|unnamed\d+|"
)
_UNSOLVED = re.compile(
    r"(?:number|no|num|total)?(?:of)?(?:clues|answers|words)?"
    r"(?:unsolved|missed|left|leftblank|wrong|errors|mistakes|failures)(?:clues|answers|count)?"
)
_PERSON = re.compile(
    r"(?:discord|server|your)?(?:players|friends?|members|users|people|participant|name|handle|discord)"
)
_REMARK = re.compile(r"\s[(\[].*")
_LONG = 1_000_000


@dataclass(frozen=True, slots=True)
class Columns:
    roles: dict[str, int]
    players: list[int]
    """In the layout with one column a player, their columns."""
    spare: int | None = None
    """A column such as `Wordle` or `No`, which holds the puzzle's number unless it only counts the rows."""


def is_summary(label: str) -> bool:
    """Whether a row or column labelled so holds totals or notes, not results."""
    return bool(_SUMMARY.fullmatch(key := series_key(label))) and bool(key)


def _role(heading: str) -> tuple[str, int] | None:
    key = _key(heading)
    return _ROLES.get(key) or (("unsolved", len(_ROLES)) if _UNSOLVED.fullmatch(key) else None)


def _key(heading: str) -> str:
    return series_key(_REMARK.sub("", heading[:80]).replace("#", "no"))


def _find(header: list[str]) -> Columns | None:
    found = sorted(((role, place) for place, heading in enumerate(header) if (role := _role(heading))), reverse=True)
    roles = {role: place for (role, _), place in found}
    spare = roles.pop("day", None)
    if spare is None and not roles.keys() & {"puzzle", "date", "crossword"}:
        return None
    # Beside a Wordle score, `Failed` or `Misses` is about the Wordle.
    if {"score", "unsolved"} <= roles.keys() and not roles.keys() & {"crossword", "clues"}:
        roles = {role: at for role, at in roles.items() if role != "unsolved" or "unsolved" in _key(header[at])}
    if roles.keys() & {"score", "unsolved"}:
        people = [place for place, heading in enumerate(header) if _PERSON.fullmatch(_key(heading))]
        if people and not roles.keys() & {"player", "name"}:
            roles["player"] = people[0]
        return Columns(roles, [], spare)
    if roles.keys() & {"player", "name"}:
        return None
    taken = {place for _, place in found}
    players = [place for place, name in enumerate(header) if name and place not in taken and not is_summary(name)]
    return Columns(roles, players, spare) if players else None


def rank(row: list[str]) -> int:
    """How much a row looks like the header of a results sheet."""
    columns = _find(row)
    return 0 if not columns else len(columns.players) or _LONG + len(columns.roles)


def columns_of(header: list[str]) -> Columns:
    """The columns under a header that `rank` has accepted."""
    columns = _find(header)
    assert columns
    for place in columns.roles.values():
        if [_key(heading) for heading in header].count(_key(header[place])) > 1:
            raise InputError(f"Two columns are headed {quoted(header[place])}. Remove or rename one.")
    return columns
