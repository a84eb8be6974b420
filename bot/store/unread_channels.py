"""The channels that catching up could not read, and since when."""

from collections.abc import Mapping

from bot.store.database import Database


async def load(database: Database, server: int) -> dict[int, float]:
    return dict(await database.rows("SELECT channel, since FROM unread_channels WHERE server = ?", (server,)))


async def save(database: Database, server: int, unread: Mapping[int, float]) -> None:
    async with database.transaction(server) as connection:
        await connection.run("DELETE FROM unread_channels WHERE server = ?", (server,))
        await connection.many(
            "INSERT INTO unread_channels VALUES (?, ?, ?)", [(server, *row) for row in unread.items()]
        )
