"""A file's results into a server, and out of it again.

Each import keeps its own rows and words, and the later one counts, so undoing one brings back what it had covered.
Rows are written and deleted in short transactions, which hold no other server up, while their import is marked
unfinished, which hides them from readers. One that has been undone keeps its row in `imports`, and nothing else.
"""

import asyncio
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice

from analytics.errors import InputError
from bot.core.claims import Claim, Source, series_key
from bot.core.players import Player
from bot.store import players, privacy, series, submissions
from bot.store.database import Connection, Database
from bot.store.digests import ordinal
from bot.store.snapshot import finished

MAX_SUBMISSIONS = 3_000_000
"""The most rows that imports may bring one server to."""
ABANDONED_SECONDS = 3600

_ROWS_AT_ONCE = 1500
_PAUSE = 0.03
"""Seconds between transactions. A waiting writer tries the lock every 25 ms or sooner."""
_UNDONE = "undone "
_IMPORTED = f"server = :server AND source = {Source.IMPORT}"
_SAME_FILE = "server = :server AND digest = :digest"
_KEY = "game, day, player, series, number, repeat"
_VALUES = "score, archive, hard, completion, clues, seconds, grid, guesses"


@dataclass(frozen=True)
class Batch:
    results: Iterable[tuple[Player, Claim]]
    size: int
    words: Mapping[int, str]
    digest: str
    bounded: bool = True


@dataclass
class Added:
    origin: int
    games: Counter[str] = field(default_factory=Counter)
    players: Counter[Player] = field(default_factory=Counter)
    changed: int = 0


def _parts(batch: Batch) -> Iterator[list[tuple[Player, Claim]]]:
    results = iter(batch.results)
    return iter(lambda: list(islice(results, _ROWS_AT_ONCE)), [])


async def add(database: Database, server: int, batch: Batch, now: float, shared: bool = True) -> Added:
    """All or nothing. `shared` says that others may be waiting to write."""
    values: dict[str, object] = {"server": server, "digest": batch.digest, "now": now}
    await _clear(database, server, f"digest = :digest OR begun < :now - {ABANDONED_SECONDS}", values)
    [(held,)] = await database.rows(
        """SELECT count(*) FROM submissions WHERE server = :server
        AND origin NOT IN (SELECT origin FROM imports WHERE server = :server AND (digest = :digest OR NOT finished))""",
        values,
    )
    if batch.bounded and held + batch.size > MAX_SUBMISSIONS:
        raise InputError(f"This would take the server past {MAX_SUBMISSIONS:,} results, so nothing was imported.")
    async with database.transaction(server) as connection:
        [(origin,)] = await connection.rows(
            "SELECT coalesce(max(origin), 0) + 1 FROM imports WHERE server = :server", values
        )
        values["origin"] = origin
        await connection.run("INSERT INTO imports VALUES (:server, :origin, :digest, :now, 0)", values)
    added = Added(origin)
    try:
        for number, part in enumerate(_parts(batch)):
            await asyncio.sleep(_PAUSE if shared and number else 0)
            async with database.transaction() as connection:
                await _check_open(connection, values)
                await _write(connection, server, part, now, added)
        first = origin == 1 and not held
        added.changed, beyond_format_1 = (added.games.total(), False) if first else await _compare(database, values)
        async with database.transaction() as connection:
            await _check_open(connection, values)
            rows = [(server, origin, *entry) for entry in batch.words.items()]
            await connection.many("INSERT INTO import_words VALUES (?, ?, ?, ?)", rows)
            known = dict(await connection.rows("SELECT puzzle, word FROM sheet_words WHERE server = :server", values))
            # A file takes the place of its own earlier import. Format 1 kept no record of files to take the place of.
            if added.changed or beyond_format_1 or not batch.words.items() <= known.items():
                sql = f"UPDATE imports SET finished = (origin = :origin), begun = :now WHERE {_SAME_FILE}"
                await connection.run(sql, values)
                await _settle_words(connection, server)
    finally:
        await _clear(database, server, "digest = :digest AND origin <= :origin", values)
    return added


