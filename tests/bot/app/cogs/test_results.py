from tests.groups import TODAY
from tests.live import running, share
from tests.loopback import File, nyt


async def opened(member, channel, label, **options):
    listed = await member.run(channel, "results", **options)
    assert listed.ephemeral
    return await member.pick(listed, label)


async def test_a_correction_outlasts_a_backfill_and_goes_with_its_message(live, guild, general, ada, ben):
    paste = ben.post(general, share(TODAY, 4))
    await live.settle()
    entry = await opened(ben, general, f"Wordle {TODAY:,}: 4/6")
    assert "from 1 to 6" in (await ben.submit(await ben.click(entry, "Correct"), "9")).text
    assert "X/6" in (await ben.submit(await ben.click(entry, "Correct"), "x")).text
    await live.bot.database.run("UPDATE messages SET reader = 1")
    await ada.run(general, "backfill")
    assert await live.scores(guild) == {("ben", TODAY): 7}
    paste.delete()
    assert not await live.scores(guild)


async def test_a_deleted_result_stays_deleted_whatever_brought_it(live, guild, general, ada, ben):
    paste = ben.post(general, share(TODAY - 1, 3))
    nyt.recap(general, {3: [ada, ben]})
    await ada.run(general, "import", file=File("a.csv", f"player,puzzle,score\n{ben.id},{TODAY - 1},3".encode()))
    await ben.click(await opened(ben, general, f"Wordle {TODAY - 1:,}: 3/6"), "Delete")
    await live.bot.database.run("UPDATE messages SET reader = 1")
    await ada.run(general, "backfill")
    assert await live.scores(guild) == {("ada", TODAY - 1): 3} and not paste.reactions
    ben.post(general, share(TODAY - 1, 5))
    assert (await live.scores(guild))["ben", TODAY - 1] == 5


async def test_one_of_a_days_unnamed_crosswords_is_changed_alone(live, guild, general, ada):
    for unsolved in (2, 5, 6):
        await ada.run(general, "crossword log", unsolved=unsolved)
    entry = await opened(ada, general, "Crossword of 10 Jun 2026: 5 clues unsolved")
    await ada.submit(await ada.click(entry, "Correct"), "4")
    assert [left for *_, left in await live.unsolved(guild)] == [2, 4, 6]
    await ada.click(await opened(ada, general, "Crossword of 10 Jun 2026: 2 clues unsolved"), "Delete")
    await ada.click(await opened(ada, general, "Crossword of 10 Jun 2026: 4 clues unsolved"), "Delete")
    assert [left for *_, left in await live.unsolved(guild)] == [6]


async def test_the_oldest_result_can_be_reached_and_nobody_elses(live, guild, general, ada, ben):
    rows = "".join(f"{ben.id},{puzzle},4\n" for puzzle in range(60))
    await ada.run(general, "import", file=File("a.csv", f"player,puzzle,score\n{rows}".encode()))
    assert "no results" in (await ada.run(general, "results")).text
    page = await ben.click(await ben.click(await ben.run(general, "results"), "Older"), "Older")
    await ben.submit(await ben.click(await ben.pick(page, "Wordle 0: 4/6"), "Correct"), "2")
    await ben.click(await opened(ben, general, "Wordle 3: 4/6", puzzle="3"), "Delete")
    scores = await live.scores(guild)
    assert scores["ben", 0] == 2 and ("ben", 3) not in scores and len(scores) == 59


async def test_one_of_two_identical_counts_is_deleted_alone(live, guild, general, ada):
    message = ada.post(general, "Times: 2 missed\nTimes: 2 missed\nTimes: 5 missed")
    await live.settle()
    entry = await opened(ada, general, "Times of 10 Jun 2026: 5 clues unsolved")
    await ada.submit(await ada.click(entry, "Correct"), "4")
    await ada.click(await opened(ada, general, "Times of 10 Jun 2026: 2 clues unsolved"), "Delete")
    await live.bot.database.run("UPDATE messages SET reader = 0")
    await ada.run(general, "backfill")
    assert [left for *_, left in await live.unsolved(guild)] == [2, 4]
    message.edit(f"{message.text}\nwhat a day")
    assert [left for *_, left in await live.unsolved(guild)] == [2, 5]


async def test_the_receipts_button_corrects_one_count_whatever_its_series_is_called(live, guild, general, ada):
    name = "Saint Bartholomew the Great Parochial Church Council Journal"
    await ada.run(general, "crossword log", unsolved=1, name=f"{name} 1")
    ada.post(general, f"{name}: 7 missed\n{name}: 8 missed")
    ada.post(general, f"{name}: 3 missed")
    await live.settle()
    await ada.click(general.sent[-1], "This corrects my earlier 8")
    assert [left for *_, left in await live.unsolved(guild)] == [1, 3, 7]


async def test_undo_takes_back_a_timed_crossword_and_not_the_count_before_it(live, guild, general, ada):
    ada.post(general, "Guardian 30,010: 2 missed")
    ada.post(general, "I solved the 6/10/2026 New York Times Mini Crossword in 0:52!")
    await live.settle()
    assert "NYT Mini of 10 Jun 2026: 0:52" in (await ada.run(general, "crossword undo")).text
    assert await live.unsolved(guild) == [("ada", "Guardian", 2)]


async def test_a_result_deleted_from_a_recap_stays_deleted_when_its_plain_name_no_longer_fits(
    discord, database, guild, general, ada, ben
):
    async with running(discord, database) as live:
        nyt.recap(general, {3: [ada, "Ben Smith"]})
        await live.settle()
        await ben.click(await opened(ben, general, f"Wordle {TODAY - 1:,}: 3/6"), "Delete")
        ben.nick = "Benjamin"
        ben.post(general, share(TODAY, 4))
        await live.settle()
        await live.bot.database.run("UPDATE messages SET reader = 0")
    async with running(discord, database) as live:
        assert await live.scores(guild) == {("ada", TODAY - 1): 3, ("ben", TODAY): 4}
