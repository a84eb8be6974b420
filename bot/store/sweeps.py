"""Where in a channel to look for deleted messages."""

from bot.store.database import Database

_HOLDING = "messages WHERE server = ? AND channel = ? AND empty_since IS NULL AND message > ? AND message <= ?"


async def any_holding(database: Database, server: int, channel: int, last: int) -> int | None:
    """A message with results, picked at random from those up to `last`."""
    rows = await database.rows(f"SELECT message FROM {_HOLDING} ORDER BY random() LIMIT 1", (server, channel, 0, last))
    return rows[0][0] if rows else None


async def next_holding(database: Database, server: int, channel: int, after: int, last: int) -> int | None:
    [(message,)] = await database.rows(f"SELECT min(message) FROM {_HOLDING}", (server, channel, after, last))
    return message
