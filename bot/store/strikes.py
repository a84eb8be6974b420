"""Results that an admin has removed. No submission for that player and puzzle counts, now or later."""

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


async def strike(database: Database, server: int, user: Player, claim: Claim, recap: int | None) -> None:
    """`recap` is the official recap that alone gave the result. If that moves to another day, the strike follows."""
    async with database.transaction(server) as connection:
        ids = await players.ids(connection, server, [user], rename=True)
        await connection.run(
            "INSERT OR REPLACE INTO strikes (server, player, game, day, series, number, recap) VALUES (?,?,?,?,?,?,?)",
            (server, ids[user.key], *key_of(user, claim)[1:], recap),
        )


async def unstrike(database: Database, server: int, user: Player, claim: Claim, recaps: list[int]) -> bool:
    """`recaps` are the official recaps that now stand on the claim's day."""
    values = dict(zip(("key", "game", "day", "series", "number"), key_of(user, claim), strict=True))
    sql = f"""DELETE FROM strikes WHERE server = :server AND game = :game AND player IN ({players.OWN})
        AND ((day, series, number) = (:day, :series, :number) OR recap IN ({", ".join(map(str, recaps))}))"""
    return bool(await database.run(sql, {"server": server, **values}))
