"""Bringing a database file up to this version's format."""

import os
import sqlite3
from collections import Counter
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import groupby
from pathlib import Path

import aiosqlite

from analytics.errors import InputError

APPLICATION_ID = int.from_bytes(b"Gswk")

_MOVED = {"wordles": "submissions", "crosswords": "submissions", "recap_scores": "recap_entries"}
"""Where the rows of a dropped table have gone."""
_TIDIED = {"messages", "series"}
"""The tables from which a migration may delete what no submission needs."""


@cache
def migrations() -> list[str]:
    """For each format, the script that leads to it: its files, in order of name. `user_version` is the format."""
    folder = files("bot.store").joinpath("migrations")
    scripts = sorted((file for file in folder.iterdir() if file.name.endswith(".sql")), key=str)
    formats = groupby(scripts, lambda file: file.name[:4])
    return ["\n".join(file.read_text(encoding="utf-8") for file in parts) for _, parts in formats]


async def pragma(connection: aiosqlite.Connection, name: str) -> int:
    [(value,)] = await connection.execute_fetchall(f"PRAGMA {name}")
    return int(value)


async def check(path: Path) -> None:
    """Refuses, without writing to it, a file that this version must not change."""
    async with aiosqlite.connect(f"{(Path.cwd() / path).as_uri()}?mode=ro", uri=True) as connection:
        await connection.execute("BEGIN")
        version = await pragma(connection, "user_version")
        if await pragma(connection, "schema_version") and await pragma(connection, "application_id") != APPLICATION_ID:
            raise InputError(f"{path} is another program's database. Name a different file.")
    if version > len(migrations()):
        raise InputError(f"{path} was written by a newer Guesswork (format {version}). Upgrade Guesswork to open it.")


async def migrate(connection: aiosqlite.Connection, path: Path) -> None:
    """Applies each missing script in one transaction, after copying a database that already holds something.

    Foreign keys are off meanwhile, or rebuilding a table would delete every row that refers to it.
    """
    await connection.execute("PRAGMA foreign_keys = OFF")
    scripts = migrations()
    version = await pragma(connection, "user_version")
    if 0 < version < len(scripts):
        await copy(connection, path.with_name(f"{path.name}.format-{version}.bak"))
    for number, script in enumerate(scripts[version:], version + 1):
        await connection.execute("BEGIN IMMEDIATE")
        # Another process that shares the file may have got here first.
        if await pragma(connection, "user_version") < number:
            before = await _counts(connection)
            for statement in _statements(script):
                await connection.execute(statement)
            if harm := await _harm(connection, before):
                await connection.rollback()
                raise InputError(f"Upgrading {path} to format {number} would {harm}, so it was left as it is.")
            await connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            await connection.execute(f"PRAGMA user_version = {number}")
        await connection.commit()


async def _counts(connection: aiosqlite.Connection) -> Counter[str]:
    counts: Counter[str] = Counter()
    for (table,) in await connection.execute_fetchall("SELECT name FROM sqlite_master WHERE type = 'table'"):
        [(rows,)] = await connection.execute_fetchall(f'SELECT count(*) FROM "{table}"')
        counts[_MOVED.get(table, table)] += rows
    return counts


async def _harm(connection: aiosqlite.Connection, before: Counter[str]) -> str | None:
    if lost := sorted((before - await _counts(connection)).keys() - _TIDIED):
        return f"lose rows of {', '.join(lost)}"
    broken = await connection.execute_fetchall("SELECT DISTINCT [table] FROM pragma_foreign_key_check")
    return f"leave rows of {', '.join(table for (table,) in broken)} without their owner" if broken else None


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit the open transaction, so statements are run one at a time."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement


async def copy(connection: aiosqlite.Connection, target: Path) -> None:
    """A consistent snapshot, readable by its owner alone. `target` appears whole or not at all."""
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    partial.touch(0o600)
    try:
        async with aiosqlite.connect(partial) as snapshot:
            await connection.backup(snapshot)
            await snapshot.execute("PRAGMA journal_mode = DELETE")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
