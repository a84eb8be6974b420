"""A server's players, their names, and the links from bare names to users."""

import json
from collections.abc import Iterable

from analytics.errors import InputError
from bot.core.players import Player
from bot.store.database import Connection, Database

OWN = """SELECT player FROM players WHERE server = :server
    AND (key = :key OR linked_to = (SELECT player FROM players WHERE server = :server AND key = :key))"""
"""The ids under which a player's results are kept: their own, and those of the names linked to them."""


async def ids(connection: Connection, server: int, players: Iterable[Player], rename: bool) -> dict[str, int]:
    """Each player's id by key, adding those who are new. Without `rename`, only missing names are filled in."""
    wanted = {player.key: player for player in players}
    if not wanted:
        return {}
    await connection.many(
        """INSERT INTO players (server, player, key, name, username)
        VALUES (:server, (SELECT coalesce(max(player) + 1, 0) FROM players WHERE server = :server),
            :key, :name, :username)
        ON CONFLICT (server, key) DO UPDATE SET name = :name, username = coalesce(nullif(:username, ''), username)
        WHERE :name != '' AND (name = '' OR (:rename OR username = '' AND :username != '')
            AND (name, username) != (:name, :username))""",
        [
            {"server": server, "key": key, "name": player.name, "username": player.username, "rename": rename}
            for key, player in wanted.items()
        ],
    )
    return dict(
        await connection.rows(
            "SELECT key, player FROM players WHERE server = ? AND key IN (SELECT value FROM json_each(?))",
            (server, json.dumps(list(wanted))),
        )
    )


async def rename(database: Database, server: int, players: Iterable[Player]) -> None:
    """Refreshes the names of those who are players already."""
    async with database.transaction() as connection:
        await connection.many(
            "UPDATE players SET name = ?, username = ? WHERE server = ? AND key = ?",
            [(player.name, player.username, server, player.key) for player in players],
        )


async def everyone(database: Database, server: int) -> dict[Player, bool]:
    """The server's players in order of key, and whether each is a name linked to a user."""
    rows = await database.rows(
        "SELECT key, name, username, linked_to IS NOT NULL FROM players WHERE server = ? ORDER BY key", (server,)
    )
    return {Player(key, name, username): bool(linked) for key, name, username, linked in rows}


async def link(database: Database, server: int, name: Player, user: Player | None) -> None:
    """Makes the results under a bare name, past and future, the user's. None takes the link away.

    That includes the results for which the bot had taken the name to be some member's.
    """
    async with database.transaction(server) as connection:
        owner = None
        if user:
            stopped = "SELECT 1 FROM opt_outs WHERE server = ? AND user = ? AND until IS NULL"
            if await connection.rows(stopped, (server, user.user_id)):
                raise InputError("That member has asked not to be tracked, so no results can be linked to them.")
            owner = (await ids(connection, server, [user], rename=True))[user.key]
        if await connection.rows("SELECT 1 FROM recap_entries WHERE server = ? AND plain = ?", (server, name.key)):
            await connection.run(
                "UPDATE recap_entries SET player = ?, plain = NULL WHERE server = ? AND plain = ?",
                ((await ids(connection, server, [name], rename=False))[name.key], server, name.key),
            )
        sql = "UPDATE players SET linked_to = ? WHERE server = ? AND key = ?"
        if not await connection.run(sql, (owner, server, name.key)):
            raise InputError("No results are kept under that name. Pick one of the names that the option suggests.")
