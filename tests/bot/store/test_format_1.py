"""The fixtures were written by release 0.1.0, through the real bot: pastes, the official app, links, a strike, a stop,
a deletion, an undone count, a reminder, two imports and a backfill in progress. The players are simulated."""

import csv
import io
import json
import shutil
from datetime import date
from pathlib import Path

import pytest

from bot.results.group import Group
from bot.store import backfills, reminders, servers
from bot.store.database import open_database
from bot.store.snapshot import open_snapshot
from bot.transfers.exporting import csv_lines
from tests.groups import NOW, TODAY
from tests.live import query, running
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
