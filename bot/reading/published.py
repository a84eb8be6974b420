"""The files that NYT publishes about each Wordle. An error never quotes one, since they give the answer away."""

import json
import re
from datetime import date

ALL_PLAYERS_SINCE = date(2026, 7, 22)
"""Earlier summaries describe WordleBot's readers alone, who are a third of a guess better than the world."""
_HARD_MODE = 0.11
"""The share of all players in hard mode. A summary's counts are scaled to the readers, of whom twice as many are."""


def read_answer(body: bytes, puzzle: int, day: date) -> str:
    match json.loads(body):
        case {"solution": str(word), **rest} if (
            re.fullmatch("[A-Za-z]{5}", word)
            and rest.get("print_date", day.isoformat()) == day.isoformat()
            and rest.get("days_since_launch", puzzle) == puzzle
        ):
            return word.lower()
    raise ValueError("not this puzzle's answer")


def read_summary(body: bytes) -> list[float] | None:
    """All players' shares of 1 to 6 and X. None for a summary that has only the readers' figures."""
    match json.loads(body):
        case {"steps": {"normal": normal, "hard": hard}, "botUserSteps": _}:
            modes = zip(_shares(normal), _shares(hard), strict=True)
            return [(1 - _HARD_MODE) * in_normal + _HARD_MODE * in_hard for in_normal, in_hard in modes]
        case {"steps": {"normal": list()}}:
            return None
    raise ValueError("not a summary")


def _shares(counts: object) -> list[float]:
    """Empty bins are dropped from a list, so a short one cannot be read."""
    if not isinstance(counts, list) or len(counts) != 7:
        raise ValueError("not seven bins")
    if not (any(counts) and all(type(count) in (int, float) and 0 <= count < 1e12 for count in counts)):
        raise ValueError("not counts")
    return [count / sum(counts) for count in counts]
