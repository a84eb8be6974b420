import asyncio
import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from analytics.errors import InputError
from bot.core.players import Player
from bot.results.group import Group
from bot.store import imports, privacy, submissions
from bot.store.database import open_database
from bot.store.snapshot import open_snapshot
from bot.transfers.exporting import csv_lines, exported
from bot.transfers.importing import group_of_file, import_file, undo_file
from bot.transfers.uploads import Upload
from tests.files import NOW
from tests.live import query

FIRST = "player,puzzle,score,word\nAda,5,3,crane\nAda,6,4,moist\n"
SECOND = "player,puzzle,score,word\nAda,5,3,crane\nAda,6,5,hoist\nBen,7,2,slate\n"
FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "format-1"


@pytest.fixture
def run(database, tmp_path):
    def run(job, text, server=1):
        (path := tmp_path / "s.csv").write_text(text, encoding="utf-8")
        return job(database, server, Upload(path), NOW)

    return run


def export(database, server=1):
    with open_snapshot(database, server) as snapshot:
        return "".join(csv_lines(Group(snapshot, NOW)))


async def test_an_undo_restores_what_was_there_before(run, database):
    await run(import_file, FIRST)
    before = export(database)
    assert (await run(import_file, SECOND)).changed == 2 and "5,,,hoist" in export(database)
    assert await run(undo_file, SECOND) == 3 and export(database) == before
    assert query(database, "SELECT name FROM players") == [("Ada",)]
    assert await run(undo_file, SECOND) == 0 and export(database) == before


async def test_undoing_an_earlier_import_leaves_the_later_whole(run, database):
    await run(import_file, FIRST), await run(import_file, SECOND)
    both = export(database)
    await run(undo_file, FIRST)
    assert export(database) == both


async def test_a_file_imported_again_takes_its_own_place(run, database):
    await run(import_file, FIRST)
    once = export(database)
    header, *rows = FIRST.replace(",", ";").splitlines()
    assert (await run(import_file, "\n".join([header, *reversed(rows)]))).changed == 0
    assert export(database) == once and query(database, "SELECT count(*) FROM submissions") == [(2,)]
    await run(import_file, SECOND)
    assert (await run(import_file, FIRST)).changed == 1 and "4,,,moist" in export(database)
    assert await run(undo_file, FIRST) == 2 and "5,,,hoist" in export(database)


@pytest.mark.parametrize("again", [False, True])
async def test_an_import_made_in_format_1_can_be_undone(run, database, again):
    shutil.copy(FORMAT_1 / "guesswork.sqlite", database)
    async with open_database(database):
        [(server, held)] = query(database, "SELECT server, count(*) FROM submissions WHERE source = 5 GROUP BY 1")
    columns = """key, iif(game = 'wordle', number, nullif(number, 0)), date(nullif(day, 0) + 1721424.5),
        iif(game = 'wordle', coalesce(score, 7), NULL), iif(game = 'wordle', NULL, score), hard, grid, clues,
        (SELECT name FROM series WHERE series.series = s.series AND game = 'crossword')"""
    rows = query(
        database, f"SELECT {columns} FROM submissions AS s JOIN players USING (server, player) WHERE source = 5"
    )
    text = "player,puzzle,date,score,unsolved,hard,grid,clues,crossword\n"
    text += "".join(",".join("" if cell is None else str(cell) for cell in row) + "\n" for row in rows)
    if again:
        assert (await run(import_file, text, server)).changed == 0
    assert await run(undo_file, text, server) == held > 0
    assert not query(database, "SELECT 1 FROM submissions WHERE source = 5")


@pytest.fixture
def between_batches(monkeypatch):
    """Makes each row a transaction of its own, and runs the given step inside the second."""
    add, calls = submissions.add, []

    def set_step(step):
        async def adding(connection, *arguments):
            calls.append(connection)
            if len(calls) == 2:
                await step(connection)
            return await add(connection, *arguments)

        monkeypatch.setattr(imports, "_ROWS_AT_ONCE", 1)
        monkeypatch.setattr(submissions, "add", adding)

    return set_step


async def test_an_import_that_fails_half_way_is_never_seen_and_leaves_nothing(run, database, between_batches):
    await run(import_file, FIRST)
    before, seen = export(database), []

    async def fail(_):
        seen.append((export(database), query(database, "SELECT count(*) FROM submissions")))
        raise OSError

    between_batches(fail)
    with pytest.raises(OSError):
        await run(import_file, SECOND.replace("Ada", "Cy"))
    assert seen == [(before, [(3,)])]
    assert export(database) == before and query(database, "SELECT count(*) FROM submissions") == [(2,)]


async def test_what_a_crash_left_is_cleared_once_nobody_can_be_writing_it(run, database):
    await run(import_file, FIRST)
    async with open_database(database) as opened:
        await opened.run("UPDATE imports SET finished = 0")
        for later, left in [(timedelta(minutes=5), 2), (timedelta(hours=2), 0)]:
            await imports.clear_abandoned(opened, (NOW + later).timestamp())
            assert query(database, "SELECT count(*) FROM submissions") == [(left,)]
    assert not query(database, "SELECT 1 FROM players UNION SELECT 1 FROM import_words")


async def test_another_writer_gets_in_while_an_import_runs(run, database, between_batches):
    async with open_database(database) as other:
        erased = []

        async def erase(_):
            erased.append(asyncio.create_task(privacy.erase(other, 1, Player.user(7, "Ada"), NOW.timestamp() + 1)))

        between_batches(erase)
        done = await run(import_file, "player,puzzle,score\n" + "".join(f"<@7>,{n},3\n" for n in range(20)) + "Ben,5,4")
        await erased[0]
    assert done.opted_out > 0
    with open_snapshot(database, 1) as snapshot:
        assert [player.name for player, _ in exported(Group(snapshot, NOW))] == ["Ben"]


async def test_a_server_holds_only_so_many_results(run, monkeypatch):
    monkeypatch.setattr(imports, "MAX_SUBMISSIONS", 4)
    await run(import_file, SECOND), await run(import_file, SECOND)
    with pytest.raises(InputError, match="past 4 results"):
        await run(import_file, FIRST)


async def test_a_timed_game_is_exported_once_and_a_file_becomes_a_group(tmp_path):
    (path := tmp_path / "s.csv").write_text("date,game,score,notes\n2026-03-13,Mini,0:48,quick\n")
    with group_of_file(Upload(path), NOW) as (group, done):
        assert [claim.game for _, claim in exported(group)] == ["nyt-mini"]
        assert len(group.results(group.game("crossword"))) == 1 and done.notes == ["Did not use the column `notes`."]


async def test_a_chat_is_read_with_the_servers_own_series(run):
    await run(import_file, "crossword,unsolved\nParish Bulletin 5,2")
    assert (await run(import_file, "6/13/26, 8:02 AM - Ada: Parish Bulletin 6: 3 missed")).games == {"crossword": 1}
