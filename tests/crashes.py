"""One round each of `kill -9` at a random moment. The tests run a few, and `benchmarks.crashes` runs 200.

Each returns whether the kill landed in the middle of the work, and fails if anything was lost or left half done.
"""

import asyncio
import shutil
import sqlite3
import sys
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta

import psutil

from bot.games.registry import WORDLE
from bot.games.wordle.puzzles import puzzle_at
from bot.results.group import Group
from bot.store import schema
from bot.store.database import open_database
from bot.store.snapshot import open_snapshot
from tests.live import query, share
from tests.loopback import BotProcess, Discord
from tests.loopback.process import ROOT


def stored(database):
    assert query(database, "PRAGMA integrity_check") == [("ok",)]
    return {message for (message,) in query(database, "SELECT origin FROM submissions")}


def counted(database, server):
    with open_snapshot(database, server) as snapshot:
        return len(Group(snapshot, datetime.now(UTC)).results(WORDLE))


async def kill(bot):
    """Kills the main process alone. Its worker must follow by itself."""
    process = psutil.Process(bot.pid)
    children = process.children()
    process.kill()

    def alive(child):
        with suppress(psutil.NoSuchProcess):
            return child.status() != psutil.STATUS_ZOMBIE

    await bot.discord.until(lambda: not any(map(alive, children)))
    await bot.wait()


async def during_pastes(database, rng):
    async with Discord() as discord, BotProcess(discord, database) as bot:
        guild, today = discord.guild(), puzzle_at(datetime.now(UTC), UTC)
        await bot.ready()
        pastes, moment = [], rng.randrange(20, 500)
        for number in range(600):
            pastes.append(guild.member(f"member{number}").post(guild.general, share(today, 4)))
            await asyncio.sleep(0.0005)
            if number == moment:
                await kill(bot)
                kept = stored(database)
                assert {paste.id for paste in pastes if paste.reactions} <= kept
        await bot.start()
        await discord.until(lambda: stored(database) == {paste.id for paste in pastes}, 60)
    return len(kept) < len(pastes)


async def during_a_backfill(database, rng):
    async with Discord() as discord, BotProcess(discord, database) as bot:
        guild, now = discord.guild(), datetime.now(UTC)
        members = [guild.member(f"member{number}", manager=True) for number in range(20)]
        moments = [now - timedelta(days=back) for back in range(200, 50, -1)]
        pastes = {
            m.post(guild.general, share(puzzle_at(at, UTC), 4), at=at, silent=True).id
            for at in moments
            for m in members
        }
        await bot.ready()
        await members[0].run(guild.general, "backfill")
        pages = rng.randrange(2, 28)
        await discord.until(lambda: len(discord.requested("GET", "/messages$")) >= pages)
        await asyncio.sleep(rng.random() * 0.01)
        await kill(bot)
        interrupted = stored(database) != pastes
        await bot.start()
        await discord.until(lambda: not query(database, "SELECT 1 FROM backfills"), 60)
        assert query(database, "SELECT count(*) FROM submissions") == [(len(pastes),)] and stored(database) == pastes
    return interrupted


async def _kill_while_writing(process, database, rng, within):
    """Waits until the process holds the write lock, and a random moment more."""
    with closing(sqlite3.connect(database, timeout=0, isolation_level=None)) as probe:
        held = 0
        while process.returncode is None and held < 5:
            try:
                probe.executescript("BEGIN IMMEDIATE; ROLLBACK")
                held = 0
            except sqlite3.OperationalError:
                held += 1
            await asyncio.sleep(0.002)
    await asyncio.sleep(rng.random() * within)
    with suppress(ProcessLookupError):
        process.kill()
    await process.wait()


async def _python(database, code, *arguments):
    environment = {"GUESSWORK_DATABASE": str(database), "PYTHONPATH": str(ROOT)}
    return await asyncio.create_subprocess_exec(
        sys.executable, "-c", code, *arguments, env=environment, stdout=asyncio.subprocess.DEVNULL
    )


async def during_an_import(database, rng):
    sheet, total = database.with_suffix(".csv"), 40_000
    sheet.write_text("player,puzzle,score\n" + "".join(f"P{row % 40},{row // 40},4\n" for row in range(total)))
    async with open_database(database):
        pass
    command = ("from bot.cli.main import main; main()", "import", str(sheet), "--server", "1")
    await _kill_while_writing(await _python(database, *command), database, rng, within=0.25)
    stored(database)
    rows = counted(database, 1)
    assert rows in (0, total)
    assert await (await _python(database, *command)).wait() == 0
    assert counted(database, 1) == total
    return rows == 0


_OPEN = """
import asyncio, os, pathlib
from bot.store import database
async def start():
    async with database.open_database(pathlib.Path(os.environ["GUESSWORK_DATABASE"])):
        pass
asyncio.run(start())
"""
_MORE_IN_FORMAT_1 = """PRAGMA journal_mode = WAL;
INSERT INTO servers (server) VALUES (7);
WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 59)
INSERT INTO players SELECT 7, i, '@p' || i, 'P' || i, '', NULL FROM n;
WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 59999)
INSERT INTO wordles (server, puzzle, message, seat, source, score, hard, archive, grid)
SELECT 7, i / 60, 0, i % 60, 3, 1, 0, 0, 485 FROM n;"""


async def during_a_migration(database, rng):
    """From a database that release 0.1.0 wrote, with a large server added."""
    shutil.copy(ROOT / "tests/fixtures/format-1/guesswork.sqlite", database)
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(_MORE_IN_FORMAT_1)

    def state():
        assert query(database, "PRAGMA integrity_check") == [("ok",)]
        [(version,)] = query(database, "PRAGMA user_version")
        tables = ("wordles", "crosswords") if version == 1 else ("submissions",)
        return version, sum(query(database, f"SELECT count(*) FROM {table}")[0][0] for table in tables)

    old = state()
    new = len(schema.migrations()), old[1]
    await _kill_while_writing(await _python(database, _OPEN), database, rng, within=0.25)
    found = state()
    assert found in (old, new)
    assert await (await _python(database, _OPEN)).wait() == 0
    assert state() == new and counted(database, 7) == 60_000
    return found == old


ROUNDS = (during_pastes, during_a_backfill, during_an_import, during_a_migration)
