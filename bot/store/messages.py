"""What messages claim. Each holds the claims of its newest version, so the order of events cannot matter."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.core.claims import Source
from bot.reading.messages import GENERATION
from bot.store import players, recaps, series, strikes, submissions
from bot.store.admission import Admission
from bot.store.database import Connection, Database
from bot.store.events import DELETED, Event, Outcome

_LISTED = "(SELECT value FROM json_each(:messages))"


class _Seen(NamedTuple):
    version: int = -1
    reader: int = 0
    holds: bool = False

    def covers(self, event: Event) -> bool:
        """Whether the event has nothing to add."""
        if event.only_if_known and not self.holds:
            return True
        afresh = event.again or self.reader < GENERATION
        return event.version + afresh <= self.version


async def apply(database: Database, events: Sequence[Event], now: float) -> list[Outcome]:
    """Commits the events in one transaction."""
    by_server: dict[int, list[Event]] = defaultdict(list)
    for event in events:
        by_server[event.server].append(event)
    async with database.transaction(*by_server) as connection:
        outcomes = {server: await _apply(connection, server, own, now) for server, own in by_server.items()}
    database.holds_deleted |= any(Outcome.WITHDRAWN in own for own in outcomes.values())
    in_order = {server: iter(own) for server, own in outcomes.items()}
    return [next(in_order[event.server]) for event in events]


async def _apply(connection: Connection, server: int, events: list[Event], now: float) -> list[Outcome]:
    rows = await connection.rows(
        f"""SELECT message, version, reader, empty_since IS NULL FROM messages
        WHERE server = :server AND message IN {_LISTED}""",
        {"server": server, "messages": json.dumps([event.message for event in events])},
    )
    stored = {message: _Seen(*rest) for message, *rest in rows}
    held = [message for message, seen in stored.items() if seen.holds]
    admission, struck = await Admission.load(connection, server, held), await strikes.listed(connection, server)
    state, newest, outcomes = dict(stored), {}, []
    for event in events:
        seen = state.get(event.message, _Seen())
        if seen.covers(event):
            outcomes.append(Outcome.UNCHANGED)
            continue
        admitted, refusal = admission.of(event, seen == (event.version, 1, True))
        holds = bool(admitted.players)
        if holds or seen.holds or (event.version and refusal is not Outcome.TAKEN_BACK):
            newest[event.message] = admitted
            # What a game that is turned off kept out is looked for again.
            state[event.message] = _Seen(event.version, 0 if refusal is Outcome.GAME_OFF else GENERATION, holds)
        if holds:
            blocked = event.author and any(strikes.key_of(event.author, c) in struck for c in admitted.reading.claims)
            outcomes.append(Outcome.STRUCK if blocked else Outcome.RECORDED)
        else:
            outcomes.append(Outcome.WITHDRAWN if seen.holds else refusal or Outcome.EMPTY)
    replaced = [message for message in held if message in newest]
    reread = {message for message in replaced if state[message].version == stored[message].version}
    emptied = await _clear(connection, server, reread, keep_corrections=True)
    emptied += await _clear(connection, server, set(replaced) - reread)
    await _note_deleted(connection, server, [message for message in replaced if state[message].version == DELETED])
    await connection.many(
        "INSERT OR REPLACE INTO messages (server, message, channel, version, empty_since, reader) VALUES (?,?,?,?,?,?)",
        [(server, m, e.channel, e.version, None if e.players else now, state[m].reader) for m, e in newest.items()],
    )
    await _insert(connection, server, list(newest.values()))
    if emptied:
        await series.prune(connection, server)
    return outcomes


async def _clear(connection: Connection, server: int, messages: Collection[int], keep_corrections: bool = False) -> int:
    """Deletes what the messages claim, and returns how many crosswords that was."""
    if not messages:
        return 0
    values = {"server": server, "messages": json.dumps(list(messages))}
    for table in ("recaps", "recap_entries"):
        await connection.run(f"DELETE FROM {table} WHERE server = :server AND message IN {_LISTED}", values)
    games = await connection.rows(
        f"""DELETE FROM {submissions.BY_MESSAGE} AND origin IN {_LISTED}
        {f"AND source != {Source.CORRECTION}" * keep_corrections} RETURNING game""",
        values,
    )
    return games.count(("crossword",))


async def _note_deleted(connection: Connection, server: int, messages: Collection[int]) -> None:
    """So that restoring a backup does not bring their results back."""
    await connection.many("INSERT OR IGNORE INTO retractions VALUES (?, digest(?))", [(server, m) for m in messages])


async def _insert(connection: Connection, server: int, events: list[Event]) -> None:
    ids: dict[str, int] = {}
    for current in (False, True):
        named = (player for event in events if event.current_names == current for player in event.players)
        ids |= await players.ids(connection, server, named, rename=current)
    rows = [(ids[e.author.key], e.source, e.message, claim) for e in events if e.author for claim in e.reading.claims]
    await submissions.add(connection, server, rows)
    await recaps.insert(connection, server, events, ids)


async def forget(connection: Connection, server: int, messages: Collection[int]) -> None:
    """Deletes the messages and all that they claim."""
    await _note_deleted(connection, server, messages)
    await connection.many("DELETE FROM messages WHERE server = ? AND message = ?", [(server, m) for m in messages])
    if await _clear(connection, server, messages):
        await series.prune(connection, server)


async def forget_channel(database: Database, server: int, channel: int) -> None:
    """For a channel or thread that has been deleted, and its messages with it."""
    if gone := await holding(database, server, channel, 0, 2**63 - 1):
        async with database.transaction() as connection:
            await forget(connection, server, gone)
        await database.scrub()


async def channels(database: Database, server: int) -> list[int]:
    """The channels and threads whose messages hold results."""
    sql = "SELECT DISTINCT channel FROM messages WHERE server = ? AND empty_since IS NULL"
    return [channel for (channel,) in await database.rows(sql, (server,))]


async def holding(database: Database, server: int, channel: int, after: int, last: int) -> set[int]:
    """The channel's messages that hold results, from just after `after` up to `last`."""
    rows = await database.rows(
        """SELECT message FROM messages
        WHERE server = ? AND message > ? AND message <= ? AND channel = ? AND empty_since IS NULL""",
        (server, after, last, channel),
    )
    return {message for (message,) in rows}


async def forget_empty(database: Database, before: float) -> None:
    """Across all servers: drops the notes of edits and deletes so old that no earlier version can still arrive."""
    await database.run("DELETE FROM messages WHERE empty_since < ?", (before,))
