import sqlite3
import stat
from contextlib import closing

import pytest

from analytics.errors import InputError
from bot.store import database as databases
from bot.store import schema
from bot.store.database import open_database
from bot.store.ledgers import _LEDGER
from tests.groups import TODAY
from tests.live import query, running, share


async def create(path):
    async with open_database(path) as database, database.transaction(7):
        pass


async def test_a_new_database_is_private_in_wal_mode_and_scoped_by_server(tmp_path):
    path = tmp_path / "new" / "a b#?.db"
    async with open_database(path) as database, database.transaction(7):
        assert {stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()} == {0o600}
    assert query(path, "PRAGMA journal_mode") == [("wal",)]
    sql = "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE c.cid = 0 AND c.name != 'server'"
    assert query(path, sql) == [("answers",)]


@pytest.mark.parametrize(
    ("change", "cause"),
    [("PRAGMA user_version = 999", "newer Guesswork"), ("PRAGMA application_id = 5", "another program")],
)
async def test_a_newer_or_foreign_database_is_refused_untouched(database, change, cause):
    await create(database)
    query(database, change)
    before = database.read_bytes()
    with pytest.raises(InputError, match=cause):
        await create(database)
    assert database.read_bytes() == before


async def test_a_migration_is_copied_first_and_applied_whole_or_not_at_all(database, monkeypatch):
    await create(database)
    released = schema.migrations()
    good = "CREATE TABLE extra (server INTEGER, note TEXT DEFAULT ';');\n-- a comment\n"
    monkeypatch.setattr(schema, "migrations", lambda: [*released, f"{good}DELETE FROM servers;\nSELECT nonsense;"])
    with pytest.raises(InputError, match="nonsense"):
        await create(database)
    assert query(database, "SELECT server FROM servers") == [(7,)]
    assert query(database, "PRAGMA user_version") == [(len(released),)]

    monkeypatch.setattr(schema, "migrations", lambda: [*released, good])
    await create(database)
    assert query(database, "SELECT count(*) FROM extra") == [(0,)]
    [copy] = database.parent.glob("*.bak")
    assert query(copy, "PRAGMA user_version") == [(len(released),)]
    assert query(copy, "SELECT server FROM servers") == [(7,)] and stat.S_IMODE(copy.stat().st_mode) == 0o600


async def test_the_ledger_is_read_in_key_order_and_never_by_a_scan_of_other_servers(database):
    async with open_database(database) as opened:
        plan = await opened.rows(
            f"EXPLAIN QUERY PLAN {_LEDGER}", dict.fromkeys(["server", "games", "crosswords", "grids_from"], 1)
        )
    for table in ("wordles", "recaps", "recap_scores", "crosswords"):
        steps = [step for *_, step in plan if f" {table} " in f"{step} "]
        assert steps and all("USING PRIMARY KEY (server=?" in step for step in steps)


@pytest.mark.logs_errors
async def test_a_locked_database_delays_results_and_loses_none(
    discord, database, guild, general, ada, monkeypatch, caplog
):
    monkeypatch.setattr(databases, "LOCK_WAIT", 0.05)
    async with running(discord, database) as live:
        with closing(sqlite3.connect(database, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            paste = ada.post(general, share(TODAY, 4))
            await discord.until(lambda: "locked" in caplog.text)
            assert "busy" in (await ada.run(general, "crossword log", unsolved=1)).text
            assert (await ada.run(general, "help")).files and not paste.reactions
        assert await live.scores(guild) == {("ada", TODAY): 4} and paste.reactions


async def test_a_full_disk_delays_results_and_loses_none(live, discord, database, guild, general, caplog):
    writer = live.bot.database._writer
    await writer.rows("PRAGMA max_page_count = 1")
    pastes = [guild.member(f"member{number}").post(general, share(TODAY, 4)) for number in range(300)]
    await discord.until(lambda: "full" in caplog.text)
    assert sum(bool(paste.reactions) for paste in pastes) <= query(database, "SELECT count(*) FROM wordles")[0][0] < 300
    await writer.rows("PRAGMA max_page_count = 1000000")
    assert len(await live.scores(guild)) == 300 and all(paste.reactions for paste in pastes)
