"""The seasons that admins have named."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from analytics.errors import InputError
from bot.core.periods import Period
from bot.core.players import fold
from bot.core.seasons import Season
from bot.store.database import Database
from bot.store.snapshot import Snapshot

MOST_RUNNING = 3
MOST_KEPT = 200
_EVERY = "SELECT name, first_day, last_day, game, rule, points FROM seasons WHERE server = ? ORDER BY first_day DESC"


def _seasons(rows: Iterable[Sequence[Any]]) -> list[Season]:
    return [Season(name, Period(*map(date.fromordinal, (first, last))), *rest) for name, first, last, *rest in rows]


def stored(snapshot: Snapshot) -> list[Season]:
    """Newest first."""
    return _seasons(snapshot.rows(_EVERY, (snapshot.server,)))


async def every(database: Database, server: int) -> list[Season]:
    """Newest first."""
    return _seasons(await database.rows(_EVERY, (server,)))


async def start(database: Database, server: int, season: Season) -> None:
    async with database.transaction(server) as connection:
        others = _seasons(await connection.rows(_EVERY, (server,)))
        if any(fold(other.name) == fold(season.name) for other in others):
            raise InputError("There has been a season of that name already. Give this one another.")
        if sum(other.dates.last >= season.dates.first for other in others) >= MOST_RUNNING:
            raise InputError(f"{MOST_RUNNING} seasons are running already. Let one end, or use `/season cancel`.")
        if len(others) >= MOST_KEPT:
            raise InputError(f"A server keeps {MOST_KEPT} seasons. Remove an old one with `/season cancel name`.")
        values = server, fold(season.name), season.name, *season.dates.ordinals, season.game, season.rule, season.points
        await connection.run("INSERT INTO seasons VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values)


async def cancel(database: Database, server: int, season: Season) -> None:
    await database.run("DELETE FROM seasons WHERE server = ? AND key = ?", (server, fold(season.name)))
