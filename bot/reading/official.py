"""Messages from NYT's official Wordle app: the daily recap, a live game and the answer to its /share."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Literal

from bot.core.claims import AppRecap, Reading, RecapEntry
from bot.core.numbers import NUMBER, value_of
from bot.core.players import Player, fold
from bot.games.registry import WORDLE
from bot.reading.messages import read_message

APP_ID = 1211781489931452447

_STREAK = re.compile(rf"(?<!\d)({NUMBER})\**[ -]day streak", re.IGNORECASE)
_SCORE_LINE = re.compile(r"^(?:[^\w\n]|:crown:){0,12}([1-6Xx])/6[\\*]{0,4}:\**(.*)", re.MULTILINE)
_NOBODY = re.compile(r"^\W{0,8}Nobody got yesterday.{0,40}?new day[^\s@<]*(.*)", re.IGNORECASE)
_PLAYER_START = re.compile(r"(?<!\S)(?:(?:<@!?\d{1,20}>)+|@(?=\S))")
_USER_ID = re.compile(r"\d+")
_ESCAPED = re.compile(r"\\([^\w\s]|_)")
_PLAYING = re.compile(r" (is|was|are|were) playing(?: Wordle)?\W{0,8}$")


def read_recap(text: str) -> AppRecap | None:
    """The recap's streak and scores, or None for any other message."""
    lines = list(_SCORE_LINE.finditer(text))
    opening = text[: lines[0].start()] if lines else text
    listed = [(None if line[1] in "Xx" else int(line[1]), line[2]) for line in lines]
    if not lines and (nobody := _NOBODY.search(text)):
        opening, listed = (
            "yesterday",
            [(None, nobody[1].rstrip("* ").removesuffix(":sun_with_face:").removesuffix("🌞"))],
        )
    entries = [RecapEntry(player, score) for score, names in listed for player in _players(names)]
    if not entries or "yesterday" not in opening.lower():
        return None
    streak = _STREAK.search(opening)
    return AppRecap(value_of(streak[1]) if streak else None, _distinct(entries))


def _players(listed: str) -> Iterator[Player]:
    """A plain name runs up to the next mention, or the next `@` that begins a word."""
    starts = list(_PLAYER_START.finditer(listed))
    for start, end in zip(starts, [*(one.start() for one in starts[1:]), len(listed)], strict=False):
        if start[0] != "@":
            yield from (Player.user(int(user)) for user in _USER_ID.findall(start[0]) if int(user) < 2**63)
        elif fold(name := _ESCAPED.sub(r"\1", listed[start.end() : end]).replace("@\u200b", "@").strip()):
            yield Player.named(name)


def _distinct(entries: list[RecapEntry]) -> tuple[RecapEntry, ...]:
    """Namesakes become `Sam (1 of 2)` and `Sam (2 of 2)`: nothing says which Sam is which, so neither is plain Sam."""
    listed = Counter(entry.player.key for entry in entries)
    seen: Counter[str] = Counter()
    kept: dict[str, RecapEntry] = {}
    for entry in entries:
        player = entry.player
        if player.user_id is None and listed[player.key] > 1:
            seen[player.key] += 1
            player = Player.named(f"{player.name} ({seen[player.key]} of {listed[player.key]})")
        kept.setdefault(player.key, RecapEntry(player, entry.score))
    return tuple(kept.values())


def read_app_share(text: str, sent_at: datetime) -> Reading:
    """The result in the text of a /share message's components."""
    reading = read_message(text, sent_at, UTC, {})
    return Reading(tuple(claim for claim in reading.claims if claim.game == WORDLE.key), reading.problems)


def read_playing(text: str) -> Literal["one", "several"] | None:
    """How many a live game's message is about, or None for any other. The verb tells: a name may hold an "and"."""
    playing = _PLAYING.search(text)
    return playing and ("one" if playing[1] in ("is", "was") else "several")
