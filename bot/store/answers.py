"""The cache of what is public about each Wordle, shared by all servers: its answer, and how the world did."""

from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import TYPE_CHECKING

from bot.core.snowflakes import seconds_of
from bot.games.registry import WORDLE
from bot.store.database import Database

if TYPE_CHECKING:
    from bot.store.snapshot import Snapshot


async def save(database: Database, words: Mapping[int, str]) -> None:
    async with database.transaction() as connection:
        await connection.many("INSERT OR REPLACE INTO answers VALUES (?, ?)", list(words.items()))


async def known(database: Database) -> dict[int, str]:
    return dict(await database.rows("SELECT puzzle, word FROM answers"))


async def save_world(database: Database, puzzle: int, shares: Sequence[float] | None) -> None:
    """None says that the day has no figures for all players."""
    row = (puzzle, *shares) if shares else (puzzle, *[None] * 7)
    await database.run("INSERT OR REPLACE INTO world VALUES (?,?,?,?,?,?,?,?)", row)


async def world_asked(database: Database) -> set[int]:
    return {puzzle for (puzzle,) in await database.rows("SELECT puzzle FROM world")}


def world(snapshot: "Snapshot", first: int, last: int) -> list[tuple[float, ...]]:
    """In order, each puzzle that has figures, followed by its shares of 1 to 6 and X."""
    return snapshot.rows(
        "SELECT * FROM world WHERE puzzle BETWEEN ? AND ? AND failed NOT NULL ORDER BY puzzle", (first, last)
    )


async def earliest_played(database: Database) -> date | None:
    """Across all servers: the first day for which anyone may have a Wordle result."""
    [(day, recap)] = await database.rows(
        """SELECT min((SELECT min(day) FROM submissions WHERE server = s.server AND game = ?)),
        min((SELECT min(message) FROM recaps WHERE server = s.server)) FROM servers AS s""",
        [WORDLE.key],
    )
    days = [date.fromordinal(day)] if day else []
    if recap:
        days.append(datetime.fromtimestamp(seconds_of(recap), UTC).date() - timedelta(days=2))
    return min(days, default=None)
