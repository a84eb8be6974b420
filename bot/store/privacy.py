"""A member's right to be left out, and to be forgotten."""

from collections import defaultdict

from bot.core.players import Player
from bot.store import series
from bot.store.database import Connection, Database
from bot.store.players import OWN

_IN_FORCE = """SELECT key, since, until FROM opt_outs AS o WHERE server = ? AND NOT EXISTS (
    SELECT 1 FROM players AS name JOIN players AS owner ON owner.server = o.server AND owner.player = name.linked_to
    WHERE name.server = o.server AND name.key = o.key AND owner.key != CAST(o.user AS TEXT))"""
"""A name that an admin has linked to a namesake is the namesake's."""


class OptOuts:
    def __init__(self, rows: list[tuple[str, float, float | None]]) -> None:
        self._spans: dict[str, list[tuple[float, float | None]]] = defaultdict(list)
        for key, since, until in rows:
            self._spans[key].append((since, until))

    def allow(self, player: Player, sent: float) -> bool:
        spans = self._spans.get(player.key)
        return not spans or not any(until is None or since <= sent < until for since, until in spans)


async def opt_outs(connection: Connection | Database, server: int) -> OptOuts:
    return OptOuts(await connection.rows(_IN_FORCE, (server,)))


def _values(server: int, user: Player, now: float) -> dict[str, object]:
    return {"server": server, "user": user.user_id, "key": user.key, "now": now}


async def _note(connection: Connection, user: Player, values: dict[str, object], span: str) -> None:
    """An opt-out for the user, their linked names, and the names they go by or were last seen under."""
    rows = await connection.rows(
        f"SELECT key, name, username FROM players WHERE server = :server AND player IN ({OWN})", values
    )
    known = [user, *(Player(*row) for row in rows)]
    keys = {one.key for one in known}
    keys |= {Player.named(name).key for one in known for name in (one.name, one.username) if name}
    sql = f"INSERT OR REPLACE INTO opt_outs VALUES (:server, :user, :key, {span})"
    await connection.many(sql, [values | {"key": key} for key in keys])


async def stop(database: Database, server: int, user: Player, now: float) -> None:
    """Records nothing more for the user."""
    values = _values(server, user, now)
    async with database.transaction(server) as connection:
        await _note(connection, user, values, ":now, NULL")
        await connection.run("DELETE FROM reminders WHERE server = :server AND user = :user", values)


async def resume(database: Database, server: int, user: Player, now: float) -> None:
    """What the user posted while stopped stays unrecorded."""
    sql = "UPDATE opt_outs SET until = :now WHERE server = :server AND user = :user AND until IS NULL"
    await database.run(sql, _values(server, user, now))


async def erase(database: Database, server: int, user: Player, now: float) -> None:
    """Deletes all that is the user's, and keeps only the note that stops their old messages being read again."""
    values = _values(server, user, now)
    async with database.transaction(server) as connection:
        await _note(connection, user, values, "0, :now")
        await delete_player(connection, server, user.key)
    await database.scrub()


async def delete_player(connection: Connection, server: int, key: str) -> None:
    """With their results, linked names and reminder, and the messages and series that were theirs alone."""
    for sql in (
        f"""DELETE FROM messages WHERE server = :server
            AND message IN (SELECT origin FROM submissions WHERE server = :server AND player IN ({OWN}))
            AND message NOT IN (SELECT message FROM recaps WHERE server = :server)""",
        f"DELETE FROM players WHERE server = :server AND player IN ({OWN})",
        "DELETE FROM reminders WHERE server = :server AND user = :key",
    ):
        await connection.run(sql, {"server": server, "key": key})
    await series.prune(connection, server)


async def servers_of(database: Database, user: Player) -> list[int]:
    """Across all servers: those that hold anything about the user."""
    rows = await database.rows(
        """SELECT server FROM servers AS s WHERE EXISTS (SELECT 1 FROM players WHERE server = s.server AND key = :key)
        OR EXISTS (SELECT 1 FROM opt_outs WHERE server = s.server AND user = :user)
        OR EXISTS (SELECT 1 FROM reminders WHERE server = s.server AND user = :user)""",
        {"key": user.key, "user": user.user_id},
    )
    return [server for (server,) in rows]
