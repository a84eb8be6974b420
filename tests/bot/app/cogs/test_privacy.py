import sqlite3
from contextlib import closing

from tests.groups import TODAY
from tests.live import query, share
from tests.loopback import File, nyt


async def test_stopping_is_honoured_everywhere_until_resumed(live, clock, guild, general, ada, ben):
    ben.post(general, share(TODAY, 4))
    ben.post(general, share(TODAY - 40, 4), at=clock.ago(days=40), silent=True)
    await live.settle()
    assert (await ben.run(general, "privacy", action="stop")).ephemeral
    clock.advance(days=1)
    paste, wrong = ben.post(general, share(TODAY + 1, 3)), ben.post(general, share(TODAY + 9, 3))
    nyt.recap(general, {2: [ben, ada]}, streak=2)
    nyt.recap(guild.channel("other"), {2: ["Ben Smith"]}, streak=2)
    assert "not to be tracked" in (await ben.run(general, "crossword log", unsolved=1)).text
    await ada.run(general, "backfill")
    sheet = f"player,puzzle,score\n{ben.id},5,1\nben smith,6,1".encode()
    assert "Left out 2 results" in (await ada.run(general, "import", file=File("a.csv", sheet))).text
    expected = {("ben", TODAY): 4, ("ada", TODAY): 2}
    assert await live.scores(guild) == expected
    assert not paste.reactions and not any(message.reply_to is wrong for message in general.sent)
    assert "not tracked" in (await ben.run(general, "privacy")).text

    clock.advance(days=1)
    await ben.run(general, "privacy", action="resume")
    ben.post(general, share(TODAY + 2, 5))
    await ada.run(general, "backfill")
    assert await live.scores(guild) == expected | {("ben", TODAY + 2): 5, ("ben", TODAY - 40): 4}


async def test_deleting_removes_everything_and_a_backfill_does_not_undo_it(
    live, database, clock, guild, general, ada, ben
):
    ben.post(general, f"{share(TODAY, 4)}\nEveryman 4,050: 2 wrong")
    nyt.recap(general, {2: ["Benji"], 3: [ada]})
    await live.settle()
    await ada.run(general, "link", name="Benji", player=ben)
    await ben.run(general, "remind", time="20:00")
    clock.advance(minutes=1)
    warning = await ben.run(general, "privacy", action="delete")
    assert len(await live.scores(guild)) == 3
    await ben.click(warning, "Delete my data")
    await ada.run(general, "backfill")
    assert await live.scores(guild) == {("ada", TODAY - 1): 3}
    assert query(database, "SELECT name FROM players") == [("Ada",)]
    assert not any(query(database, f"SELECT * FROM {table}") for table in ("submissions", "series", "reminders"))


async def test_someone_who_has_left_can_delete_by_direct_message(live, discord, guild, general, ben):
    elsewhere = discord.guild("Other")
    ben.post(general, share(TODAY, 4))
    elsewhere.admit(ben.user).post(elsewhere.general, share(TODAY, 4))
    await live.settle()
    ben.leave()
    warning = await ben.run(ben.dm, "privacy", action="delete")
    assert "2 servers" in warning.text
    await ben.click(warning, "Delete my data")
    assert not await live.scores(guild) and not await live.scores(elsewhere)


async def test_a_direct_message_covers_the_nickname_last_seen(live, database, clock, guild, general, ada, ben):
    nyt.recap(general, {3: ["Ben Smith"], 4: [ada]}, at=clock.ago(days=30), silent=True)
    ben.post(general, share(TODAY, 3))
    await live.settle()
    ben.leave()
    clock.advance(minutes=1)
    await ben.click(await ben.run(ben.dm, "privacy", action="delete"), "Delete my data")
    assert not any(b"Ben Smith" in file.read_bytes() for file in database.parent.glob("*-wal"))
    await ada.run(general, "backfill")
    assert list((await live.scores(guild)).values()) == [4]


async def test_a_namesakes_opt_out_leaves_a_linked_name_alone(live, clock, guild, general, ada):
    player, namesake = guild.member("s1", nick="Sam"), guild.member("s2", nick="Sam")
    nyt.recap(general, {3: ["Sam"]}, streak=4)
    await live.settle()
    await ada.run(general, "link", name="Sam", player=player)
    await namesake.run(general, "privacy", action="stop")
    clock.advance(days=1)
    nyt.recap(general, {2: ["Sam"]}, streak=5)
    assert await live.scores(guild) == {("s1", TODAY - 1): 3, ("s1", TODAY): 2}


async def test_editing_a_message_after_stopping_keeps_its_result_and_adds_none(live, clock, guild, general, ben):
    paste = ben.post(general, share(TODAY, 4))
    await live.settle()
    clock.advance(minutes=1)
    await ben.run(general, "privacy", action="stop")
    paste.edit(f"{paste.text}\nphew\n{share(TODAY - 1, 2)}\nGuardian 29,412: 3 missed")
    assert await live.scores(guild) == {("ben", TODAY): 4} and not await live.unsolved(guild)
    clock.advance(minutes=1)
    paste.edit("never mind")
    assert not await live.scores(guild)


async def test_a_deleted_name_leaves_the_log_once_a_reader_lets_go(live, database, clock, general, ben):
    def on_disk():
        return b"Parish Gazette" in database.with_name(f"{database.name}-wal").read_bytes()

    await ben.run(general, "crossword log", unsolved=1, name="Parish Gazette 12")
    clock.advance(minutes=1)
    with closing(sqlite3.connect(database, isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT * FROM players")
        await ben.click(await ben.run(general, "privacy", action="delete"), "Delete my data")
        assert on_disk()
    await live.tick()
    assert not on_disk()
