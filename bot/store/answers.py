"""The cache of public answers, shared by all servers."""

from collections.abc import Mapping
from datetime import UTC, datetime

from bot.core.snowflakes import seconds_of
from bot.games.wordle.puzzles import puzzle_at
from bot.store.database import Database


async def save(database: Database, words: Mapping[int, str]) -> None:
    async with database.transaction() as connection:
        await connection.many("INSERT OR REPLACE INTO answers VALUES (?, ?)", list(words.items()))


async def known(database: Database) -> set[int]:
    return {puzzle for (puzzle,) in await database.rows("SELECT puzzle FROM answers")}


async def earliest_played(database: Database) -> int | None:
    """Across all servers: the first puzzle that anyone may have a result for."""
    [(puzzle, recap)] = await database.rows(
        """SELECT min((SELECT min(puzzle) FROM wordles WHERE server = s.server)),
        min((SELECT min(message) FROM recaps WHERE server = s.server)) FROM servers AS s"""
    )
    recapped = recap and max(0, puzzle_at(datetime.fromtimestamp(seconds_of(recap), UTC), UTC) - 2)
    return min((first for first in (puzzle, recapped) if first is not None), default=None)