async def _check_open(connection: Connection, values: Mapping[str, object]) -> None:
    sql = "SELECT 1 FROM imports WHERE (server, origin, digest) = (:server, :origin, :digest)"
    if not await connection.rows(sql, values):
        raise InputError("This import was overtaken by another, so it added nothing.")


async def _write(
    connection: Connection, server: int, part: list[tuple[Player, Claim]], now: float, added: Added
) -> None:
    """Players are looked up afresh each time, since one may have had their data deleted meanwhile."""
    opt_outs = await privacy.opt_outs(connection, server)
    listed = {player.key: player for player, _ in part}
    allowed = [player for player in listed.values() if opt_outs.allow(player, now)]
    ids = await players.ids(connection, server, allowed, rename=False)
    kept = [row for row in part if row[0].key in ids]
    await submissions.add(
        connection, server, [(ids[who.key], Source.IMPORT, added.origin, claim) for who, claim in kept]
    )
    added.games.update(claim.game for _, claim in kept)
    added.players.update({listed[key]: rows for key, rows in Counter(who.key for who, _ in kept).items()})


async def _compare(database: Database, values: Mapping[str, object]) -> tuple[int, bool]:
    """How many rows differ from the earlier imports', and whether any of those that do not came after format 1."""
    [(changed, latest)] = await database.rows(
        f"""SELECT count(*) - count(same), max(same) FROM (SELECT (
            SELECT iif(({_VALUES}) IS ({", ".join(f"new.{name}" for name in _VALUES.split(", "))}), origin, NULL)
            FROM submissions WHERE {_IMPORTED} AND origin < :origin AND {finished()}
            AND ({_KEY}) = ({", ".join(f"new.{name}" for name in _KEY.split(", "))}) ORDER BY origin DESC LIMIT 1
        ) AS same FROM submissions AS new WHERE {_IMPORTED} AND origin = :origin LIMIT -1)""",
        values,
    )
    return changed, bool(latest)


async def _settle_words(connection: Connection, server: int) -> None:
    await connection.run("DELETE FROM sheet_words WHERE server = ?", (server,))
    await connection.run(
        f"""INSERT OR REPLACE INTO sheet_words
        SELECT server, puzzle, word FROM import_words WHERE server = :server AND {finished()} ORDER BY origin""",
        {"server": server},
    )


async def undo(database: Database, server: int, batch: Batch, now: float) -> int:
    """Deletes the import of the same file, and returns how many results it had. Pastes are left alone."""
    values = {"server": server, "digest": batch.digest, "now": now}
    async with database.transaction() as connection:
        if imported := await connection.run(
            f"UPDATE imports SET finished = 0, begun = :now WHERE {_SAME_FILE}", values
        ):
            await _settle_words(connection, server)
    if imported:
        return await _clear(database, server, "digest = :digest", values, undone=True)
    if await database.rows(f"SELECT 1 FROM imports WHERE {_SAME_FILE}", values | {"digest": _UNDONE + batch.digest}):
        return 0
    return await _undo_format_1(database, server, batch)


async def _undo_format_1(database: Database, server: int, batch: Batch) -> int:
    """Format 1 kept all files' rows together, so they are found by what they say."""
    if not await database.rows(
        f"SELECT 1 FROM submissions WHERE {_IMPORTED} AND origin = 0 LIMIT 1", {"server": server}
    ):
        return 0
    rows = (
        (server, c.game, ordinal(c), who.key, series_key(c.series), c.number or 0, c.repeat, c.score)
        for who, c in batch.results
    )
    async with database.transaction() as connection:
        removed = await connection.many(
            f"""DELETE FROM submissions WHERE (server, game, day, source, origin) = (?1, ?2, ?3, {Source.IMPORT}, 0)
            AND player = (SELECT player FROM players WHERE server = ?1 AND key = ?4)
            AND series = iif(?2 = 'crossword', (SELECT series FROM series WHERE server = ?1 AND key = ?5), 0)
            AND number = ?6 AND repeat = ?7 AND score IS ?8""",
            rows,
        )
        words = [(server, *entry) for entry in batch.words.items()]
        await connection.many("DELETE FROM import_words WHERE (server, origin, puzzle, word) = (?, 0, ?, ?)", words)
        await _settle_words(connection, server)
        await series.prune(connection, server)
    return removed


