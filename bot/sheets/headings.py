"""What a heading says of its column."""

import re
from functools import lru_cache

from bot.core.claims import series_key

_WORDS = {
    "player": "player playerid userid discordid discorduserid user member solver who person author sender "
    "authorid contestant competitor spieler joueur jugador",
    "name": "name playername displayname username nickname nombre nom",
    "puzzle": "puzzle puzzlenumber puzzleno puzzlenum puzzleid wordlenumber wordleno wordlenum wordleid edition "
    "gamenumber gameno gamenum gameid",
    "date": "date puzzledate printdate gamedate dateplayed played playedon timestamp datetime datum fecha when",
    "game": "game gamename gametype publishtype",
    "score": "score wordlescore finalscore tries attempts versuche essais intentos",
    "result": "result ergebnis resultado",
    "guesses": "guesses guessedwords guesswords words",
    "share": "share sharetext paste message content text",
    "time": "seconds time solvetime duration timetaken minutes",
    "solved": "solved won win finished completed success",
    "unsolved": "unsolved unsolvedclues cluesunsolved missed cluesmissed missedclues failures failed wrong errors "
    "mistakes misses blanks count",
    "hard": "hard hardmode",
    "grid": "grid squares",
    "word": "word answer solution",
    "archive": "archive",
    "crossword": "crossword series crosswordname paper",
    "clues": "clues totalclues cluecount",
    "completion": "completion",
    # These may hold the puzzle's number, a row counter, a weekday or even a player's scores.
    "spare": "wordle day number no #",
}
_ROLES = {word: (role, rank) for role, words in _WORDS.items() for rank, word in enumerate(words.split())}
_PATTERNS = {
    "unsolved": r"(?:number|no|num|total)?(?:of)?(?:clues|answers|words)?"
    r"(?:unsolved|missed|left|leftblank|wrong|errors|mistakes|failures)(?:clues|answers|count)?",
    "score": r"(?:number|no|num|n|my)(?:of)?(?:guesses|tries|attempts|score)|(?:guess|attempt)count|solvedin"
    r"|howmany(?:guesses|tries|attempts).*|(?:what(?:s|is|was))?(?:your|todays)(?:wordle)?score(?:today)?",
    "time": r"(?:solve|solving|elapsed|completion|total|my)?(?:time)?(?:spent|taken|elapsed|tosolve)?(?:in)?"
    r"(?:time|seconds|secs?|minutes|mins|(?<=time)s)(?:spent|taken|elapsed)?(?:solving)?",
    "date": r"(?:created|posted|submitted|sent)(?:at|on)?|(?:tweet|message|submission|solve)date",
    "name": r"(?:discord|server|(?:what(?:s|is))?your|tweet|first|full)?"
    r"(?:players|friends?|members|users|people|participant|name|username|handle|discord)|whoareyou",
}
_TOTAL = re.compile(r"(?:grand|sub|group|daily|overall)?(?:totals?|sum|averages?|avg|mean|median|ø)(?:score)?")
_SUMMARY = re.compile(
    rf"{_TOTAL.pattern}|winners?|best|worst|notes?"
    r"|comments?|remarks?|weekday|dayofweek|(?:best|worst)score|streak|players|diff(?:erence)?|rank|points"
    r"|week|month|year|unnamed\d+"
)
_STATISTIC = re.compile(
    r"\b(?:totals?|sum|averages?|avg|ave|mean|median|mode|std|stdev|sd|variance|range|spread|rolling|running|cumulative"
    r"|streak|wins|winners?|rank|diff|delta|minimum|maximum|lowest|highest|"
    r"pts|points|ties?|draws?|(?<=\w )w[io]n|number of|par|difficulty|(?:min|max|best|worst) (?:score|guess|time)"
    r"e?s?)\b|%"
)
_EXTREMES = {"min", "max", "best", "worst", "low", "high"}
_REMARK = re.compile(r"\s[(\[].*")
_WORD = re.compile(r"[A-Z]?[a-z]+|[^\W\d_]+|%")


def key_of(heading: str) -> str:
    return series_key(_REMARK.sub("", heading[:80]).replace("#", "no"))


def words_of(heading: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(heading[:80])]


@lru_cache(20_000)
def role_of(heading: str) -> tuple[str, int] | None:
    """The role, and a rank that is lower for the surer of two headings."""
    key = key_of(heading)
    matching = ((role, len(_ROLES)) for role, pattern in _PATTERNS.items() if re.fullmatch(pattern, key))
    return _ROLES.get(key) or next(matching, None)


@lru_cache(20_000)
def is_total(label: str) -> bool:
    """Whether it is a label that nobody has for a name."""
    return label[:1].isalpha() and bool(_TOTAL.fullmatch(series_key(label[:80])))


def is_guess(heading: str) -> bool:
    """`Guess 1` or `2nd word`, in a sheet with a column for each."""
    return bool(
        re.fullmatch(r"(?:guess|word|try|row|attempt)[1-6]|[1-6](?:st|nd|rd|th)?(?:guess|word)", key_of(heading))
    )


def is_summary(label: str) -> bool:
    """Whether a row or column labelled so holds totals or notes, not results."""
    return bool(_SUMMARY.fullmatch(series_key(label[:80])))


def is_statistic(label: str) -> bool:
    """The same more widely, for where a name is not expected: `Avg Guesses`, `Win %`."""
    return is_summary(label) or is_extreme(label) or bool(_STATISTIC.search(" ".join(words_of(label))))


def is_extreme(label: str) -> bool:
    """Max and Best are also people, so only their cells can tell."""
    return key_of(label) in _EXTREMES
