import io
from datetime import timedelta

import discord as dpy
import pytest

from tests.loopback import nyt


async def test_posts_edits_and_deletes_reach_the_bot(discord, guild, ada, bot, clock):
    first, *others = (ada.post(guild.general, text) for text in "abc")
    ada.post(guild.general, "unheard", silent=True)
    first.edit("z")
    first.delete()
    guild.general.bulk_delete(others)
    await discord.delivered()
    heard = bot.heard("message")
    assert [(m.author.display_name, m.created_at) for m in heard] == [("Countess", clock.now)] * 3
    edited = bot.heard("raw_message_edit")[0].message
    assert (edited.content, edited.edited_at) == ("z", clock.now)
    assert bot.heard("raw_message_delete")[0].message_id == first.id
    assert bot.heard("raw_bulk_message_delete")[0].message_ids == {message.id for message in others}
    assert [message.text for message in guild.general.messages] == ["unheard"]


async def test_history_pages_both_ways_without_nicknames(guild, ada, general, clock):
    for hours in sorted(range(250), key=lambda hours: hours % 7):
        ada.post(guild.general, str(hours), at=clock.now - timedelta(hours=hours), silent=True)
    newest_first = [message async for message in general.history(limit=None)]
    assert [int(message.content) for message in newest_first] == list(range(250))
    assert newest_first[0].author.display_name == "Ada L"
    later = [int(message.content) async for message in general.history(limit=None, after=newest_first[230])]
    assert later == list(range(229, -1, -1))
    around = [int(message.content) async for message in general.history(limit=3, around=newest_first[9])]
    assert around == [8, 9, 10]


async def test_forwards_webhooks_and_the_official_app(discord, guild, ada, bot):
    ada.forward(guild.general.post_as_webhook("hook"), guild.general)
    nyt.recap(guild.general, {3: ["Ben_S"], 2: [ada], "X": ["Cy"]}, streak=18)
    nyt.share(ada, guild.general, "Wordle 1418 4/6")
    await discord.delivered()
    hook, forward, recap, share = bot.heard("message")
    assert hook.webhook_id and hook.author.bot
    assert (forward.content, forward.message_snapshots[0].content) == ("", "hook")
    assert recap.content.splitlines() == [
        "**Your group is on an 18 day streak!** 🔥 Here are yesterday's results:",
        f"👑 2/6: <@{ada.id}>",
        "3/6: @Ben\\_S",
        "X/6: @Cy",
    ]
    assert [user.display_name for user in recap.mentions] == ["Countess"]
    assert recap.author.id == share.application_id == 1211781489931452447
    assert share.components[0].children[0].content == "Wordle 1418 4/6"
    assert (share.content, share.interaction_metadata.user.id) == ("", ada.id)


async def test_the_bot_sends_edits_reacts_and_deletes(discord, guild, ada, bot, general):
    sent = await general.send("one", file=dpy.File(io.BytesIO(b"x"), "a b.png", description="Alt"))
    assert await sent.attachments[0].read() == b"x"
    await sent.edit(content="two", attachments=sent.attachments)
    assert [(message.text, message.files[0].alt) for message in discord.sent] == [("one", "Alt"), ("two", "Alt")]
    await sent.add_reaction("✅")
    assert guild.general.sent[0].reactions == ["✅"]
    assert (await general.fetch_message(sent.id)).reactions[0].me
    await sent.remove_reaction("✅", bot.user)
    assert guild.general.sent[0].reactions == []
    await sent.delete()
    with pytest.raises(dpy.NotFound, match="10008"):
        await sent.add_reaction("✅")


async def test_pings_follow_allowed_mentions(discord, guild, ada, general):
    text, paste = f"{ada.mention} <@7> @everyone", ada.post(guild.general, "hi")
    await general.send(text)
    await general.send(text, allowed_mentions=dpy.AllowedMentions.none())
    await general.send(text, allowed_mentions=dpy.AllowedMentions(everyone=False, users=[ada]))
    await general.get_partial_message(paste.id).reply("plain")
    assert [message.pings for message in discord.sent] == [{ada.id, 7, "everyone"}, set(), {ada.id}, {ada.id}]


async def test_a_nonce_holds_for_a_few_minutes(general, clock):
    first = await general.send("recap", nonce="n")
    assert (await general.send("recap", nonce="n")).id == first.id
    clock.now += timedelta(minutes=10)
    assert (await general.send("recap", nonce="n")).id != first.id


async def test_direct_messages_can_be_closed(ada, bot):
    user = await bot.fetch_user(ada.id)
    await user.send("Play!")
    ada.user.dms_open = False
    with pytest.raises(dpy.Forbidden, match="50007"):
        await user.send("Play!!")
    assert [message.text for message in ada.dm.sent] == ["Play!"]


async def test_messages_past_a_limit_are_violations(discord, general):
    await general.send("x" * 2000, embed=dpy.Embed(title="x" * 256, description="x" * 4096))
    too_much = [
        {"content": "x" * 2001},
        {"content": " "},
        {"embed": dpy.Embed(title="x" * 257)},
        {"embeds": [dpy.Embed(description="x" * 3001)] * 2},
        {"file": dpy.File(io.BytesIO(bytes(10 * 2**20 + 1)), "a.png")},
        {"file": dpy.File(io.BytesIO(b"x"), "a.png", description="x" * 1025)},
        {"view": dpy.ui.View().add_item(dpy.ui.Button(label="x" * 81))},
    ]
    for message in too_much:
        with pytest.raises(dpy.HTTPException):
            await general.send(**message)
    assert (len(discord.violations), len(discord.sent)) == (len(too_much), 1)


async def test_commands_past_a_limit_are_violations(discord, bot):
    option = {"name": "a", "description": "A", "type": 3}
    for fault in [
        {"name": "Upper"},
        {"description": "x" * 101},
        {"options": [option | {"name": f"a{n}"} for n in range(26)]},
        {"options": [option, option | {"name": "b", "required": True}]},
        {"options": [option | {"choices": [{"name": "a", "value": "a"}] * 26}]},
    ]:
        with pytest.raises(dpy.HTTPException, match="50035"):
            await bot.http.bulk_upsert_global_commands(bot.user.id, [{"name": "a", "description": "A"} | fault])
    assert len(discord.violations) == 5
