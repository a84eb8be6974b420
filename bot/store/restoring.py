"""Putting a backup in the database's place, without undoing what members have asked for since it was made."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from analytics.errors import InputError
from bot.store import entries, messages, privacy
from bot.store.database import Connection, open_database
from bot.store.digests import CLAIM_DIGEST, ENTRY_DIGEST

_RETRACTED = "IN (SELECT digest FROM live.retractions WHERE server = :server)"


async def restore(backup: BinaryIO, name: str, path: Path) -> tuple[Path | None, bool]:
    """Returns where the replaced database was put, if there was one, and whether it could be read."""
    await asyncio.to_thread(path.parent.mkdir, mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=f"{path.name}.restoring-", dir=path.parent) as folder:
        staged = Path(folder, path.name)
        await asyncio.to_thread(_stage, backup, name, staged)
        readable = await asyncio.to_thread(_is_sound, path)
        if readable:
            async with open_database(path):
                pass
            await asyncio.to_thread(_require_stopped, path)
        try:
            async with open_database(staged) as database:
                if readable:
                    await database.attach(path, "live")
                    async with database.transaction() as connection:
                        await _carry_over(connection)
        except InputError as error:
            raise InputError(str(error).replace(str(staged), name)) from None
        return await asyncio.to_thread(_swap, staged, path), readable


def _stage(backup: BinaryIO, name: str, staged: Path) -> None:
    with staged.open("wb") as copy:
        shutil.copyfileobj(backup, copy)
    if not _is_sound(staged):
        raise InputError(f"{name} is not a whole Guesswork database, so nothing was changed.")


def _is_sound(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with closing(sqlite3.connect(path)) as connection:
            tables = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
            return bool(tables) and connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
    except sqlite3.OperationalError as error:
        raise InputError(f"Cannot read {path} ({error}), so nothing was changed.") from None
    except sqlite3.DatabaseError:
        return False


def _require_stopped(path: Path) -> None:
    """SQLite leaves write-ahead mode only when nothing else has the file open."""
    try:
        with closing(sqlite3.connect(path, timeout=1)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.OperationalError:
        raise InputError(f"{path} is in use. Stop the bot, and then restore.") from None


async def _carry_over(connection: Connection) -> None:
    """Opt-outs, deletions, strikes and which daily posts have gone out, from the database attached as `live`."""
    erased = await connection.rows(
        """SELECT server, key FROM live.opt_outs AS new WHERE since = 0 AND until > coalesce((
            SELECT until FROM main.opt_outs WHERE (server, user, key, since) = (new.server, new.user, new.key, 0)), 0)
        AND (key = CAST(user AS TEXT)
            OR NOT EXISTS (SELECT 1 FROM live.players WHERE (server, key) = (new.server, new.key)))"""
    )
    for server, key in erased:
        await privacy.delete_player(connection, server, key)
    for sql in (
        """INSERT OR IGNORE INTO main.servers (server)
        SELECT server FROM live.opt_outs UNION SELECT server FROM live.retractions
        UNION SELECT server FROM live.strikes""",
        """INSERT OR IGNORE INTO main.players (server, player, key, name, username)
        SELECT server, player + (SELECT coalesce(max(player) + 1, 0) FROM main.players WHERE server = new.server),
            key, name, username
        FROM live.players AS new WHERE (server, player) IN (SELECT server, player FROM live.strikes)""",
        """INSERT INTO main.opt_outs SELECT * FROM live.opt_outs WHERE 1
        ON CONFLICT DO UPDATE SET until = coalesce(max(until, excluded.until), until, excluded.until)""",
        """DELETE FROM main.reminders
        WHERE (server, user) IN (SELECT server, user FROM main.opt_outs WHERE until IS NULL)""",
        # A reminder was turned off if its member is still known. A database begun afresh knows nobody.
        """DELETE FROM main.reminders WHERE (server, user) NOT IN (SELECT server, user FROM live.reminders)
        AND (server, CAST(user AS TEXT)) IN (SELECT server, key FROM live.players)""",
        """INSERT OR IGNORE INTO main.strikes (server, game, player, day, series, number, recap)
        SELECT server, game, old.player, day, series, number, recap
        FROM live.strikes JOIN live.players AS new USING (server, player)
        JOIN main.players AS old USING (server, key)""",
        """UPDATE main.servers AS old SET recap_done = new.recap_done FROM live.servers AS new
        WHERE new.server = old.server AND new.recap_done > old.recap_done""",
        """UPDATE main.reminders AS old SET done = max(old.done, new.sent), sent = max(old.sent, new.sent)
        FROM live.reminders AS new WHERE (new.server, new.user) = (old.server, old.user)""",
    ):
        await connection.run(sql)
    later = "SELECT DISTINCT server FROM (SELECT * FROM live.retractions EXCEPT SELECT * FROM main.retractions)"
    for (server,) in await connection.rows(later):
        values = {"server": server}
        deleted = f"SELECT message FROM main.messages WHERE server = :server AND digest(message) {_RETRACTED}"
        await messages.forget(connection, server, [message for (message,) in await connection.rows(deleted, values)])
        await entries.retract(connection, f"server = :server AND {CLAIM_DIGEST} {_RETRACTED}", values)
        await connection.run(
            f"DELETE FROM recap_entries AS e WHERE server = :server AND {ENTRY_DIGEST} {_RETRACTED}", values
        )
    await connection.run("INSERT OR IGNORE INTO main.retractions SELECT * FROM live.retractions")


def _swap(staged: Path, path: Path) -> Path | None:
    """The database keeps its owner, so that one restored by root can still be opened by the bot."""
    owner = (path if path.exists() else path.parent).stat()
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        os.chown(staged, owner.st_uid, owner.st_gid)
    kept = None
    if path.exists():
        names = (path.with_name(f"{path.name}.replaced-{number}.bak") for number in range(1, 10**6))
        kept = Path(shutil.copy(path, next(name for name in names if not name.exists())))
    for ending in ("-wal", "-shm"):
        if (beside := Path(f"{path}{ending}")).exists():
            beside.replace(f"{kept}{ending}") if kept else beside.unlink()
    staged.replace(path)
    return kept
