"""Members' daily reminders."""

from dataclasses import astuple, dataclass

from bot.core.snowflakes import first_at
from bot.store.database import Database
from bot.store.players import OWN


@dataclass(frozen=True, slots=True)
class Reminder:
    server: int
    user: int
    channel: int
    minute: int
    timezone: str | None
    done: int
    """The last day that needs no reminder, as an ordinal."""
    sent: int = 0
    """The last day whose reminder was dealt with."""


async def save(database: Database, reminder: Reminder) -> None:
    """Moving a reminder's time does not bring back a day that has had it."""
    async with database.transaction(reminder.server) as connection:
        await connection.run(
            """INSERT INTO reminders VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (server, user) DO UPDATE
            SET (channel, minute, timezone, done) = (excluded.channel, excluded.minute, excluded.timezone,
                max(excluded.done, iif(sent <= excluded.done + 2, sent, 0)))""",
            astuple(reminder),
        )


async def cancel(database: Database, server: int | None, user: int) -> bool:
    """In one server or, with None, in all. Returns whether there was a reminder."""
    sql = "DELETE FROM reminders WHERE server = coalesce(?, server) AND user = ?"
    return bool(await database.run(sql, (server, user)))


async def find(database: Database, server: int, user: int) -> Reminder | None:
    rows = await database.rows("SELECT * FROM reminders WHERE server = ? AND user = ?", (server, user))
    return Reminder(*rows[0]) if rows else None


async def of_server(database: Database, server: int) -> list[Reminder]:
    return [Reminder(*row) for row in await database.rows("SELECT * FROM reminders WHERE server = ?", (server,))]


async def claim(database: Database, reminder: Reminder, day: int) -> bool:
    """Marks the day as dealt with. False if the reminder has changed since it was read."""
    sql = "UPDATE reminders SET done = ?, sent = ? WHERE server = ? AND user = ? AND done = ? AND minute = ?"
    return bool(await database.run(sql, (day, day, reminder.server, reminder.user, reminder.done, reminder.minute)))


async def in_app_recaps(database: Database, reminder: Reminder, since: float) -> bool:
    """Whether the official app has reported a game of the member's since then."""
    sql = f"SELECT 1 FROM recap_entries WHERE server = :server AND message >= :first AND player IN ({OWN}) LIMIT 1"
    values = {"server": reminder.server, "key": str(reminder.user), "first": first_at(since)}
    return bool(await database.rows(sql, values))
