"""Messages from NYT's official Wordle app: the daily recap and the answer to its /share."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime

from bot.core.claims import Reading, RecapClaim
from bot.core.numbers import NUMBER, value_of
from bot.core.players import Player, fold
from bot.games.wordle.puzzles import FAIL
from bot.reading.messages import read_message

APP_ID = 1211781489931452447

_STREAK = re.compile(rf"(?<!\d)({NUMBER})\**[ -]day streak", re.IGNORECASE)
_SCORE_LINE = re.compile(r"^(?:[^\w\n]|:crown:){0,12}([1-6Xx])/6[\\*]{0,4}:\**(.*)", re.MULTILINE)
_PLAYER_START = re.compile(r"(?<!\S)(?:(?:<@!?\d{1,20}>)+|@(?=\S))")
_USER_ID = re.compile(r"\d+")
_ESCAPED = re.compile(r"\\([^\w\s]|_)")


def read_recap(text: str) -> RecapClaim | None:
    """The recap's streak and scores, or None for any other message."""
    lines = list(_SCORE_LINE.finditer(text))
    if not lines or "yesterday" not in (opening := text[: lines[0].start()]).lower():
        return None
    scores = [(player, FAIL if line[1] in "Xx" else int(line[1])) for line in lines for player in _players(line[2])]
    streak = _STREAK.search(opening)
    return RecapClaim(value_of(streak[1]) if streak else None, _distinct(scores)) if scores else None


def _players(listed: str) -> Iterator[Player]:
    """A plain name runs up to the next mention, or the next `@` that begins a word."""
    starts = list(_PLAYER_START.finditer(listed))
    for start, end in zip(starts, [*(one.start() for one in starts[1:]), len(listed)], strict=False):
        if start[0] != "@":
            yield from (Player.user(int(user)) for user in _USER_ID.findall(start[0]) if int(user) < 2**63)
        elif fold(name := _ESCAPED.sub(r"\1", listed[start.end() : end]).replace("@\u200b", "@").strip()):
            yield Player.named(name)


def _distinct(scores: list[tuple[Player, int]]) -> tuple[tuple[Player, int], ...]:
    """Namesakes become `Sam (1 of 2)` and `Sam (2 of 2)`: nothing says which Sam is which, so neither is plain Sam."""
    listed = Counter(player.key for player, _ in scores)
    seen: Counter[str] = Counter()
    kept: dict[str, tuple[Player, int]] = {}
    for player, score in scores:
        if player.user_id is None and listed[player.key] > 1:
            seen[player.key] += 1
            player = Player.named(f"{player.name} ({seen[player.key]} of {listed[player.key]})")
        kept.setdefault(player.key, (player, score))
    return tuple(kept.values())


def read_app_share(text: str, sent_at: datetime) -> Reading:
    """The result in the text of a /share message's components."""
    reading = read_message(text, sent_at, UTC, {})
    return Reading(reading.wordles, problems=reading.problems)
