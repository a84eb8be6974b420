"""A member's right to be left out, and to be forgotten."""

from collections import defaultdict

from bot.players import Player
from bot.store.database import Connection, Database

_OWN_SEATS = """SELECT seat FROM players WHERE server = :server
    AND (key = :key OR linked_to = (SELECT seat FROM players WHERE server = :server AND key = :key))"""
_OWN_KEYS = f"SELECT :key AS key UNION SELECT key FROM players WHERE server = :server AND seat IN ({_OWN_SEATS})"


class OptOuts:
    def __init__(self, rows: list[tuple[str, float, float | None]]) -> None:
        self._spans: dict[str, list[tuple[float, float | None]]] = defaultdict(list)
        for key, since, until in rows:
            self._spans[key].append((since, until))

    def allow(self, player: Player, sent: float) -> bool:
        spans = self._spans.get(player.key)
        return not spans or not any(until is None or since <= sent < until for since, until in spans)


async def opt_outs(connection: Connection | Database, server: int) -> OptOuts:
    return OptOuts(await connection.rows("SELECT key, since, until FROM opt_outs WHERE server = ?", (server,)))


def _values(server: int, user: Player, now: float) -> dict[str, object]:
    return {"server": server, "user": user.user_id, "key": user.key, "now": now}


async def stop(database: Database, server: int, user: Player, now: float) -> None:
    """Records nothing more for the user, their linked names or the names they go by now."""
    values = _values(server, user, now)
    async with database.transaction(server) as connection:
        keys = {key for (key,) in await connection.rows(_OWN_KEYS, values)}
        keys |= {Player.named(name).key for name in (user.name, user.username) if name}
        await connection.many(
            "INSERT OR REPLACE INTO opt_outs VALUES (:server, :user, :key, :now, NULL)",
            [values | {"key": key} for key in keys],
        )
        await connection.run("DELETE FROM reminders WHERE server = :server AND user = :user", values)


async def resume(database: Database, server: int, user: Player, now: float) -> None:
    """What the user posted while stopped stays unrecorded."""
    sql = "UPDATE opt_outs SET until = :now WHERE server = :server AND user = :user AND until IS NULL"
    await database.run(sql, _values(server, user, now))


async def erase(database: Database, server: int, user: Player, now: float) -> None:
    """Deletes all that is the user's, and keeps only the note that stops their old messages being read again."""
    values = _values(server, user, now)
    async with database.transaction(server) as connection:
        for sql in (
            f"INSERT OR REPLACE INTO opt_outs SELECT :server, :user, key, 0, :now FROM ({_OWN_KEYS})",
            f"""DELETE FROM messages WHERE server = :server AND message IN (
                SELECT message FROM wordles WHERE server = :server AND seat IN ({_OWN_SEATS})
                UNION SELECT message FROM crosswords WHERE server = :server AND seat IN ({_OWN_SEATS}))""",
            f"DELETE FROM players WHERE server = :server AND seat IN ({_OWN_SEATS})",
            """DELETE FROM series WHERE server = :server
                AND series NOT IN (SELECT series FROM crosswords WHERE server = :server)""",
            "DELETE FROM reminders WHERE server = :server AND user = :user",
        ):
            await connection.run(sql, values)


async def servers_of(database: Database, user: Player) -> list[int]:
    """Across all servers: those that hold anything about the user."""
    rows = await database.rows(
        """SELECT server FROM servers AS s WHERE EXISTS (SELECT 1 FROM players WHERE server = s.server AND key = :key)
        OR EXISTS (SELECT 1 FROM opt_outs WHERE server = s.server AND user = :user)
        OR EXISTS (SELECT 1 FROM reminders WHERE server = s.server AND user = :user)""",
        {"key": user.key, "user": user.user_id},
    )
    return [server for (server,) in rows]
