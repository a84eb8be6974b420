"""The message that the bot joins a server with, and its offer of a recap and a time zone."""

import logging
from dataclasses import replace
from typing import Any

import discord

from analytics.errors import InputError
from bot.app.client import Guesswork, Interaction
from bot.app.cogs import recap
from bot.app.cogs.components import Item, action, entered, view_of
from bot.app.cogs.sending import Panel, respond, server_of
from bot.app.tracking.receipts import NetworkError, may_write
from bot.core.clock import read_zone, time_text
from bot.core.wording import escape
from bot.store import servers

log = logging.getLogger(__name__)

_ZONES = (
    *("Pacific/Honolulu", "America/Anchorage", "America/Los_Angeles", "America/Denver", "America/Phoenix"),
    *("America/Chicago", "America/Mexico_City", "America/New_York", "America/Halifax", "America/Sao_Paulo"),
    *("Europe/London", "Europe/Paris", "Europe/Athens", "Africa/Lagos", "Africa/Johannesburg", "Asia/Dubai"),
    *("Asia/Kolkata", "Asia/Singapore", "Asia/Tokyo", "Australia/Perth", "Australia/Adelaide", "Australia/Brisbane"),
    *("Australia/Sydney", "Pacific/Auckland"),
)
_ELSEWHERE = "Somewhere else…"


async def greet(bot: Guesswork, guild: discord.Guild) -> None:
    how = "and I tick it with ✅" if bot.tracker.sees_content else "then choose Apps and **Record result** in its menu"
    text = (
        f"👋 I am Guesswork. Paste a result from Wordle, Connections, a crossword or another daily puzzle, {how}. "
        "I never keep a message's text.\n"
        "Try `/help`; `/privacy` opts you out.\n"
        "Admins: start a daily recap below. `/setup` has more, and `/backfill` reads past results."
    )
    channel = next((one for one in (guild.system_channel, *guild.text_channels) if one and may_write(one)), None)
    elsewhere: Item = discord.ui.ChannelSelect(
        custom_id=_recap.id("picked"),
        placeholder="Or post it in another channel",
        channel_types=[discord.ChannelType.text],
    )
    here = _recap.button("Post a daily recap here", "here", style=discord.ButtonStyle.primary)
    try:
        if channel:
            await channel.send(text, view=view_of([here, elsewhere, _zone_menu()]))
    except NetworkError as error:
        log.info("Could not greet server %d: %s", guild.id, error)


def _zone_menu() -> Item:
    options = (
        discord.SelectOption(label=zone.rpartition("/")[2].replace("_", " "), value=zone)
        for zone in (*_ZONES, _ELSEWHERE)
    )
    return _zone.menu("Set the time zone", options)


def _check(interaction: Interaction) -> None:
    if not interaction.permissions.manage_guild:
        raise discord.app_commands.MissingPermissions(["manage_guild"])


@action("start-recap")
async def _recap(interaction: Interaction, where: str) -> None:
    _check(interaction)
    channel = interaction.client.get_channel(int(next(iter(entered(interaction)), interaction.channel_id or 0)))
    if not isinstance(channel, discord.TextChannel) or not recap.may_post(channel):
        raise InputError("I need View Channel, Send Messages and Attach Files there, so nothing was changed.")
    await respond(interaction, _change(interaction, recap_channel=channel.id), private=True)


@action("set-zone")
async def _zone(interaction: Interaction) -> None:
    _check(interaction)
    if (zone := "".join(entered(interaction))) == _ELSEWHERE:
        city: discord.ui.TextInput[Any] = discord.ui.TextInput(placeholder="Lisbon, or Europe/Lisbon", max_length=60)
        await interaction.response.send_modal(_zone.form("Set the time zone", {"A large city near you": city}))
    else:
        await respond(interaction, _change(interaction, timezone=read_zone(zone)), private=True)


async def _change(interaction: Interaction, **settings: Any) -> Panel:
    bot = interaction.client
    server = replace(await servers.get(bot.database, server_of(interaction)), **settings)
    await recap.configure(bot, server)
    zone = escape(server.timezone or "UTC")
    text = f"Days here now follow {zone}."
    if server.recap_channel:
        text = (
            f"I will post a recap in <#{server.recap_channel}> every day at {time_text(server.recap_minute)}, {zone}."
        )
    return Panel(f"{text} `/setup` changes that.", items=[] if server.timezone else [_zone_menu()])
