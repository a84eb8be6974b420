"""Which of the official app's pictures are still to be read, and when each is next tried."""

import json
from collections.abc import Collection

from bot.store.database import Database
from bot.store.recaps import LISTED

TRIES = 9
_FIRST_WAIT = 5
"""In seconds. Each further wait is four times the last, so the tries take about a day."""

_DUE = f"(due <= :now OR due > :now + {_FIRST_WAIT << 2 * TRIES})"
"""A wait longer than any that is set came from a wrong clock."""


async def worth_reading(database: Database, server: int, recaps: Collection[int], games: Collection[int]) -> set[int]:
    """Of these messages, the recaps that are stored with no number and the live games that are not stored."""
    rows = await database.rows(
        """SELECT message FROM recaps WHERE server = :server AND number IS NULL
            AND message IN (SELECT value FROM json_each(:recaps))
        UNION ALL SELECT value FROM json_each(:games) WHERE NOT EXISTS
            (SELECT 1 FROM messages WHERE server = :server AND message = value AND empty_since IS NULL)""",
        {"server": server, "recaps": json.dumps(list(recaps)), "games": json.dumps(list(games))},
    )
    return {message for (message,) in rows}


async def add(database: Database, server: int, channels: dict[int, int]) -> None:
    """`channels` has the channel of each message."""
    async with database.transaction(server) as connection:
        sql = "INSERT OR IGNORE INTO unread_pictures (server, message, channel) VALUES (?, ?, ?)"
        await connection.many(sql, [(server, *pair) for pair in channels.items()])


async def tried(database: Database, server: int, done: list[int], failed: list[int], now: float) -> None:
    """Waits are shortened at random, so that pictures that failed together do not come back together."""
    async with database.transaction() as connection:
        await connection.run(
            f"""UPDATE unread_pictures SET tries = tries + 1,
                due = :now + ({_FIRST_WAIT} << 2 * tries) * (1 - abs(random() % 250) / 1000.0)
            WHERE server = :server AND message IN {LISTED}""",
            {"server": server, "now": now, "listed": json.dumps(failed)},
        )
        await connection.many(
            "DELETE FROM unread_pictures WHERE server = ? AND message = ? AND tries >= ?",
            [(server, message, TRIES * (message in failed)) for message in done + failed],
        )


async def servers_due(database: Database, now: float) -> list[int]:
    rows = await database.rows(f"SELECT DISTINCT +server FROM unread_pictures WHERE {_DUE}", {"now": now})
    return [server for (server,) in rows]


async def due(database: Database, servers: list[int], now: float, most: int) -> list[tuple[int, int, int]]:
    """The server, channel and message of the newest that are due."""
    return await database.rows(
        f"""SELECT server, channel, message FROM unread_pictures WHERE server IN {LISTED} AND {_DUE}
        ORDER BY message DESC LIMIT :most""",
        {"listed": json.dumps(servers), "now": now, "most": most},
    )
