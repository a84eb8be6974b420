"""The fixtures were written by release 0.1.0, through the real bot: pastes, the official app, links, a strike, a stop,
a deletion, an undone count, a reminder, two imports and a backfill in progress. The players are simulated."""

import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from bot.results.group import Group
from bot.store import backfills, reminders, servers
from bot.store.database import open_database
from bot.store.schema import APPLICATION_ID, migrations
from bot.store.snapshot import open_snapshot
from bot.transfers.exporting import csv_lines
from tests.bot.app.cogs.test_results import opened
from tests.groups import NOW, TODAY
from tests.live import query, running, share
from tests.loopback import File
from tests.loopback.messages import Message

FOLDER = Path(__file__).parents[2] / "fixtures" / "format-1"
SERVER = 1001 << 22
EXPORT = (FOLDER / "export.csv").read_bytes()


@pytest.fixture
def database(tmp_path):
    return Path(shutil.copy(FOLDER / "guesswork.sqlite", tmp_path / "guesswork.db"))


def released_columns(data):
    columns = EXPORT.decode("utf-8-sig").splitlines()[0].split(",")
    return sorted([row[column] for column in columns] for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


async def test_the_database_exports_what_the_release_did(database):
    async with open_database(database):
        with open_snapshot(database, SERVER) as snapshot:
            exported = "".join(csv_lines(Group(snapshot, NOW))).encode()
    assert released_columns(exported) == released_columns(EXPORT)
    assert len(released_columns(EXPORT)) > 140 and database.with_name("guesswork.db.format-1.bak").exists()


async def test_the_export_imports_whole(discord, tmp_path):
    guild = discord.guild()
    admin = guild.member("admin", manager=True)
    async with running(discord, tmp_path / "new.db"):
        await admin.run(guild.general, "import", file=File("guesswork.csv", EXPORT))
        exported = await admin.run(guild.general, "export")
    assert released_columns(exported.files[0].data) == released_columns(EXPORT)


async def test_settings_and_reminders_stand_and_a_backfill_starts_again_with_the_new_reader(database):
    async with open_database(database) as opened:
        server, reminder = await servers.get(opened, SERVER), await reminders.find(opened, SERVER, 102 << 50)
        [backfill] = await backfills.unfinished(opened, SERVER)
    assert (server.timezone, server.recap_minute, list(server.rules.values())) == ("Europe/London", 510, [False])
    assert (date.fromordinal(server.recap_done), date.fromordinal(reminder.done)) == (
        date(2026, 6, 9),
        date(2026, 6, 10),
    )
    assert (reminder.minute, reminder.timezone, backfill.server, backfill.cursor) == (1200, "Asia/Tokyo", SERVER, 0)
    assert query(database, "SELECT count(*) FROM opt_outs") == [(5,)]


async def test_a_backfill_finds_what_is_newly_readable_and_honours_what_was_removed(discord, database, clock):
    """Each message was seen by the release. Ada's and Dee's also hold a Connections, and Dee has stopped since."""
    clock.advance(hours=1)
    guild = discord.guild(id=SERVER, joined_at=clock.ago(days=60))
    people = dict(zip(range(101, 106), ("ada", "ben", "cy", "dee", "eve"), strict=True))
    members = {id << 50: guild.member(name, id=id << 50, manager=True) for id, name in people.items()}
    for old in json.loads((FOLDER / "messages.json").read_text(encoding="utf-8"))["messages"]:
        guild.general.add(Message(old["id"], guild.general, members[old["author"]].user, old["text"]), silent=True)
    async with running(discord, database) as live:
        scores, unsolved = await live.scores(guild), await live.unsolved(guild)
        assert ("dee", TODAY - 35) in scores and ("ben", TODAY - 36) not in scores
        await members[101 << 50].run(guild.general, "backfill")
        assert await live.results(guild, "connections") == [("ada", 1060, "", 0)]
        assert (await live.scores(guild), await live.unsolved(guild)) == (scores, unsolved)


MINI = "I solved the 5/31/2026 New York Times Mini Crossword in 0:52!"


@pytest.fixture
def released(tmp_path, clock, guild, general):
    """An empty database of format 1, and a way to post a message with the rows that the release stored for it."""
    path = tmp_path / "released.db"
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(f"{migrations()[0]} PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 1")
        connection.execute("INSERT INTO servers (server, seen_until) VALUES (?, ?)", (guild.id, clock().timestamp()))
        connection.executemany(
            "INSERT INTO series VALUES (?, ?, ?, ?)",
            [(guild.id, 0, "times", "Times"), (guild.id, 1, "nytmini", "NYT Mini")],
        )

        def post(member, text, *, days_ago=10, times=None, mini=False, wordle=None):
            clock.advance(seconds=1)
            message = member.post(general, text, at=(at := clock.ago(days=days_ago)))
            seat = member.id % 1_000_003
            connection.execute(
                "INSERT OR IGNORE INTO players VALUES (?, ?, ?, ?, ?, NULL)",
                (guild.id, seat, member.id, member.user.username, member.user.username),
            )
            connection.execute("INSERT INTO messages VALUES (?, ?, ?, 0, NULL)", (guild.id, message.id, general.id))
            rows = [(0, at.toordinal(), times, 0)] * (times is not None) + [(1, at.toordinal(), 0, 1)] * mini
            connection.executemany(
                "INSERT INTO crosswords VALUES (?, ?, ?, ?, 0, ?, 0, ?, 0, ?)",
                [(guild.id, message.id, seat, *row) for row in rows],
            )
            if wordle:
                sql = "INSERT INTO wordles VALUES (?, ?, ?, ?, 2, 3, 0, 0, 0)"
                connection.execute(sql, (guild.id, wordle, message.id, seat))
            return message

        post.path = path
        yield post


async def test_a_count_that_the_release_replaced_stays_replaced(discord, released, guild, general, ada):
    released(ada, "Times: 30 missed", times=30)
    later = released(ada, "Times: 3 missed", times=3)
    async with running(discord, released.path) as live:
        await ada.run(general, "backfill")
        assert await live.unsolved(guild) == [("ada", "Times", 3)]
        later.edit("Times: 2 missed")
        assert await live.unsolved(guild) == [("ada", "Times", 2)]


async def test_corrections_and_deletions_of_released_crosswords_outlast_the_new_reader(
    discord, released, guild, general, ada
):
    released(ada, "Times: 5 missed", times=5, days_ago=12)
    released(ada, f"Times: 7 missed\n{share(TODAY - 11, 3)}", times=7, wordle=TODAY - 11, days_ago=11)
    released(ada, f"{MINI}\nTimes: 6 missed", times=6, mini=True)
    released(ada, share(TODAY, 3), wordle=TODAY, days_ago=0)
    async with running(discord, released.path) as live:
        await ada.submit(
            await ada.click(await opened(ada, general, "Times of 29 May 2026: 5 clues unsolved"), "Correct"), "4"
        )
        await ada.click(await opened(ada, general, "Times of 30 May 2026: 7 clues unsolved"), "Delete")
        await ada.click(await opened(ada, general, "NYT Mini of 31 May 2026: a clean solve"), "Delete")
        await ada.run(general, "setup", timezone="Pacific/Kiritimati")
        await ada.run(general, "backfill")
        assert await live.unsolved(guild) == [("ada", "Times", 4), ("ada", "Times", 6)]


async def test_what_was_undone_in_the_release_stays_undone(discord, released, guild, general, ada):
    released(ada, MINI)
    released(ada, f"{share(TODAY - 10, 3)}\nTimes: 4 missed", wordle=TODAY - 10)
    released(ada, f"{share(TODAY - 9, 3)}\nGuardian 30,010: solved", wordle=TODAY - 9, days_ago=9)
    async with running(discord, released.path) as live:
        await ada.run(general, "backfill")
        assert await live.unsolved(guild) == [("ada", "Guardian", 0)] and len(await live.scores(guild)) == 2


async def test_a_stopped_members_completion_outlasts_the_new_reader(discord, released, guild, general, ada, ben):
    released(ben, MINI, mini=True)
    released(ada, share(TODAY, 3), wordle=TODAY, days_ago=0)
    async with running(discord, released.path) as live:
        await ben.run(general, "privacy", action="stop")
        await ada.run(general, "backfill")
        assert await live.unsolved(guild) == [("ben", "NYT Mini", 0)]
