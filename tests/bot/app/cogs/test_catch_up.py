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
        await anext(
            history.scan(live.bot.tracker, live.bot.database, live.bot.reading, live.bot.get_channel(general.id), 0)
        )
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


@pytest.mark.parametrize("whole_server", [True, False])
async def test_a_permission_that_returns_during_a_restart(discord, database, clock, guild, general, ada, whole_server):
    place = guild if whole_server else general
    async with running(discord, database) as live:
        place.permit(view_channel=False)
        for day in range(8):
            ada.post(general, share(TODAY + day, 3))
            clock.advance(days=1)
            await live.tick()
    place.permit(view_channel=True)
    async with running(discord, database) as live:
        assert len(await live.scores(guild)) == 8


@pytest.mark.parametrize("ticks_ahead", [1, 2])
@pytest.mark.parametrize("ticks_after", [0, 1])
async def test_a_clock_that_was_a_year_ahead(discord, database, clock, guild, general, ada, ticks_ahead, ticks_after):
    async with running(discord, database) as live:
        await live.tick()
        now = clock.now
        for _ in range(ticks_ahead):
            clock.advance(days=365 if clock.now == now else 1)
            await live.tick()
        clock.now = now
        for _ in range(ticks_after):
            await live.tick()
    for day in range(6):
        ada.post(general, share(TODAY + day, 3))
        clock.advance(days=1)
    async with running(discord, database) as live:
        assert len(await live.scores(guild)) == 6


def asked_about(discord, since=0):
    paths = (request.path.split("/") for request in discord.requests[since:] if request.method == "GET")
    return [int(parts[2]) for parts in paths if parts[1] == "channels"]


async def test_only_the_failing_channel_is_read_again(live, discord, guild, general, ada):
    others = [guild.channel(f"other{number}") for number in range(10)]
    failing = discord.fail("GET", f"/{general.id}/messages$", 503, times=None)
    async with discord.disconnected(resume=False):
        for day, channel in enumerate([general, *others]):
            ada.post(channel, share(TODAY - day, 3))
    await discord.until(lambda: failing.hits)
    assert len(await live.scores(guild)) == 10
    before = len(discord.requests)
    await live.tick()
    failing.cancel()
    await live.tick()
    assert set(asked_about(discord, before)) == {general.id} and len(await live.scores(guild)) == 11


async def test_nothing_is_asked_about_untracked_channels(discord, database, guild, general, ada):
    others = [guild.channel(f"other{number}") for number in range(20)]
    thread = others[0].thread("wordle")
    async with running(discord, database):
        for place in (general, thread):
            await ada.run(general, "setup", track=place)
    for day, channel in enumerate([general, thread, *others]):
        ada.post(channel, share(TODAY - day, 3))
    thread.archive()
    before = len(discord.requests)
    async with running(discord, database) as live:
        assert await live.scores(guild) == {("ada", TODAY): 3, ("ada", TODAY - 1): 3}
    assert set(asked_about(discord, before)) == {general.id, thread.id}


async def test_a_small_server_does_not_wait_for_large_ones(discord, database):
    for large in [discord.guild() for _ in range(10)]:
        for number in range(15):
            large.channel(f"channel{number}")
    small = discord.guild()
    async with running(discord, database):
        asked = asked_about(discord)
    assert max(place for place, channel in enumerate(asked) if channel == small.general.id) < len(asked) / 5
