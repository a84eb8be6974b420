"""A sheet's results into a server, and out of it again."""

from analytics.errors import InputError
from bot.core.claims import Sheet, series_key
from bot.store import players, privacy
from bot.store.database import Database
from bot.store.ledger import Imported, Source
from bot.store.submissions import add_crosswords, add_wordles

MAX_SUBMISSIONS = 3_000_000
"""The most Wordle and crossword rows that imports may bring one server to."""

_IMPORTED = "server = ?1 AND message = 0 AND seat = (SELECT seat FROM players WHERE server = ?1 AND key = ?2)"


async def import_sheet(database: Database, server: int, sheet: Sheet, now: float) -> Imported:
    async with database.transaction(server) as connection:
        opt_outs = await privacy.opt_outs(connection, server)
        listed = {player.key: player for rows in (sheet.wordles, sheet.crosswords) for player, _ in rows}
        allowed = [player for player in listed.values() if opt_outs.allow(player, now)]
        seats = await players.seats(connection, server, allowed, rename=False)
        wordles = [(0, seats[who.key], Source.IMPORT, claim) for who, claim in sheet.wordles if who.key in seats]
        wordles.sort(key=lambda row: row[3].puzzle)
        crosswords = [(0, seats[who.key], claim) for who, claim in sheet.crosswords if who.key in seats]
        changed = await add_wordles(connection, server, wordles) + await add_crosswords(connection, server, crosswords)
        await connection.many(
            "INSERT OR REPLACE INTO sheet_words VALUES (?, ?, ?)", [(server, *entry) for entry in sheet.words.items()]
        )
        [(total,)] = await connection.rows(
            """SELECT (SELECT count(*) FROM wordles WHERE server = :server)
            + (SELECT count(*) FROM crosswords WHERE server = :server)""",
            {"server": server},
        )
        if total > MAX_SUBMISSIONS:
            raise InputError(f"This would take the server past {MAX_SUBMISSIONS:,} results, so nothing was imported.")
    skipped = len(sheet.wordles) + len(sheet.crosswords) - len(wordles) - len(crosswords)
    return Imported(len(wordles), len(crosswords), changed, skipped, tuple(allowed))


async def undo_import(database: Database, server: int, sheet: Sheet) -> int:
    """Deletes what importing the sheet added, and returns how many results that was. Pastes are left alone."""
    games = [(server, who.key, game.puzzle, game.score) for who, game in sheet.wordles]
    solves = [
        (server, who.key, series_key(c.series), c.number or 0, c.day.toordinal() if c.day else 0, c.repeat, c.unsolved)
        for who, c in sheet.crosswords
    ]
    async with database.transaction() as connection:
        words = [(server, *entry) for entry in sheet.words.items()]
        await connection.many("DELETE FROM sheet_words WHERE (server, puzzle, word) = (?, ?, ?)", words)
        removed = await connection.many(f"DELETE FROM wordles WHERE {_IMPORTED} AND puzzle = ?3 AND score = ?4", games)
        return removed + await connection.many(
            f"""DELETE FROM crosswords WHERE {_IMPORTED}
            AND series = (SELECT series FROM series WHERE server = ?1 AND key = ?3)
            AND number = ?4 AND day = ?5 AND repeat = ?6 AND unsolved = ?7""",
            solves,
        )
