"""What messages claim. Each holds the claims of its newest version, so the order of events cannot matter."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from bot.core.claims import Reading, RecapClaim
from bot.core.players import Player
from bot.core.snowflakes import seconds_of
from bot.store import players, privacy, submissions
from bot.store.database import Connection, Database
from bot.store.ledger import Source

DELETED = 2**62
"""The version of a deleted message: later than any edit."""

_NOTHING = Reading()


@dataclass(frozen=True, slots=True)
class Event:
    """One version of one message."""

    server: int
    channel: int
    message: int
    version: int = 0
    """0 as first sent, then the time of the edit in microseconds."""
    author: Player | None = None
    reading: Reading = _NOTHING
    recap: RecapClaim | None = None
    source: Source = Source.PASTE
    current_names: bool = False
    """Whether its names are the ones shown in the server now. History has no nicknames."""
    only_if_known: bool = False
    """For a channel that is not tracked, where only a message that was recorded before is followed."""
    plain: Mapping[str, str] = field(default_factory=dict)
    """For a recap: by a user's key, the key of the plain name that was taken for them."""
    again: bool = False
    """Whether to record this version afresh if it has been seen before."""

    @property
    def results(self) -> int:
        return len(self.recap.scores) if self.recap else len(self.reading.wordles) + len(self.reading.crosswords)

    @property
    def players(self) -> list[Player]:
        if self.recap:
            return [player for player, _ in self.recap.scores]
        return [self.author] if self.author and self.results else []


class Outcome(Enum):
    RECORDED = auto()
    STRUCK = auto()
    """Recorded, but an admin has removed that player's result for the puzzle."""
    WITHDRAWN = auto()
    """It held results before, and holds none now."""
    EMPTY = auto()
    UNCHANGED = auto()
    """This version or a later one had been seen already."""
    OPTED_OUT = auto()


async def apply(database: Database, events: Sequence[Event], now: float) -> list[Outcome]:
    """Commits the events in one transaction."""
    by_server: dict[int, list[Event]] = defaultdict(list)
    for event in events:
        by_server[event.server].append(event)
    async with database.transaction(*by_server) as connection:
        outcomes = {server: iter(await _apply(connection, server, own, now)) for server, own in by_server.items()}
    return [next(outcomes[event.server]) for event in events]


async def _apply(connection: Connection, server: int, events: list[Event], now: float) -> list[Outcome]:
    stored = await connection.rows(
        """SELECT message, version, empty_since IS NULL FROM messages
        WHERE server = ? AND message IN (SELECT value FROM json_each(?))""",
        (server, json.dumps([event.message for event in events])),
    )
    state = {message: (version, bool(holds)) for message, version, holds in stored}
    opt_outs = await privacy.opt_outs(connection, server)
    struck = set(
        await connection.rows(
            "SELECT key, puzzle FROM strikes JOIN players USING (server, seat) WHERE server = ?", (server,)
        )
    )
    newest: dict[int, Event] = {}
    outcomes = []
    for event in events:
        version, held = state.get(event.message, (-1, False))
        if event.version + event.again <= version or (event.only_if_known and not held):
            outcomes.append(Outcome.UNCHANGED)
            continue
        allowed = _allowed(event, opt_outs)
        holds = bool(allowed.players)
        if holds or event.version:
            newest[event.message] = allowed
            state[event.message] = (event.version, holds)
        if holds:
            blocked = event.author and any((event.author.key, c.puzzle) in struck for c in event.reading.wordles)
            outcomes.append(Outcome.STRUCK if blocked else Outcome.RECORDED)
        elif held:
            outcomes.append(Outcome.WITHDRAWN)
        else:
            outcomes.append(Outcome.EMPTY if allowed is event else Outcome.OPTED_OUT)
    replaced = [(server, message) for message, _, held in stored if held and message in newest]
    for table in ("wordles", "crosswords", "recaps", "recap_scores"):
        await connection.many(f"DELETE FROM {table} WHERE server = ? AND message = ? AND message > 0", replaced)
    await _insert(connection, server, list(newest.values()), now)
    return outcomes


def _allowed(event: Event, opt_outs: privacy.OptOuts) -> Event:
    """The event without the claims of those who have opted out."""
    sent = seconds_of(event.message)
    if event.recap:
        scores = tuple(entry for entry in event.recap.scores if opt_outs.allow(entry[0], sent))
        return replace(event, recap=replace(event.recap, scores=scores))
    return replace(event, reading=_NOTHING) if event.author and not opt_outs.allow(event.author, sent) else event


async def _insert(connection: Connection, server: int, events: list[Event], now: float) -> None:
    await connection.many(
        "INSERT OR REPLACE INTO messages VALUES (?, ?, ?, ?, ?)",
        [(server, e.message, e.channel, e.version, None if e.players else now) for e in events],
    )
    seats: dict[str, int] = {}
    for current in (False, True):
        named = (player for event in events if event.current_names == current for player in event.players)
        seats |= await players.seats(connection, server, named, rename=current)
    authored = [(event, seats[event.author.key]) for event in events if event.author and event.players]
    # Of two shares of one puzzle in one message the first counts, so it is written last.
    wordles = [(e.message, seat, e.source, claim) for e, seat in authored for claim in reversed(e.reading.wordles)]
    await submissions.add_wordles(connection, server, wordles)
    crosswords = [(e.message, seat, claim) for e, seat in authored for claim in e.reading.crosswords]
    await submissions.add_crosswords(connection, server, crosswords)
    recaps = [(event, event.recap) for event in events if event.recap and event.players]
    await connection.many(
        "INSERT INTO recaps VALUES (?, ?, ?, ?)", [(server, e.message, e.channel, recap.streak) for e, recap in recaps]
    )
    await connection.many(
        "INSERT OR IGNORE INTO recap_scores (server, message, seat, score, plain) VALUES (?, ?, ?, ?, ?)",
        [
            (server, event.message, seats[player.key], score, event.plain.get(player.key))
            for event, recap in recaps
            for player, score in recap.scores
        ],
    )


async def holding(database: Database, server: int, channel: int, after: int, last: int) -> set[int]:
    """The channel's messages that hold results, from just after `after` up to `last`."""
    rows = await database.rows(
        """SELECT message FROM messages
        WHERE server = ? AND message > ? AND message <= ? AND channel = ? AND empty_since IS NULL""",
        (server, after, last, channel),
    )
    return {message for (message,) in rows}


async def last_holding(database: Database, server: int, channel: int) -> int | None:
    """The channel's latest message with results."""
    sql = "SELECT max(message) FROM messages WHERE server = ? AND channel = ? AND empty_since IS NULL"
    [(message,)] = await database.rows(sql, (server, channel))
    return message


async def forget_empty(database: Database, before: float) -> None:
    """Across all servers: drops the notes of edits and deletes so old that no earlier version can still arrive."""
    await database.run("DELETE FROM messages WHERE empty_since < ?", (before,))
