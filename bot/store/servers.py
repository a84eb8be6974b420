"""A server's settings, and its life from joining to being forgotten."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, tzinfo
from zoneinfo import ZoneInfo

from analytics.errors import InputError
from bot.core.claims import Source
from bot.store.database import Connection, Database


@dataclass(frozen=True, slots=True)
class Server:
    id: int
    timezone: str | None = None
    reactions: bool = True
    only_listed: bool = False
    recap_channel: int | None = None
    recap_minute: int = 9 * 60
    recap_done: int = 0
    recap_begun: float | None = None
    recap_part: int = 0
    recap_digest: bytes | None = None
    seen_until: float | None = None
    left_at: float | None = None
    rules: Mapping[int, bool] = field(default_factory=dict)
    """Whether a channel is tracked, for those that `/setup` has named."""
    games_off: frozenset[str] = frozenset()

    @property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.timezone) if self.timezone else UTC

    def tracks(self, channel: int, parent: int | None = None) -> bool:
        """A thread follows its parent unless it has a rule of its own."""
        return bool(self.rules.get(channel, self.rules.get(parent or channel, not self.only_listed)))


_SELECT = """SELECT server, timezone, reactions, only_listed, recap_channel, recap_minute, recap_done, recap_begun,
    recap_part, recap_digest, seen_until, left_at,
    (SELECT json_group_array(json_array(channel, tracked)) FROM channel_rules WHERE server = s.server),
    (SELECT json_group_array(game) FROM games_off WHERE server = s.server)
    FROM servers AS s"""


async def _select(database: Database, where: str, *values: object) -> list[Server]:
    rows = await database.rows(f"{_SELECT} WHERE {where}", values)
    return [
        replace(Server(*row), rules=dict(json.loads(rules)), games_off=frozenset(json.loads(off)))
        for *row, rules, off in rows
    ]


async def find(database: Database, server: int) -> Server | None:
    return next(iter(await _select(database, "server = ?", server)), None)


async def get(database: Database, server: int) -> Server:
    return await find(database, server) or Server(server)


async def every(database: Database) -> list[Server]:
    return await _select(database, "1")


async def met_on_discord(database: Database) -> list[tuple[int, float | None]]:
    """Each server and when the bot left it, but for those that only `guesswork import` has written to."""
    return await database.rows(
        f"""SELECT server, left_at FROM servers AS s WHERE coalesce(seen_until, left_at) IS NOT NULL
        OR NOT EXISTS (SELECT 1 FROM submissions WHERE server = s.server UNION ALL
            SELECT 1 FROM sheet_words WHERE server = s.server)
        OR EXISTS (SELECT 1 FROM submissions WHERE server = s.server AND source < {Source.IMPORT})"""
    )


async def configure(database: Database, server: Server) -> None:
    """Saves what `/setup` can change."""
    async with database.transaction(server.id) as connection:
        await connection.run(
            """UPDATE servers SET timezone = ?, reactions = ?, only_listed = ?, recap_channel = ?, recap_minute = ?,
            recap_done = max(recap_done, ?) WHERE server = ?""",
            (
                *(server.timezone, server.reactions, server.only_listed),
                *(server.recap_channel, server.recap_minute, server.recap_done, server.id),
            ),
        )
        await connection.run("DELETE FROM channel_rules WHERE server = ?", (server.id,))
        await connection.many(
            "INSERT INTO channel_rules VALUES (?, ?, ?)", [(server.id, *rule) for rule in server.rules.items()]
        )
        await connection.run("DELETE FROM games_off WHERE server = ?", (server.id,))
        await connection.many("INSERT INTO games_off VALUES (?, ?)", [(server.id, game) for game in server.games_off])


async def begin_recap(database: Database, server: int, now: float, part: int, digest: bytes) -> None:
    sql = "UPDATE servers SET recap_begun = ?, recap_part = ?, recap_digest = ? WHERE server = ?"
    await database.run(sql, (now, part, digest, server))


async def finish_recap(database: Database, server: int, day: int) -> None:
    await database.run("UPDATE servers SET recap_done = ?, recap_begun = NULL WHERE server = ?", (day, server))


async def arrive(database: Database, server: int, now: float) -> bool:
    """Notes that the bot is in the server, which calls off any deletion. Returns whether that is news."""
    known = await get(database, server)
    if known.seen_until is not None and known.left_at is None:
        return False
    async with database.transaction(server) as connection:
        sql = "UPDATE servers SET left_at = NULL, seen_until = coalesce(seen_until, ?) WHERE server = ?"
        await connection.run(sql, (now, server))
    return True


async def leave(database: Database, server: int, now: float) -> None:
    await database.run("UPDATE servers SET left_at = min(coalesce(left_at, ?), ?) WHERE server = ?", (now, now, server))


async def mark_seen(database: Database, servers: Collection[int], now: float) -> None:
    sql = "UPDATE servers SET seen_until = ? WHERE server IN (SELECT value FROM json_each(?))"
    await database.run(sql, (now, json.dumps(list(servers))))


async def _tables(connection: Connection) -> dict[str, str]:
    """Each table that is scoped to a server, with the columns that can be written. Parents come before children."""
    return dict(
        await connection.rows(
            """SELECT name, (SELECT group_concat(name) FROM pragma_table_info(t.name)) FROM sqlite_master AS t
            WHERE type = 'table' AND 'server' IN (SELECT name FROM pragma_table_info(t.name)) ORDER BY rowid"""
        )
    )


async def purge(database: Database, server: int) -> None:
    async with database.transaction() as connection:
        for table in reversed(await _tables(connection)):
            await connection.run(f"DELETE FROM {table} WHERE server = ?", (server,))
    await database.scrub()


async def move(source: Database, target: Database, server: int) -> None:
    """Copies every row of the server, and deletes the originals once the copy is on disk."""
    async with target.transaction() as connection:
        if await connection.rows("SELECT 1 FROM players WHERE server = ? LIMIT 1", (server,)):
            raise InputError(f"{target.path} already holds results for server {server}, so it was not moved.")
        tables = await _tables(connection)
        for table in reversed(tables):
            await connection.run(f"DELETE FROM {table} WHERE server = ?", (server,))
        for table, columns in tables.items():
            rows = await source.rows(f"SELECT {columns} FROM {table} WHERE server = ?", (server,))
            marks = ", ".join("?" for _ in columns.split(","))
            await connection.many(f"INSERT INTO {table} ({columns}) VALUES ({marks})", rows)
    await purge(source, server)
