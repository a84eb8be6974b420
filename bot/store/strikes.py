"""Results that an admin has removed. No submission for that player and puzzle counts, now or later."""

import json
from collections.abc import Sequence

from bot.core.claims import Claim, series_key
from bot.core.players import Player
from bot.games.registry import GAMES
from bot.store import players
from bot.store.database import Connection, Database
from bot.store.digests import ordinal

Key = tuple[str, str, int, str, int]
"""The player's key, the game, the day, the series' key and the number in that series."""


def key_of(player: Player, claim: Claim) -> Key:
    number = claim.number or 0 if GAMES[claim.game].has_series else 0
    return player.key, claim.game, 0 if number else ordinal(claim), series_key(claim.series), number


async def listed(connection: Connection, server: int) -> set[Key]:
    sql = "SELECT key, game, day, series, number FROM strikes JOIN players USING (server, player) WHERE server = ?"
    return set(await connection.rows(sql, (server,)))


def _values(server: int, user: Player, claim: Claim, recaps: Sequence[int]) -> dict[str, object]:
    named = zip(("key", "game", "day", "series", "number"), key_of(user, claim), strict=True)
    return {"server": server, "recaps": json.dumps(list(recaps)), **dict(named)}


async def strike(database: Database, server: int, user: Player, claim: Claim, recaps: Sequence[int]) -> None:
    """`recaps` stand on the claim's day. If one of them alone gave the result, the strike moves when that does."""
    async with database.transaction(server) as connection:
        ids = await players.ids(connection, server, [user], rename=True)
        await connection.run(
            f"""INSERT OR REPLACE INTO strikes (server, player, game, day, series, number, recap)
            VALUES (:server, :player, :game, :day, :series, :number, (
                SELECT message FROM recap_entries WHERE server = :server AND player IN ({players.OWN})
                AND message IN (SELECT value FROM json_each(:recaps)) AND NOT EXISTS (SELECT 1 FROM submissions
                    WHERE server = :server AND game = :game AND day = :day AND player IN ({players.OWN}))))""",
            _values(server, user, claim, recaps) | {"player": ids[user.key]},
        )


async def unstrike(database: Database, server: int, user: Player, claim: Claim, recaps: Sequence[int]) -> bool:
    sql = f"""DELETE FROM strikes WHERE server = :server AND game = :game AND player IN ({players.OWN})
        AND ((day, series, number) = (:day, :series, :number) OR recap IN (SELECT value FROM json_each(:recaps)))"""
    return bool(await database.run(sql, _values(server, user, claim, recaps)))
