"""Bringing a database file up to this version's format."""

import os
import sqlite3
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import aiosqlite

from analytics.errors import InputError

APPLICATION_ID = int.from_bytes(b"Gswk")


def migrations() -> list[str]:
    """The scripts in order. A database's `user_version` is how many it has had."""
    scripts = sorted(
        (file for file in files("bot.store").joinpath("migrations").iterdir() if file.name.endswith(".sql")), key=str
    )
    return [script.read_text(encoding="utf-8") for script in scripts]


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
    """Applies each missing script in one transaction, after copying a database that already holds something."""
    scripts = migrations()
    version = await pragma(connection, "user_version")
    if 0 < version < len(scripts):
        await copy(connection, path.with_name(f"{path.name}.format-{version}.bak"))
    for number, script in enumerate(scripts[version:], version + 1):
        await connection.execute("BEGIN IMMEDIATE")
        # Another process that shares the file may have got here first.
        if await pragma(connection, "user_version") < number:
            for statement in _statements(script):
                await connection.execute(statement)
            await connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            await connection.execute(f"PRAGMA user_version = {number}")
        await connection.commit()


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
