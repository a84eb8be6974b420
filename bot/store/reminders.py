"""Members' daily reminders."""

from dataclasses import astuple, dataclass

from bot.store.database import Database


@dataclass(frozen=True, slots=True)
class Reminder:
    server: int
    user: int
    channel: int
    minute: int
    timezone: str | None
    done: int


async def save(database: Database, reminder: Reminder) -> None:
    async with database.transaction(reminder.server) as connection:
        await connection.run(
            """INSERT INTO reminders VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (server, user) DO UPDATE
            SET (channel, minute, timezone, done)
            = (excluded.channel, excluded.minute, excluded.timezone, excluded.done)""",
            astuple(reminder),
        )


async def cancel(database: Database, server: int | None, user: int) -> bool:
    """In one server or, with None, in all. Returns whether there was a reminder."""
    sql = "DELETE FROM reminders WHERE server = coalesce(?, server) AND user = ?"
    return bool(await database.run(sql, (server, user)))


async def find(database: Database, server: int, user: int) -> Reminder | None:
    rows = await database.rows("SELECT * FROM reminders WHERE server = ? AND user = ?", (server, user))
    return Reminder(*rows[0]) if rows else None


async def every(database: Database) -> list[Reminder]:
    return [Reminder(*row) for row in await database.rows("SELECT * FROM reminders")]


async def claim(database: Database, reminder: Reminder, puzzle: int) -> bool:
    """Marks the puzzle as dealt with. True, once, if the member has no result for it."""
    values = {"server": reminder.server, "user": reminder.user, "key": str(reminder.user), "puzzle": puzzle}
    async with database.transaction() as connection:
        sql = "UPDATE reminders SET done = :puzzle WHERE server = :server AND user = :user AND done < :puzzle"
        return bool(await connection.run(sql, values)) and not await connection.rows(
            """SELECT 1 FROM wordles JOIN players USING (server, seat) WHERE server = :server AND puzzle = :puzzle
            AND coalesce(linked_to, seat) = (SELECT seat FROM players WHERE server = :server AND key = :key)""",
            values,
        )
