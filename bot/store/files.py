"""An operator's work on whole database files."""

import asyncio
import sqlite3
from collections.abc import Callable
from pathlib import Path

from analytics.errors import InputError
from bot.store import schema, servers
from bot.store.database import open_database


async def _refuse_same(source: Path, target: Path) -> None:
    if await asyncio.to_thread(lambda: target.exists() and target.samefile(source)):
        raise InputError(f"{target} is the database itself. Name another file.")


async def back_up(source: Path, target: Path) -> None:
    """An earlier backup is replaced, but no other kind of file."""
    async with open_database(source, create=False) as database:
        await _refuse_same(source, target)
        if await asyncio.to_thread(lambda: target.is_dir() or not target.parent.is_dir()):
            raise InputError(f"Cannot write a backup to {target}. Name a file in a folder that exists.")
        try:
            if await asyncio.to_thread(target.exists):
                await schema.check(target)
            await database.backup(target)
        except sqlite3.Error as error:
            raise InputError(f"Cannot write a backup to {target}: {error}.") from error


async def move_servers(source: Path, target: Path, keep: Callable[[int], bool]) -> int:
    async with open_database(source, create=False) as old:
        await _refuse_same(source, target)
        async with open_database(target) as new:
            leaving = [server.id for server in await servers.every(old) if not keep(server.id)]
            for server in leaving:
                await servers.move(old, new, server)
    return len(leaving)