async def clear_abandoned(database: Database, now: float) -> None:
    """Across all servers: deletes what a crash left half written or half undone."""
    values = {"before": now - ABANDONED_SECONDS}
    for (server,) in await database.rows(
        "SELECT DISTINCT server FROM imports WHERE NOT finished AND begun < :before", values
    ):
        await _clear(database, server, "begun < :before", values)


async def _clear(database: Database, server: int, which: str, given: Mapping[str, object], undone: bool = False) -> int:
    """Deletes the rows of those unfinished imports, and returns how many there were."""
    removed, this = 0, "server = :server AND origin = :origin"
    unfinished = f"SELECT origin, digest FROM imports WHERE server = :server AND NOT finished AND ({which})"
    for origin, digest in await database.rows(unfinished, {**given, "server": server}):
        values = {
            "server": server,
            "origin": origin,
            "game": "",
            "day": 0,
            "digest": _UNDONE + digest if undone else "",
        }
        # With its digest gone, a process that is still writing it stops.
        await database.run(f"UPDATE imports SET digest = :digest WHERE {this}", values)
        touched: set[int] = set()
        while keys := await database.rows(
            f"""SELECT {_KEY} FROM submissions WHERE {_IMPORTED} AND origin = :origin AND (game, day) >= (:game, :day)
            ORDER BY game, day LIMIT {_ROWS_AT_ONCE}""",
            values,
        ):
            async with database.transaction() as connection:
                removed += await connection.many(
                    f"DELETE FROM submissions WHERE (server, source, origin, {_KEY}) = (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    [(server, Source.IMPORT, origin, *key) for key in keys],
                )
            values["game"], values["day"] = keys[-1][:2]
            touched.update(key[2] for key in keys)
            await asyncio.sleep(_PAUSE if len(keys) == _ROWS_AT_ONCE else 0)
        async with database.transaction() as connection:
            await connection.run(f"DELETE FROM import_words WHERE {this}", values)
            await connection.run(f"UPDATE imports SET finished = 1 WHERE {this}", values)
            await series.prune(connection, server)
        await _forget_names(database, server, touched)
    return removed


async def _forget_names(database: Database, server: int, ids: set[int]) -> None:
    """Deletes the bare names among these players that nothing refers to any more."""
    unused = """server = :server AND key LIKE '@%' AND linked_to IS NULL
        AND player NOT IN (SELECT player FROM recap_entries WHERE server = :server)
        AND player NOT IN (SELECT player FROM strikes WHERE server = :server)"""
    rows = await database.rows(
        f"""SELECT player, (SELECT count(*) FROM submissions WHERE server = :server) FROM players
        WHERE {unused} AND player NOT IN (SELECT player FROM submissions WHERE server = :server)""",
        {"server": server},
    )
    names = [(player, held) for player, held in rows if player in ids]
    # Deleting a player goes through all the server's submissions, so the names go a few at a time.
    step = max(1, _ROWS_AT_ONCE * 100 // (names[0][1] + 1000)) if names else 1
    for start in range(0, len(names), step):
        async with database.transaction() as connection:
            await connection.many(
                f"""DELETE FROM players WHERE player = :player AND {unused}
                AND NOT EXISTS (SELECT 1 FROM submissions WHERE server = :server AND player = :player)""",
                [{"server": server, "player": player} for player, _ in names[start : start + step]],
            )
        await asyncio.sleep(_PAUSE if start + step < len(names) else 0)
