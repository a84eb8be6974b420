import pytest

from bot.app.cogs import backfill
from tests.groups import TODAY
from tests.live import query, running, share
from tests.loopback import nyt


@pytest.fixture
def history(clock, general, ada, ben):
    """Old days with a paste and some chat each, and the results that should come of them."""
    for back in range(330, 30, -1):
        ben.post(general, share(TODAY - back, back % 7 + 1), at=clock.ago(days=back))
        for _ in range(4):
            ada.post(general, "well played", at=clock.ago(days=back))
    return {("ben", TODAY - back): back % 7 + 1 for back in range(330, 30, -1)}


async def test_it_reads_everything_once_without_reactions(history, live, discord, clock, guild, general, ada):
    archived = general.thread("old", archived=True, at=clock.ago(days=50))
    ada.post(archived, share(TODAY - 50, 2), at=clock.ago(days=50), silent=True)
    nyt.recap(general, {6: [ada]}, streak=2, at=clock.ago(days=39), silent=True)
    history |= {("ada", TODAY - 50): 2, ("ada", TODAY - 40): 6}
    discord.fail("GET", r"/messages$", 429, times=3, after=2)
    for _ in range(2):
        answer = await ada.run(general, "backfill")
        assert await live.scores(guild) == history
        assert "302 results found" in answer.text
    assert not discord.requested("PUT", "/reactions/")
    assert set(query(live.bot.database.path, "SELECT name FROM players")) == {("Ada",), ("Ben Smith",)}
    assert query(live.bot.database.path, "SELECT count(*) FROM submissions") == [(301,)]


async def test_a_forum_is_read_post_by_post(live, clock, guild, general, ada):
    forum = guild.forum("daily")
    for back in (40, 41):
        ada.start_post(forum, "Wordle", share(TODAY - back, 3), at=clock.ago(days=back), archived=True, silent=True)
    await ada.run(general, "backfill", channel=forum)
    assert len(await live.scores(guild)) == 2


async def test_progress_moves_to_the_channel_when_the_token_expires(
    history, live, discord, clock, general, ada, monkeypatch
):
    monkeypatch.setattr(backfill, "PROGRESS_SECONDS", 0)
    held = discord.delay("GET", r"/messages$", after=7)
    answer = await ada.run(general, "backfill")
    await discord.until(lambda: held.hits)
    assert "500 messages read" in answer.text
    assert "already" in (await ada.run(general, "backfill")).text
    clock.advance(minutes=20)
    held.cancel()
    await live.settle()
    assert len(general.sent) == 2 and general.sent[-1].text.startswith("Finished")


async def test_it_resumes_after_a_restart_from_where_it_was(history, discord, database, guild, general, ada):
    async with running(discord, database):
        held = discord.delay("GET", r"/messages$", after=11)
        await ada.run(general, "backfill")
        await discord.until(lambda: held.hits)
    held.cancel()
    before = len(discord.requested("GET", r"/messages$"))
    async with running(discord, database) as live:
        assert await live.scores(guild) == history
    assert "300 results found" in general.sent[-1].text
    pages = [int(request.query["after"]) for request in discord.requested("GET", r"/messages$")[before:]]
    assert 0 not in pages and general.messages[999].id in pages


async def test_it_outlasts_server_errors(history, live, discord, guild, general, ada):
    discord.fail("GET", r"/messages$", 503, times=2, after=7)
    answer = await ada.run(general, "backfill")
    await discord.until(lambda: answer.text.startswith("Finished"))
    assert await live.scores(guild) == history


async def test_a_missing_permission_is_reported(history, live, discord, general, ada):
    held = discord.delay("GET", r"/messages$", after=3)
    answer = await ada.run(general, "backfill")
    await discord.until(lambda: held.hits)
    general.permit(read_message_history=False)
    await discord.delivered()
    held.cancel()
    await live.settle()
    assert answer.text.startswith("Stopped") and "Read Message History" in answer.text
    assert "Read Message History" in (await ada.run(general, "backfill")).text


@pytest.mark.parametrize("finished", [True, False])
async def test_what_an_older_reader_passed_over_is_found(history, discord, database, guild, general, ada, finished):
    async with running(discord, database) as live:
        held = discord.delay("GET", r"/messages$", after=100 if finished else 11)
        answer = await ada.run(general, "backfill")
        await discord.until(lambda: held.hits or answer.text.startswith("Finished"))
        await live.bot.database.run("UPDATE messages SET reader = 1")
        await live.bot.database.run("UPDATE backfills SET reader = 1")
    held.cancel()
    first = general.messages[0]
    first.content += "\nGuardian 29,412: 3 missed ||ORRERY||"
    async with running(discord, database) as live:
        if finished:
            assert not await live.unsolved(guild)
            await ada.run(general, "backfill")
        assert await live.unsolved(guild) == [("ben", "Guardian", 3)]
        assert await live.scores(guild) == history
