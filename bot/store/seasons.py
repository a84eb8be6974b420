"""The seasons that admins have named."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import TYPE_CHECKING, Any

from bot.core.periods import Period
from bot.core.seasons import Season
from bot.store.database import Database

if TYPE_CHECKING:
    from bot.store.snapshot import Snapshot

_EVERY = "SELECT name, first_day, last_day, game, rule, points FROM seasons WHERE server = ? ORDER BY first_day DESC"


def _seasons(rows: Iterable[Sequence[Any]]) -> list[Season]:
    return [Season(name, Period(*map(date.fromordinal, (first, last))), *rest) for name, first, last, *rest in rows]


def stored(snapshot: "Snapshot") -> list[Season]:
    """Newest first."""
    return _seasons(snapshot.rows(_EVERY, (snapshot.server,)))


async def every(database: Database, server: int) -> list[Season]:
    """Newest first."""
    return _seasons(await database.rows(_EVERY, (server,)))
