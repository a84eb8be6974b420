"""Writing claims: the rows that messages, commands and imports all become."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from bot.core.claims import Claim, Source
from bot.core.players import Player
from bot.games.registry import GAMES
from bot.store import series
from bot.store.database import Connection, Database
from bot.store.digests import ordinal
from bot.store.players import OWN

Submission = tuple[int, Source, int, Claim]
"""The player's id, the source, the id of the message, interaction or import, and the claim."""

BY_MESSAGE = f"submissions AS s INDEXED BY submissions_by_message WHERE server = :server AND source < {Source.IMPORT}"
"""The rows whose origin is a Discord id, to be narrowed by it."""


async def add(connection: Connection, server: int, rows: Sequence[Submission]) -> int:
    """Of two claims with one origin, player and puzzle the later stands. Returns how many rows were written."""
    papers = await series.ids(connection, server, (claim.series for *_, claim in rows if GAMES[claim.game].has_series))
    further: Counter[int] = Counter()

    def values() -> Iterator[tuple[object, ...]]:
        for player, source, origin, c in rows:
            if c.repeat is None:
                further[origin] -= 1
            yield (
                *(server, c.game, ordinal(c), player, int(source), origin),
                papers[c.series] if GAMES[c.game].has_series else 0,
                *(c.number or 0, further[origin] if c.repeat is None else c.repeat, c.score, c.archive, c.hard),
                *(c.completion, c.clues, c.seconds, c.grid, c.guesses),
            )

    return await connection.many(
        """INSERT OR REPLACE INTO submissions (server, game, day, player, source, origin, series, number, repeat, score,
        archive, hard, completion, clues, seconds, grid, guesses) VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)""",
        values() if rows else (),
    )


async def played(
    database: Connection | Database, server: int, user: Player, days: Mapping[str, tuple[date, date]]
) -> dict[str, date]:
    """For each game with a first and last day: the latest of them for which the user has a submission, if any."""
    spans = {game: [day.toordinal() for day in span] for game, span in days.items()}
    rows = await database.rows(
        f"""SELECT span.key, (SELECT max(day) FROM submissions WHERE server = :server AND game = span.key
            AND day BETWEEN json_extract(span.value, '$[0]') AND json_extract(span.value, '$[1]') AND player IN ({OWN}))
        FROM json_each(:spans) AS span""",
        {"server": server, "key": user.key, "spans": json.dumps(spans)},
    )
    return {game: date.fromordinal(day) for game, day in rows if day}


async def games(database: Database, server: int) -> list[str]:
    """The keys of the games that have a submission, in the registry's order."""
    rows = await database.rows(
        """SELECT value FROM json_each(:keys)
        WHERE EXISTS (SELECT 1 FROM submissions WHERE server = :server AND game = value)
        OR value = 'wordle' AND EXISTS (SELECT 1 FROM recap_entries WHERE server = :server)""",
        {"server": server, "keys": json.dumps(list(GAMES))},
    )
    return [key for (key,) in rows]
