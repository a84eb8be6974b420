"""The names of a server's crossword series."""

from collections.abc import Iterable, Mapping

from bot.core.claims import series_key
from bot.store.database import Connection, Database


async def ids(connection: Connection, server: int, names: Iterable[str]) -> dict[str, int]:
    """Each series' id by the name given, adding those that are new."""
    keys = {name: series_key(name) for name in dict.fromkeys(names)}
    if not keys:
        return {}
    await connection.many(
        """INSERT INTO series VALUES (:server,
        (SELECT coalesce(max(series) + 1, 0) FROM series WHERE server = :server), :key, :name)
        ON CONFLICT (server, key) DO NOTHING""",
        [{"server": server, "key": key, "name": name} for name, key in keys.items()],
    )
    stored = dict(await connection.rows("SELECT key, series FROM series WHERE server = ?", (server,)))
    return {name: stored[key] for name, key in keys.items()}


async def prune(connection: Connection, server: int) -> None:
    """A name was typed by a member, so it goes with its last result. Call this after deleting submissions."""
    await connection.run(
        """DELETE FROM series WHERE server = :server
        AND series NOT IN (SELECT series FROM submissions WHERE server = :server AND game = 'crossword')""",
        {"server": server},
    )


async def known(database: Database, server: int) -> Mapping[str, str]:
    """The shown name, by key, of each named series."""
    return dict(await database.rows("SELECT key, name FROM series WHERE server = ? AND key != ''", (server,)))
