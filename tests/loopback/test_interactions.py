import asyncio
from datetime import timedelta

import discord as dpy
import pytest

from tests.loopback import File, NoAnswer, Refused
from tests.loopback.toy import running


async def test_a_command_gets_its_options_and_returns_its_picture(discord, guild, ada, bot):
    sheet = File("my log.csv", b"a,b")
    answer = await ada.run(
        guild.general, "sheet echo", count=2, game="crossword", player=ada, channel=guild.general, file=sheet
    )
    assert answer.text == "2 crossword Countess general"
    assert [(file.data, file.alt, file.spoiler) for file in answer.files] == [(b"a,b", "Alt", True)]
    assert answer.ephemeral and answer.deferred
    assert 0 < answer.acknowledged_in < answer.answered_in
    assert guild.general.messages == discord.violations == []


async def test_direct_messages_know_no_nicknames_and_no_server_commands(ada, bot):
    assert (await ada.run(ada.dm, "sheet echo", count=1, player=ada)).text == "1 wordle Ada L None"
    with pytest.raises(Refused, match="not offered"):
        ada.run(ada.dm, "admin")


async def test_what_the_app_would_not_send_is_refused(guild, ada, bot):
    for command, options, reason in [
        ("nothing", {}, "no command"),
        ("sheet", {}, "subcommands"),
        ("sheet echo", {}, "needs"),
        ("sheet echo", {"count": "2"}, "takes a integer"),
        ("sheet echo", {"count": 10}, "out of range"),
        ("sheet echo", {"count": 1, "game": "chess"}, "one of"),
        ("sheet echo", {"count": 1, "colour": 1}, "no option"),
        ("sheet echo", {"count": 1, "player": "ada"}, "takes a user"),
        ("sheet echo", {"count": 1, "channel": guild.forum("f")}, "does not offer"),
        ("admin", {}, "lacks the permissions"),
    ]:
        with pytest.raises(Refused, match=reason):
            ada.run(guild.general, command, **options)


async def test_default_permissions_can_be_bypassed(guild, ada, bot):
    assert (await ada.run(guild.general, "admin", bypass_permissions=True)).text == "False"
    assert (await guild.member("boss", manager=True).run(guild.general, "admin")).text == "True"


async def test_autocomplete(guild, ada, bot):
    answer = await ada.autocomplete(guild.general, "sheet echo", "zone", "Lon")
    assert answer.choices == [{"name": "London", "value": "Europe/London"}]


async def test_without_the_intent_only_a_menu_target_has_content(discord, guild, ada):
    discord.content_intent = False
    async with running(discord, content=False) as bot:
        paste = ada.post(guild.general, "Wordle 1 1/6")
        assert (await ada.menu(paste, "Read it")).text == "Wordle 1 1/6"
        assert bot.heard("message")[0].content == ""
        assert (await bot.get_channel(guild.general.id).fetch_message(paste.id)).content == ""


@pytest.mark.parametrize("defer", [False, True])
async def test_a_button_updates_its_message(guild, ada, bot, defer):
    class Confirm(dpy.ui.View):
        @dpy.ui.button(label="Yes")
        async def yes(self, interaction, button):
            if defer:
                await interaction.response.defer()
                await interaction.edit_original_response(content="Done", view=None)
            else:
                await interaction.response.edit_message(content="Done", view=None)

    question = ada.run(guild.general, "hold")
    await (await bot.held.get()).response.send_message("Sure?", view=Confirm(), ephemeral=True)
    click = await ada.click(await question, "Yes")
    assert (click.text, question.text, question.buttons, click.deferred) == ("Done", "Done", [], defer)


async def test_edits_and_follow_ups_last_fifteen_minutes(guild, ada, bot, clock):
    answer = ada.run(guild.general, "hold")
    held = await bot.held.get()
    await held.response.defer()
    await held.edit_original_response(content="1")
    clock.now += timedelta(minutes=14)
    await held.edit_original_response(content="2")
    await (await held.followup.send("3", wait=True)).edit(content="4")
    assert (await held.original_response()).content == (await answer).text == "2"
    assert [edit.text for edit in answer.edits] == ["1", "2", "4"]
    await held.delete_original_response()
    assert guild.general.sent == answer.followups
    clock.now += timedelta(minutes=1)
    with pytest.raises(dpy.HTTPException, match="50027"):
        await held.followup.send("5")


async def test_one_response_only_and_a_token_can_be_expired(discord, guild, ada, bot):
    answer = ada.run(guild.general, "hold")
    held = await bot.held.get()
    await held.response.defer()
    with pytest.raises(dpy.HTTPException, match="40060"):
        await dpy.InteractionResponse(held).send_message("again")
    answer.expire()
    with pytest.raises(dpy.HTTPException, match="50027"):
        await held.edit_original_response(content="late")
    assert len(discord.violations) == 1


async def test_a_late_first_response_is_too_late(discord, guild, ada, bot):
    discord.response_window = 0.01
    with pytest.raises(NoAnswer):
        await ada.run(guild.general, "hold")
    with pytest.raises(dpy.NotFound, match="10062"):
        await (await bot.held.get()).response.defer()
    assert discord.violations


async def test_many_commands_at_once(guild, ada, bot):
    answers = await asyncio.gather(*(ada.run(guild.general, "sheet echo", count=n) for n in range(10)))
    assert [answer.text[0] for answer in answers] == list("0123456789")
