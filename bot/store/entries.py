"""What members do to their own results: logging, correcting and taking back."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from analytics.errors import InputError
from bot.core.claims import Claim, Source, series_key
from bot.core.players import Player
from bot.core.snowflakes import seconds_of
from bot.games.registry import GAMES
from bot.store import players, privacy, series, submissions
from bot.store.database import Connection, Database
from bot.store.digests import CLAIM_DIGEST, ENTRY_DIGEST, ordinal
from bot.store.players import OWN

Emptied = list[tuple[int, int]]
"""The channel and id of each message that now holds no result."""

Place = tuple[int, int, int, int]
"""The origin, series, day and stored repeat of a count without a number."""

_UNDOABLE = ", ".join(f"'{key}'" for key, game in GAMES.items() if game.has_series or game.completes)
_OWN_CROSSWORDS = f"server = :server AND game = 'crossword' AND player IN ({OWN})"
_IN_SERIES = "series = (SELECT series FROM series WHERE server = :server AND key = :series) AND number = :number"


@dataclass(frozen=True, slots=True)
class Entry:
    """A result that counts, and where its submissions are."""

    claim: Claim
    recaps: tuple[int, ...] = ()
    """The official recaps that stand on its day."""
    rows: tuple[tuple[int, int, int], ...] = ()
    """In a series: the origin, day and stored repeat of each submission, oldest first."""


@dataclass(frozen=True, slots=True)
class Earlier:
    """A solver's count before the one in hand, with the same series and edition."""

    unsolved: int
    place: Place


def _values(server: int, user: Player, claim: Claim) -> dict[str, Any]:
    puzzle = {
        "game": claim.game,
        "day": ordinal(claim),
        "series": series_key(claim.series),
        "number": claim.number or 0,
    }
    return {"server": server, "key": user.key, **puzzle}


def _rows_of(server: int, user: Player, entry: Entry) -> tuple[str, dict[str, Any]]:
    """The condition that picks an entry's submissions, and its values."""
    values = _values(server, user, entry.claim) | {"rows": json.dumps(entry.rows), "recaps": json.dumps(entry.recaps)}
    if GAMES[entry.claim.game].has_series:
        listed = "json_array(origin, day, repeat) IN (SELECT value || '' FROM json_each(:rows))"
        return f"{_OWN_CROSSWORDS} AND {_IN_SERIES} AND {listed}", values
    return f"server = :server AND game = :game AND day = :day AND player IN ({OWN})", values


async def retract(connection: Connection, where: str, values: Mapping[str, Any]) -> Emptied:
    """Deletes a server's submissions, so that neither their messages nor a backup brings them back."""
    mark = f"INSERT OR IGNORE INTO retractions SELECT server, {CLAIM_DIGEST} FROM submissions AS s WHERE {where}"
    await connection.run(mark, values)
    origins = await connection.rows(f"DELETE FROM submissions AS s WHERE {where} RETURNING origin", values)
    await series.prune(connection, values["server"])
    return await connection.rows(
        f"""DELETE FROM messages WHERE server = :server AND message IN (SELECT value FROM json_each(:origins))
        AND NOT EXISTS (SELECT 1 FROM {submissions.BY_MESSAGE} AND origin = message) RETURNING channel, message""",
        {"server": values["server"], "origins": json.dumps([origin for (origin,) in origins])},
    )


async def delete(database: Database, server: int, user: Player, entry: Entry) -> Emptied:
    where, values = _rows_of(server, user, entry)
    recapped = f"""recap_entries AS e
        WHERE server = :server AND message IN (SELECT value FROM json_each(:recaps)) AND player IN ({OWN})"""
    async with database.transaction() as connection:
        await connection.run(f"INSERT OR IGNORE INTO retractions SELECT server, {ENTRY_DIGEST} FROM {recapped}", values)
        await connection.run(f"DELETE FROM {recapped}", values)
        emptied = await retract(connection, where, values)
    await database.scrub()
    return emptied


async def correct(database: Database, server: int, user: Player, entry: Entry, to: Claim, interaction: int) -> None:
    """A correction is filed under the message it corrects, if there is one, so that it goes when that does."""
    where, values = _rows_of(server, user, entry)
    async with database.transaction() as connection:
        order = "origin DESC" if GAMES[to.game].has_series else "archive, source, origin"
        posted = await connection.rows(
            f"SELECT origin, day, repeat FROM submissions WHERE {where} AND source < {Source.IMPORT} ORDER BY {order}",
            values,
        )
        origin, day, repeat = posted[0] if posted else (interaction, ordinal(to), to.repeat)
        await connection.run(f"DELETE FROM submissions WHERE {where} AND source = {Source.CORRECTION}", values)
        ids = await players.ids(connection, server, [user], rename=True)
        claim = replace(to, day=date.fromordinal(day) if day else None, repeat=repeat)
        await submissions.add(connection, server, [(ids[user.key], Source.CORRECTION, origin, claim)])


async def log(database: Database, server: int, interaction: int, user: Player, claim: Claim) -> None:
    async with database.transaction(server) as connection:
        if not (await privacy.opt_outs(connection, server)).allow(user, seconds_of(interaction)):
            raise InputError("You have asked not to be tracked here. /privacy lets you resume.")
        ids = await players.ids(connection, server, [user], rename=True)
        await submissions.add(connection, server, [(ids[user.key], Source.PASTE, interaction, claim)])


async def earlier(database: Database, server: int, origin: int, user: Player, claim: Claim) -> Earlier | None:
    """What a count replaces or, if it names no edition, may have been meant to."""
    rows = await database.rows(
        f"""SELECT score, origin, series, day, repeat FROM submissions WHERE {_OWN_CROSSWORDS} AND {_IN_SERIES}
        AND origin < :origin AND (number OR day = :day AND iif(:further, source < {Source.IMPORT}, repeat = 0))
        ORDER BY origin DESC, source, repeat LIMIT 1""",
        _values(server, user, claim) | {"origin": origin, "further": claim.repeat is None and not claim.number},
    )
    return Earlier(rows[0][0], rows[0][1:]) if rows else None


async def undo(
    database: Database, server: int, user: Player, place: Place | None = None
) -> tuple[list[Claim], Emptied]:
    """Takes back one count or, by default, the crosswords of the latest message or command, timed ones included."""
    own = f"server = :server AND game IN ({_UNDOABLE}) AND player IN ({OWN})"
    where = f"{own} AND origin = (SELECT max(origin) FROM submissions WHERE {own} AND source = {Source.PASTE})"
    values: dict[str, object] = {"server": server, "key": user.key}
    if place:
        where = f"{_OWN_CROSSWORDS} AND (origin, series, day, repeat, number) = (:origin, :series, :day, :repeat, 0)"
        values.update(zip(("origin", "series", "day", "repeat"), place, strict=True))
    async with database.transaction() as connection:
        rows = await connection.rows(
            f"""SELECT game, day, number, score, iif(game = 'crossword',
                (SELECT name FROM series WHERE (server, series) = (s.server, s.series)), ''), min(source)
            FROM submissions AS s WHERE {where} GROUP BY game, series, number, day, repeat""",
            values,
        )
        emptied = await retract(connection, where, values)
    await database.scrub()
    claims = [
        Claim(game, date.fromordinal(day), number or None, score, series=name)
        for game, day, number, score, name, _ in rows
    ]
    return claims, emptied
