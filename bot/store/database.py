"""The open database: one connection that writes and one that reads, so that neither waits for the other."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from analytics.errors import InputError
from bot.store import schema
from bot.store.digests import digest

LOCK_WAIT = 10.0
"""Seconds to wait for another process's write."""

_PASSING = {
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL, sqlite3.SQLITE_NOMEM),
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY),
}

Values = Sequence[Any] | Mapping[str, Any]


class Unavailable(sqlite3.OperationalError):
    """The database is locked, or its disk is full or failing. Nothing was changed, and the same call may work later."""


@contextmanager
def passing_faults() -> Iterator[None]:
    """Tells what can pass from a bad statement, which SQLite reports with the same type and no retry would mend."""
    try:
        yield
    except sqlite3.OperationalError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _PASSING:
            raise Unavailable(*error.args) from error
        raise


class Connection:
    def __init__(self, raw: aiosqlite.Connection) -> None:
        self.raw = raw

    async def rows(self, sql: str, values: Values = ()) -> list[Any]:
        with passing_faults():
            return list(await self.raw.execute_fetchall(sql, values))

    async def many(self, sql: str, rows: Iterable[Values]) -> int:
        """Runs `sql` for each row, and returns how many rows that changed."""
        with passing_faults():
            return (await self.raw.executemany(sql, rows)).rowcount if rows else 0

    async def run(self, sql: str, values: Values = ()) -> int:
        return await self.many(sql, [values])


class Database:
    def __init__(self, path: Path, writer: Connection, reader: Connection) -> None:
        self.path = path
        self.rows = reader.rows
        self._writer = writer
        self._reader = reader
        self._writing = asyncio.Lock()
        self.holds_deleted = True
        """Whether the write-ahead log may still hold something deleted, as it may after a crash."""

    @asynccontextmanager
    async def transaction(self, *servers: int) -> AsyncIterator[Connection]:
        """All or nothing, and on disk when it ends. The given servers get their row if they have none."""
        async with self._writing:
            try:
                await self._writer.rows("BEGIN IMMEDIATE")
                await self._writer.many("INSERT OR IGNORE INTO servers (server) VALUES (?)", [(s,) for s in servers])
                yield self._writer
                await self._writer.rows("COMMIT")
            except BaseException:
                await asyncio.shield(self._writer.raw.rollback())
                raise

    async def run(self, sql: str, values: Values = ()) -> int:
        """One statement as its own transaction."""
        async with self.transaction() as connection:
            return await connection.run(sql, values)

    async def scrub(self) -> None:
        """Empties the write-ahead log, which still holds what has been deleted.

        An open reader prevents that. Writes must not wait for it, so `scrub_if_needed` tries again.
        """
        async with self._writing:
            self.holds_deleted = True
            await self._writer.rows("PRAGMA busy_timeout = 100")
            try:
                [(busy, _, _)] = await self._writer.rows("PRAGMA wal_checkpoint(TRUNCATE)")
                self.holds_deleted = bool(busy)
            finally:
                await asyncio.shield(self._writer.rows(f"PRAGMA busy_timeout = {LOCK_WAIT * 1000:.0f}"))

    async def scrub_if_needed(self) -> None:
        if self.holds_deleted:
            await self.scrub()

    async def attach(self, path: Path, name: str) -> None:
        """Lets transactions see another database file."""
        await self._writer.rows("ATTACH ? AS ?", (str(path), name))

    async def backup(self, target: Path) -> None:
        await schema.copy(self._reader.raw, target)


@asynccontextmanager
async def open_database(path: Path, create: bool = True) -> AsyncIterator[Database]:
    if not create and not await asyncio.to_thread(path.is_file):
        raise InputError(f"There is no database at {path}. Set GUESSWORK_DATABASE to the bot's file.")
    async with AsyncExitStack() as stack:

        async def connect() -> aiosqlite.Connection:
            return await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None, timeout=LOCK_WAIT))

        try:
            await asyncio.to_thread(_create, path)
            await schema.check(path)
            await asyncio.to_thread(path.chmod, 0o600)
            writer = await connect()
            await writer.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
                "PRAGMA journal_size_limit = 16777216; PRAGMA cache_size = -8000;"
            )
            await writer.create_function("digest", -1, digest, deterministic=True)
            await schema.migrate(writer, path)
            await writer.execute("PRAGMA foreign_keys = ON")
            reader = await connect()
            await reader.execute("PRAGMA query_only = ON")
        except (OSError, sqlite3.Error) as error:
            raise InputError(
                f"Cannot use the database {path} ({getattr(error, 'strerror', None) or error}). "
                "Set GUESSWORK_DATABASE to a file in a folder that this user can write to."
            ) from error
        yield Database(path, Connection(writer), Connection(reader))


def _create(path: Path) -> None:
    # Closing any handle on a file drops this process's SQLite locks on it, so an existing file is left alone.
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(0o600)
