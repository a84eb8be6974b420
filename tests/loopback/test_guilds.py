import discord as dpy
import pytest

from tests.loopback.toy import running


async def test_permissions_change_live_and_are_enforced(discord, guild, ada, bot, general):
    paste = general.get_partial_message(ada.post(guild.general, "hi").id)
    guild.permit(add_reactions=False)
    guild.general.permit(read_message_history=False, send_messages=False)
    await discord.delivered()
    seen = general.permissions_for(general.guild.me)
    assert seen.view_channel and not (seen.add_reactions or seen.read_message_history or seen.send_messages)
    assert [message async for message in general.history()] == []
    for attempt in (paste.add_reaction("✅"), general.send("hi")):
        with pytest.raises(dpy.Forbidden, match="50013"):
            await attempt
    guild.general.permit(view_channel=False)
    ada.post(guild.general, "unseen")
    with pytest.raises(dpy.Forbidden, match="50001"):
        await bot.fetch_channel(general.id)
    await discord.delivered()
    assert len(bot.heard("message")) == 1


async def test_threads_are_listed_by_state_and_privacy(discord, guild, ada, bot, general):
    archived = [guild.general.thread(str(n), archived=True) for n in range(130)]
    invited = guild.general.thread("invited", private=True, invited=True, archived=True)
    guild.general.thread("secret", private=True)
    assert [thread.id async for thread in general.archived_threads(limit=None)] == [t.id for t in reversed(archived)]
    assert [thread.id async for thread in general.archived_threads(private=True, joined=True)] == [invited.id]
    with pytest.raises(dpy.Forbidden):
        await anext(general.archived_threads(private=True))
    ada.post(archived[5], "back again")
    await discord.delivered()
    assert [thread.name for thread in await general.guild.active_threads()] == ["5"]
    assert bot.heard("message")[0].channel.parent == general


async def test_forum_posts_and_deleted_channels(discord, guild, ada, bot):
    forum = guild.forum("puzzles")
    first = ada.start_post(forum, "Today", "text")
    await discord.delivered()
    assert (await bot.get_channel(forum.id).threads[0].fetch_message(first.channel.id)).content == "text"
    forum.delete()
    await discord.delivered()
    assert bot.get_channel(forum.id) is None
    with pytest.raises(dpy.NotFound, match="10003"):
        await bot.fetch_channel(first.channel.id)


async def test_members_are_fetched_and_searched_until_they_leave(guild, ada, general):
    guild.member("ben")
    assert (await general.guild.fetch_member(ada.id)).nick == "Countess"
    assert [member.id for member in await general.guild.query_members("count")] == [ada.id]
    route = dpy.http.Route("GET", f"/guilds/{guild.id}/members/search")
    assert [m["user"]["username"] for m in await general._state.http.request(route, params={"query": "B"})] == ["ben"]
    ada.leave()
    with pytest.raises(dpy.NotFound, match="10007"):
        await general.guild.fetch_member(ada.id)


async def test_joining_an_outage_and_removal_are_told_apart(discord, bot, clock):
    bot.events.clear()
    guild = discord.guild("New")
    guild.go_down()
    guild.come_back()
    guild.remove_bot()
    await discord.delivered()
    events = [name for name, _ in bot.events if name.startswith("guild_")]
    assert events == ["guild_join", "guild_unavailable", "guild_available", "guild_remove"]
    joined = bot.heard("guild_join")[0]
    assert (joined.me.joined_at, joined.system_channel.id) == (clock.now, guild.general.id)


async def test_what_happened_offline_shows_at_the_next_start(discord, guild):
    discord.guild("Gone").remove_bot()
    down = discord.guild("Down")
    down.go_down()
    async with running(discord) as bot:
        assert {seen.id: seen.unavailable for seen in bot.guilds} == {guild.id: False, down.id: True}
