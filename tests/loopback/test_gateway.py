import discord as dpy
import pytest

from tests.loopback import point_discord_py_at
from tests.loopback.toy import Toy, running


async def test_a_wrong_token_and_a_missing_intent_stop_the_bot(discord):
    point_discord_py_at(discord.url)
    discord.content_intent = False
    for token, error in [("wrong", dpy.LoginFailure), (discord.token, dpy.PrivilegedIntentsRequired)]:
        async with Toy() as bot:
            with pytest.raises(error):
                await bot.start(token)


async def test_a_token_reset_after_login_closes_the_gateway(discord):
    point_discord_py_at(discord.url)
    async with Toy(shard_count=1) as bot:
        await bot.login(discord.token)
        discord.token = "reset"
        with pytest.raises(dpy.ConnectionClosed, match="4004"):
            await bot.connect()


@pytest.mark.parametrize(("resume", "heard", "identifies"), [(True, "abc", 1), (False, "ac", 2)])
async def test_only_a_resume_replays(discord, guild, ada, bot, resume, heard, identifies):
    ada.post(guild.general, "a")
    async with discord.disconnected(resume=resume):
        ada.post(guild.general, "b")
    ada.post(guild.general, "c")
    await discord.delivered()
    assert "".join(message.content for message in bot.heard("message")) == heard
    assert len(discord.gateway.identifies) == identifies


@pytest.mark.parametrize("cut", ["drop", "ask_to_reconnect"])
async def test_a_cut_during_a_burst_loses_and_repeats_nothing(discord, guild, ada, bot, cut):
    posted = [ada.post(guild.general, str(n)).id for n in range(300)]
    await discord.until(lambda: bot.heard("message"))
    getattr(discord.gateway, cut)()
    posted.append(ada.post(guild.general, "last").id)
    await discord.ready()
    assert [message.id for message in bot.heard("message")] == posted
    assert discord.gateway.resumes == 1


async def test_an_invalid_session_brings_a_second_ready(discord, bot):
    discord.gateway.invalidate()
    await discord.until(lambda: len(bot.heard("ready")) == 2)
    assert (len(discord.gateway.identifies), discord.gateway.resumes) == (2, 0)


async def test_heartbeats_are_acknowledged(discord, bot):
    assert 0 < bot.latency < float("inf")


async def test_shards_split_the_servers(discord):
    discord.shards = 3
    guilds = [discord.guild() for _ in range(3)]
    async with running(discord) as bot:
        assert [bot.get_guild(guild.id).shard_id for guild in guilds] == [0, 1, 2]
    async with (
        running(discord, shard_ids=[0, 1], shard_count=3) as first,
        running(discord, shard_ids=[2], shard_count=3) as second,
    ):
        for number, guild in enumerate(guilds):
            guild.member("ada").post(guild.general, str(number))
        await discord.delivered()
        assert [sorted(m.content for m in bot.heard("message")) for bot in (first, second)] == [["0", "1"], ["2"]]
