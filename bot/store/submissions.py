"""Writing claims: the rows that messages, commands and imports all become."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from analytics.errors import InputError
from bot.core.claims import CrosswordClaim, WordleClaim, series_key
from bot.core.players import Player
from bot.core.snowflakes import seconds_of
from bot.games.wordle import grids
from bot.store import players, privacy
from bot.store.database import Connection, Database
from bot.store.ledger import Source


@dataclass(frozen=True, slots=True)
class Undone:
    claims: list[CrosswordClaim]
    emptied: tuple[int, int] | None
    """The channel and id of a message that now holds no result."""


async def add_wordles(connection: Connection, server: int, rows: Sequence[tuple[int, int, Source, WordleClaim]]) -> int:
    """Rows are message, seat, source and claim. Returns how many were new or different."""
    return await connection.many(
        """INSERT INTO wordles (server, puzzle, message, seat, source, score, hard, archive, grid)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (server, puzzle, message, seat) DO UPDATE
        SET (score, hard, archive, grid) = (excluded.score, excluded.hard, excluded.archive, excluded.grid)
        WHERE (score, hard, archive, grid) IS NOT (excluded.score, excluded.hard, excluded.archive, excluded.grid)""",
        (
            (
                server,
                c.puzzle,
                message,
                seat,
                int(source),
                c.score,
                c.hard,
                c.archive,
                grids.pack(c.grid) if c.grid else 0,
            )
            for message, seat, source, c in rows
        ),
    )


async def add_crosswords(connection: Connection, server: int, rows: Sequence[tuple[int, int, CrosswordClaim]]) -> int:
    """Rows are message, seat and claim. Returns how many were new or different."""
    if not rows:
        return 0
    keys = {name: series_key(name) for name in dict.fromkeys(claim.series for _, _, claim in rows)}
    await connection.many(
        """INSERT INTO series VALUES (:server,
        (SELECT coalesce(max(series) + 1, 0) FROM series WHERE server = :server), :key, :name)
        ON CONFLICT (server, key) DO NOTHING""",
        [{"server": server, "key": key, "name": name} for name, key in keys.items()],
    )
    series = dict(await connection.rows("SELECT key, series FROM series WHERE server = ?", (server,)))
    return await connection.many(
        """INSERT INTO crosswords (server, message, seat, series, number, day, repeat, unsolved, clues, completion)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (server, message, seat, series, number, day, repeat) DO UPDATE
        SET (unsolved, clues, completion) = (excluded.unsolved, excluded.clues, excluded.completion)
        WHERE (unsolved, clues, completion) != (excluded.unsolved, excluded.clues, excluded.completion)""",
        (
            (
                *(server, message, seat, series[keys[c.series]], c.number or 0, c.day.toordinal() if c.day else 0),
                *(c.repeat, c.unsolved, c.clues or 0, c.completion),
            )
            for message, seat, c in rows
        ),
    )


async def known_series(database: Database, server: int) -> Mapping[str, str]:
    """The shown name, by key, of each named series that has a result."""
    return dict(
        await database.rows(
            """SELECT key, name FROM series WHERE server = :server AND key != ''
            AND series IN (SELECT series FROM crosswords WHERE server = :server)""",
            {"server": server},
        )
    )


async def log_crossword(database: Database, server: int, interaction: int, user: Player, claim: CrosswordClaim) -> None:
    async with database.transaction(server) as connection:
        if not (await privacy.opt_outs(connection, server)).allow(user, seconds_of(interaction)):
            raise InputError("You have asked not to be tracked here. /privacy lets you resume.")
        seat = (await players.seats(connection, server, [user], rename=True))[user.key]
        if not claim.series and not claim.number:
            # Nothing says that two unnamed counts are of one crossword, so both are kept.
            earlier = await _same_crossword(connection, server, interaction, user, claim)
            claim = replace(claim, repeat=max((repeat + 1 for repeat, _ in earlier), default=0))
        await add_crosswords(connection, server, [(interaction, seat, claim)])


async def replaced(database: Database, server: int, message: int, user: Player, claim: CrosswordClaim) -> int | None:
    """The earlier count, if any, that a message's claim takes the place of."""
    earlier = await _same_crossword(database, server, message, user, claim)
    return next((unsolved for repeat, unsolved in earlier if repeat == claim.repeat), None)


async def _same_crossword(
    connection: Connection | Database, server: int, before: int, user: Player, claim: CrosswordClaim
) -> list[tuple[int, int]]:
    """The repeat and count of the user's earlier claims with this series and edition, latest first."""
    return await connection.rows(
        """SELECT repeat, unsolved FROM crosswords WHERE server = :server AND message < :before
        AND seat = (SELECT seat FROM players WHERE server = :server AND key = :key)
        AND series = (SELECT series FROM series WHERE server = :server AND key = :series)
        AND number = :number AND (number OR day = :day) ORDER BY message DESC""",
        {"server": server, "before": before, "key": user.key, "series": series_key(claim.series)}
        | {"number": claim.number or 0, "day": claim.day.toordinal() if claim.day else 0},
    )


async def undo_crossword(database: Database, server: int, user: Player) -> Undone:
    """Deletes what the user's latest crossword message or command recorded."""
    latest = """crosswords.server = :server AND message = (
        SELECT max(message) FROM crosswords WHERE server = :server AND message > 0
        AND seat = (SELECT seat FROM players WHERE server = :server AND key = :key))"""
    values = {"server": server, "key": user.key}
    async with database.transaction() as connection:
        rows = await connection.rows(
            f"SELECT name, number, day, unsolved FROM crosswords JOIN series USING (server, series) WHERE {latest}",
            values,
        )
        emptied = await connection.rows(
            f"""SELECT DISTINCT channel, message FROM crosswords JOIN messages USING (server, message) WHERE {latest}
            AND message NOT IN (SELECT message FROM wordles WHERE server = :server AND message > 0)""",
            values,
        )
        await connection.run(f"DELETE FROM crosswords WHERE {latest}", values)
    claims = [CrosswordClaim(name, number or None, date.fromordinal(day), left) for name, number, day, left in rows]
    return Undone(claims, next(iter(emptied), None))


async def strike(database: Database, server: int, user: Player, puzzle: int) -> None:
    """No submission for this player and puzzle counts, now or later."""
    async with database.transaction(server) as connection:
        seats = await players.seats(connection, server, [user], rename=True)
        await connection.run("INSERT OR IGNORE INTO strikes VALUES (?, ?, ?)", (server, seats[user.key], puzzle))


async def unstrike(database: Database, server: int, user: Player, puzzle: int) -> bool:
    sql = """DELETE FROM strikes WHERE server = :server AND puzzle = :puzzle
        AND seat = (SELECT seat FROM players WHERE server = :server AND key = :key)"""
    return bool(await database.run(sql, {"server": server, "key": user.key, "puzzle": puzzle}))
