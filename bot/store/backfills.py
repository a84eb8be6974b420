"""How far each unfinished backfill has come."""

from dataclasses import astuple, dataclass

from bot.reading.messages import GENERATION
from bot.store.database import Database


@dataclass(slots=True)
class Backfill:
    server: int
    channel: int
    report_channel: int
    report_message: int | None = None
    reading: int = 0
    cursor: int = 0
    messages: int = 0
    found: int = 0
    reader: int = GENERATION


async def save(database: Database, backfill: Backfill) -> None:
    async with database.transaction(backfill.server) as connection:
        await connection.run("INSERT OR REPLACE INTO backfills VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", astuple(backfill))


async def finish(database: Database, backfill: Backfill) -> None:
    await database.run("DELETE FROM backfills WHERE server = ? AND channel = ?", (backfill.server, backfill.channel))


async def unfinished(database: Database, server: int) -> list[Backfill]:
    """One that an older reader began starts again, since this one finds more."""
    jobs = [Backfill(*row) for row in await database.rows("SELECT * FROM backfills WHERE server = ?", (server,))]
    return [
        job if job.reader == GENERATION else Backfill(server, job.channel, job.report_channel, job.report_message)
        for job in jobs
    ]
