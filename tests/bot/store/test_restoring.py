import io
import os
from pathlib import Path

import pytest

from analytics.errors import InputError
from bot.store.files import back_up
from bot.store.restoring import restore
from tests.groups import TODAY, stored_claims
from tests.live import query, running, share
from tests.loopback import File, nyt

FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "format-1" / "guesswork.sqlite"


async def restored(backup, database):
    return await restore(io.BytesIO(backup.read_bytes()), backup.name, database)


async def test_later_opt_outs_and_deletions_outlast_a_restore(
    discord, database, tmp_path, clock, guild, general, ada, ben
):
    cy, dee, backup = guild.member("cy"), guild.member("dee"), tmp_path / "copy.db"
    async with running(discord, database) as live:
        for member in (ada, ben, cy, dee):
            member.post(general, share(TODAY, 4))
        old = dee.post(general, share(TODAY - 30, 5), at=clock.ago(days=30))
        nyt.recap(general, {3: ["Benji", ada], 4: [dee]})
        await dee.run(general, "crossword log", unsolved=2, name="Gazette 7")
        await cy.run(general, "remind", time="20:00")
        await ada.run(general, "remind", time="20:00")
        await live.settle()
        await back_up(database, backup)

        clock.advance(minutes=5)
        await ada.run(general, "link", name="Benji", player=ben)
        await ben.click(await ben.run(general, "privacy", action="delete"), "Delete my data")
        await cy.run(general, "privacy", action="stop")
        await ada.run(general, "remind", time="off")
        clock.advance(minutes=5)
        cy.post(general, share(TODAY - 1, 2))
        old.delete()
        await dee.run(general, "crossword undo")
        await dee.click(await dee.pick(await dee.run(general, "results"), f"Wordle {TODAY - 1:,}: 4/6"), "Delete")
        await ada.run(general, "remove", player=ada, puzzle="today")
        dee.post(general, share(TODAY - 2, 6))
        expected = await live.scores(guild)
        with pytest.raises(InputError, match="Stop the bot"):
            await restored(backup, database)

    kept, carried = await restored(backup, database)
    assert carried and kept.exists() and not query(database, "SELECT * FROM reminders")
    assert {(who.username, c.number): c.score for who, c in stored_claims(database, guild.id)} == {
        ("ada", TODAY - 1): 3,
        ("cy", TODAY): 4,
        ("dee", TODAY): 4,
    }
    assert b"Gazette" not in database.read_bytes()
    async with running(discord, database) as live:
        assert await live.scores(guild) == expected


@pytest.mark.parametrize("data", [b"", b"not a database" * 100, FORMAT_1.read_bytes()[:20_000]], ids=len)
async def test_a_damaged_backup_changes_nothing(database, data):
    await restored(FORMAT_1, database)
    before = database.read_bytes()
    with pytest.raises(InputError, match=r"copy\.db is not a whole"):
        await restore(io.BytesIO(data), "copy.db", database)
    assert database.read_bytes() == before and [file.name for file in database.parent.iterdir()] == [database.name]


async def test_an_old_backup_replaces_a_ruined_database_and_keeps_its_owner(database):
    database.write_bytes(b"ruined" * 1000)
    if os.geteuid() == 0:
        os.chown(database, 1234, 1234)
    owner = database.stat().st_uid
    kept, carried = await restored(FORMAT_1, database)
    assert not carried and kept.read_bytes().startswith(b"ruined") and database.stat().st_uid == owner
    assert len(stored_claims(database, 1001 << 22)) > 140 and database.stat().st_mode & 0o777 == 0o600


async def test_a_restore_deletes_only_the_imported_count_that_its_solver_did(
    discord, database, tmp_path, guild, general, ada
):
    rows = "".join(f"{ada.id},2026-05-0{day},Times,2\n" for day in (1, 2, 2, 3))
    async with running(discord, database) as live:
        await ada.run(general, "import", file=File("a.csv", f"player,date,series,unsolved\n{rows}".encode()))
        await back_up(database, tmp_path / "copy.db")
        await ada.click(
            await ada.pick(await ada.run(general, "results"), "Times of 2 May 2026: 2 clues unsolved"), "Delete"
        )
        assert len(await live.unsolved(guild)) == 3
    await restored(tmp_path / "copy.db", database)
    assert [claim.day.day for _, claim in stored_claims(database, guild.id)] == [1, 2, 3]


async def test_a_restore_keeps_a_newcomers_strike_and_posts_no_recap_twice(
    discord, database, tmp_path, clock, guild, general, ada, ben
):
    async with running(discord, database) as live:
        await ada.run(general, "setup", timezone="UTC", recap_channel=general)
        ada.post(general, share(TODAY, 3))
        await live.settle()
        await back_up(database, tmp_path / "copy.db")
        ben.post(general, share(TODAY, 1))
        await live.settle()
        await ada.run(general, "remove", player=ben, puzzle="today")
        before = len(general.sent)
        clock.advance(hours=23)
        await live.tick()
        assert (posts := len(general.sent)) > before
    await restored(tmp_path / "copy.db", database)
    async with running(discord, database) as live:
        await live.tick()
        assert await live.scores(guild) == {("ada", TODAY): 3} and len(general.sent) == posts
