"""Reading a server's submissions."""

from bot.replies.questions import Needs
from bot.store.database import Database
from bot.store.ledger import Ledger

# One statement is one snapshot. Each group_concat follows its table's primary key, the only index that covers it.
_LEDGER = """SELECT
    (SELECT timezone FROM servers WHERE server = :server),
    (SELECT json_group_array(json_array(seat, key, name, username, linked_to)) FROM players WHERE server = :server),
    (SELECT json_group_object(CAST(puzzle AS TEXT), word) FROM (
        SELECT puzzle, word FROM sheet_words WHERE server = :server UNION ALL SELECT puzzle, word FROM answers)),
    (SELECT coalesce(group_concat(code, ''), '') FROM wordles WHERE server = :games),
    (SELECT coalesce(group_concat(grid), '') FROM wordles WHERE server = :games AND puzzle >= :grids_from),
    (SELECT json_group_array(json_array(message, channel, coalesce(streak, -1), (
        SELECT coalesce(group_concat(code, ''), '') FROM recap_scores
        WHERE server = :games AND message = recaps.message)))
        FROM recaps WHERE server = :games),
    (SELECT json_group_array(json_array(seat, puzzle)) FROM strikes WHERE server = :games),
    (SELECT json_group_array(json_array(series, name)) FROM (
        SELECT series, name FROM series WHERE server = :crosswords ORDER BY key)),
    (SELECT coalesce(group_concat(code, ''), '') FROM crosswords WHERE server = :crosswords)"""


async def load(database: Database, server: int | None, needs: Needs) -> Ledger:
    """Without a server, as in a direct message, the ledger holds the public answers alone."""
    values = {
        "server": server,
        "games": server if needs.games else None,
        "crosswords": server if needs.crosswords else None,
        "grids_from": needs.grids_from,
    }
    [row] = await database.rows(_LEDGER, values)
    return Ledger(*row)
