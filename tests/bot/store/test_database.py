import sqlite3
import stat
from contextlib import closing

import pytest

from analytics.errors import InputError
from bot.store import database as databases
from bot.store import schema
from bot.store.database import open_database
from tests.groups import TODAY, simulated_group
from tests.live import _backing_off, query, running, share


def retrying(cause):
    return any(cause in str(retry.caused_by) for retry in _backing_off.values())


async def create(path):
    async with open_database(path) as database, database.transaction(7):
        pass


async def test_a_new_database_is_private_in_wal_mode_and_scoped_by_server(tmp_path):
    path = tmp_path / "new" / "a b#?.db"
    async with open_database(path) as database, database.transaction(7):
        assert {stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()} == {0o600}
    assert query(path, "PRAGMA journal_mode") == [("wal",)]
    sql = "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE c.cid = 0 AND c.name != 'server'"
    assert query(path, sql) == [("answers",), ("world",)]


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


@pytest.mark.parametrize(
    ("script", "outcome"),
    [
        ("DELETE FROM submissions WHERE score = 4;", "lose rows of submissions"),
        ("UPDATE players SET player = player + 100;", "without their owner"),
        ("CREATE TABLE copy AS SELECT * FROM players; DROP TABLE players;", "lose rows of players"),
    ],
)
async def test_a_migration_that_would_lose_results_is_refused(database, monkeypatch, script, outcome):
    database.write_bytes(saved(simulated_group(2, 9)))
    before, released = query(database, "SELECT * FROM submissions"), schema.migrations()
    monkeypatch.setattr(schema, "migrations", lambda: [*released, script.replace("; ", ";\n")])
    with pytest.raises(InputError, match=outcome):
        await create(database)
    assert query(database, "SELECT * FROM submissions") == before


async def test_rebuilding_the_players_keeps_their_results(database, monkeypatch):
    database.write_bytes(saved(simulated_group(2, 9)))
    before, released = query(database, "SELECT * FROM submissions"), schema.migrations()
    [(table,)] = query(database, "SELECT sql FROM sqlite_master WHERE name = 'players'")
    steps = [table.replace("players", "new", 1), "INSERT INTO new SELECT * FROM players", "DROP TABLE players"]
    script = ";\n".join([*steps, "ALTER TABLE new RENAME TO players;"])
    monkeypatch.setattr(schema, "migrations", lambda: [*released, script])
    await create(database)
    assert query(database, "SELECT * FROM submissions") == before


def saved(group):
    group.snapshot.rows(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    group.snapshot.rows(f"PRAGMA user_version = {len(schema.migrations())}")
    return group.snapshot._connection.serialize()


def test_results_are_read_in_key_order_and_never_by_a_scan_of_other_servers():
    group, statements = simulated_group(3, 5, solvers=2), []
    group.snapshot._connection.set_trace_callback(statements.append)
    for game in group.games:
        group.submitted(game)
    reads = [sql for sql in statements if "FROM submissions" in sql]
    steps = [step for sql in reads for *_, step in group.snapshot.rows(f"EXPLAIN QUERY PLAN {sql}")]
    steps = [step for step in steps if " submissions " in f"{step} "]
    assert steps and all("USING PRIMARY KEY (server=? AND game=?" in step for step in steps)


async def test_only_a_fault_that_can_pass_is_called_unavailable(database):
    async with open_database(database) as opened:
        with pytest.raises(sqlite3.OperationalError) as raised:
            await opened.run("DELETE FROM nowhere")
    assert not isinstance(raised.value, databases.Unavailable)


@pytest.mark.logs_errors
async def test_a_bad_statement_does_not_stall_recording(live, discord, guild, general, ada, ben, caplog):
    await live.bot.database.run(
        "CREATE TRIGGER bad AFTER INSERT ON submissions WHEN new.score = 6 BEGIN SELECT abs(-1 << 63); END"
    )
    ada.post(general, share(TODAY, 6))
    ben.post(general, share(TODAY, 4))
    assert await live.scores(guild) == {("ben", TODAY): 4} and "overflow" in caplog.text


@pytest.mark.logs_errors
async def test_a_locked_database_delays_results_and_loses_none(discord, database, guild, general, ada, monkeypatch):
    monkeypatch.setattr(databases, "LOCK_WAIT", 0.05)
    async with running(discord, database) as live:
        with closing(sqlite3.connect(database, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            paste = ada.post(general, share(TODAY, 4))
            await discord.until(lambda: retrying("locked"))
            assert "busy" in (await ada.run(general, "crossword log", unsolved=1)).text
            assert (await ada.run(general, "help")).files and not paste.reactions
        assert await live.scores(guild) == {("ada", TODAY): 4} and paste.reactions


async def test_a_full_disk_delays_results_and_loses_none(live, discord, database, guild, general):
    writer = live.bot.database._writer
    await writer.rows("PRAGMA max_page_count = 1")
    pastes = [guild.member(f"member{number}").post(general, share(TODAY, 4)) for number in range(300)]
    await discord.until(lambda: retrying("full"))
    assert (
        sum(bool(paste.reactions) for paste in pastes)
        <= query(database, "SELECT count(*) FROM submissions")[0][0]
        < 300
    )
    await writer.rows("PRAGMA max_page_count = 1000000")
    assert len(await live.scores(guild)) == 300 and all(paste.reactions for paste in pastes)
