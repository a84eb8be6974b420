"""The official app's recaps, whose puzzle may have to be worked out when they are read."""

from collections.abc import Mapping, Sequence

from bot.store.database import Connection
from bot.store.events import Event
from bot.store.snapshot import Snapshot, Word, only, packing


async def insert(connection: Connection, server: int, events: Sequence[Event], ids: Mapping[str, int]) -> None:
    """`ids` has each player's id by key."""
    recaps = [(event, event.recap) for event in events if event.recap and event.players]
    await connection.many(
        "INSERT INTO recaps (server, message, channel, streak, number) VALUES (?, ?, ?, ?, ?)",
        [(server, event.message, event.channel, recap.streak, recap.number) for event, recap in recaps],
    )
    await connection.many(
        "INSERT OR IGNORE INTO recap_entries (server, message, player, score, plain, grid) VALUES (?, ?, ?, ?, ?, ?)",
        [
            (server, event.message, ids[entry.player.key], entry.score, event.plain.get(entry.player.key), entry.grid)
            for event, recap in recaps
            for entry in recap.entries
        ],
    )


def listed(snapshot: Snapshot) -> list[tuple[int, int, int, int]]:
    """The message, channel, streak and puzzle of each, oldest first. -1 is unknown."""
    sql = "SELECT message, channel, coalesce(streak, -1), coalesce(number, -1) FROM recaps WHERE server = :server"
    return snapshot.rows(sql, {})


def entries(
    snapshot: Snapshot, first: int, last: int, word: Word, players: Sequence[int] | None, grids: bool
) -> list[tuple[int, int, str, str | None]]:
    """For the recaps between two ids: the message, its number of entries, their packed words, and their grids."""
    return snapshot.rows(
        f"""SELECT message, count(*), group_concat({packing(word)}), {"group_concat(coalesce(grid, ''))" if grids else "NULL"}
        FROM recap_entries WHERE server = :server AND message BETWEEN :first AND :last {only(players)} GROUP BY message""",
        {"first": first, "last": last},
    )
