"""A file into a server, and out of it again."""

import asyncio
import gc
from collections.abc import Coroutine, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, TypeVar

from analytics.errors import InputError
from bot.sheets.findings import Findings
from bot.store import imports, series
from bot.store.database import open_database
from bot.store.snapshot import open_snapshot
from bot.transfers.files import read_file
from bot.transfers.uploads import Imported, Upload

if TYPE_CHECKING:
    from bot.results.group import Group

Result = TypeVar("Result")

_ANY_SERVER = 1
_MANY = 100_000


def _run(work: Coroutine[Any, Any, Result]) -> Result:
    """On a thread of its own, since this one may be running an event loop, as a notebook's is."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def _read(path: Path, server: int, upload: Upload, now: datetime) -> Findings:
    async def known_series() -> Mapping[str, str]:
        async with open_database(path) as database:
            return await series.known(database, server)

    return read_file(upload, now, lambda: _run(known_series()) if path.exists() else {})


async def import_file(path: Path, server: int, upload: Upload, now: datetime) -> Imported:
    """All of the file or none. `path` is the database's."""
    return await _store(path, server, _read(path, server, upload, now), now, shared=True)


def _batch(found: Findings) -> imports.Batch:
    return imports.Batch(found, len(found), found.words, found.digest(), found.bounded)


async def _store(path: Path, server: int, found: Findings, now: datetime, shared: bool) -> Imported:
    batch = _batch(found)
    if shared and batch.size > _MANY:
        gc.freeze()  # A collection would go through every result, in the middle of a transaction.
    async with open_database(path) as database:
        added = await imports.add(database, server, batch, now.timestamp(), shared)
    games, players = dict(added.games.most_common()), dict(added.players.most_common())
    opted_out = batch.size - added.games.total()
    return Imported(
        games, players, added.changed, opted_out, found.notes, found.faults(), found.from_chat, added.origin
    )


async def undo_file(path: Path, server: int, upload: Upload, now: datetime) -> int:
    """Takes back the import of the same file, and returns how many results it had."""
    found = _read(path, server, replace(upload, skip_bad_rows=True), now)
    async with open_database(path, create=False) as database:
        return await imports.undo(database, server, _batch(found), now.timestamp())


@contextmanager
def group_of_file(upload: Upload, now: datetime) -> Iterator[tuple["Group", Imported]]:
    """The file's results as a server's, in a database that lasts as long as the block."""
    from bot.results.group import Group  # An import alone needs no numpy.

    found = read_file(upload, now)
    if not len(found):
        raise InputError(" ".join(["The sheet holds no results.", *found.notes]))
    with TemporaryDirectory() as folder:
        path = Path(folder, "results.db")
        done = _run(_store(path, _ANY_SERVER, found, now, shared=False))
        del found
        with open_snapshot(path, _ANY_SERVER) as snapshot:
            yield Group(snapshot, now), done
