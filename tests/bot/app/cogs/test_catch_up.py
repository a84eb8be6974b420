import pytest
from discord import Forbidden

from bot.app.tracking import history
from tests.groups import TODAY
from tests.live import running, share


@pytest.mark.parametrize("resume", [True, False])
async def test_nothing_is_lost_in_a_gateway_drop(live, discord, clock, guild, general, ada, ben, resume):
    edited, deleted = ada.post(general, share(TODAY, 4)), ben.post(general, share(TODAY, 4))
    await live.settle()
    async with discord.disconnected(resume=resume):
        clock.advance(hours=20)
        edited.edit(share(TODAY, 3))
        deleted.delete()
        missed = ben.post(general.thread("late"), share(TODAY + 1, 5))
    await discord.until(lambda: missed.reactions)
    assert await live.scores(guild) == {("ada", TODAY): 3, ("ben", TODAY + 1): 5}
    assert discord.gateway.resumes == resume


async def test_a_restart_catches_up_on_a_long_downtime(discord, database, clock, guild, general, ada):
    ada.post(general, share(TODAY - 30, 2), at=clock.ago(days=30))
    async with running(discord, database) as live:
        only = ada.post(guild.channel("quiet"), share(TODAY, 4))
        await live.tick()
    only.delete()
    thread, pastes = general.thread("old"), []
    for day in range(1, 12):
        clock.advance(days=1)
        pastes.append(ada.post(thread if day < 3 else general, share(TODAY + day, 3)))
        if day == 3:
            thread.archive()
    async with running(discord, database) as live:
        assert await live.scores(guild) == {("ada", TODAY + day): 3 for day in range(1, 12)}
    assert [bool(paste.reactions) for paste in pastes] == [False] * 10 + [True]


async def test_a_failed_or_empty_fetch_deletes_nothing_and_is_tried_again(live, discord, guild, general, ada, ben):
    ada.post(general, share(TODAY, 4))
    await live.settle()
    failing = discord.fail("GET", r"/messages$", 503, times=None)
    async with discord.disconnected(resume=False):
        ben.post(general, share(TODAY, 5))
    await discord.until(lambda: failing.hits)
    assert await live.scores(guild) == {("ada", TODAY): 4}
    failing.cancel()
    await live.tick()
    assert len(await live.scores(guild)) == 2

    # Discord has taken the permission away and the bot has not heard: history comes back empty.
    guild.permissions.read_message_history = False
    with pytest.raises(Forbidden):
        await anext(history.scan(live.bot.tracker, live.bot.database, live.bot.get_channel(general.id), 0))
    assert discord.requested("GET", r"/messages$")[-1].status == 200
    assert len(await live.scores(guild)) == 2


async def test_a_channel_that_comes_back_into_view_is_read(live, guild, general, ada):
    general.permit(view_channel=False)
    ada.post(general, share(TODAY, 4))
    assert not await live.scores(guild)
    general.permit(view_channel=True)
    assert await live.scores(guild) == {("ada", TODAY): 4}


async def test_an_outage_is_caught_up(live, guild, general, ada):
    guild.go_down()
    ada.post(general, share(TODAY, 4))
    guild.come_back()
    assert await live.scores(guild) == {("ada", TODAY): 4}


async def test_a_channel_out_of_view_for_a_week_loses_nothing(live, clock, guild, general, ada):
    ada.post(general, share(TODAY, 3))
    general.permit(view_channel=False)
    for day in range(1, 8):
        clock.advance(days=1)
        ada.post(general, share(TODAY + day, 3), silent=True)
        await live.tick()
    general.permit(view_channel=True)
    assert len(await live.scores(guild)) == 8
