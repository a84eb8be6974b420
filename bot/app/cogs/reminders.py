"""`/remind`, and the one message a day that it sends."""

import logging
import re
from datetime import tzinfo
from typing import Any, Self
from zoneinfo import ZoneInfo

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from analytics.errors import InputError
from bot.app.client import Guesswork, Interaction
from bot.app.cogs import options
from bot.app.cogs.sending import buttons, respond, server_of
from bot.app.tracking.history import Readable
from bot.app.tracking.members import player_of
from bot.app.tracking.receipts import NetworkError, may_write
from bot.core.clock import last_struck, read_time, read_zone, time_text
from bot.core.wording import escape
from bot.games.wordle.puzzles import puzzle_at
from bot.store import privacy, reminders, servers
from bot.store.reminders import Reminder
from bot.store.servers import Server

log = logging.getLogger(__name__)

_OFF = ("off", "stop", "none", "never")


class StopButton(discord.ui.DynamicItem[discord.ui.Button[Any]], template=r"stop-reminders:(\d{1,19})"):
    def __init__(self, server: int) -> None:
        super().__init__(discord.ui.Button(label="Stop reminders", custom_id=f"stop-reminders:{server}"))
        self.server = server

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction[Any], item: Any, match: re.Match[str], /) -> Self:
        return cls(int(match[1]))

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        await respond(interaction, _stop(interaction, self.server), private=True)


async def _stop(interaction: Interaction, server: int | None) -> str:
    if await reminders.cancel(interaction.client.database, server, interaction.user.id):
        return "Reminders are off. `/remind` starts them again."
    return "I found no reminder of yours. If one still arrives, use `/remind time:off` in the server it names."


def _zone(reminder: Reminder, server: Server) -> tzinfo:
    return ZoneInfo(reminder.timezone) if reminder.timezone else server.zone


async def _times(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return [*await options.times(interaction, typed), *options.choices(["off"], typed)][:25]


class Reminders(commands.Cog):
    def __init__(self, bot: Guesswork) -> None:
        self.bot = bot
        bot.duties.append(self.send_reminders)

    @app_commands.command(description="Get one reminder a day, only if you have not played yet")
    @app_commands.describe(
        time="When, such as 20:00 or 8pm; or off (default: show your reminder)",
        timezone="Your time zone (default: the server's)",
    )
    @app_commands.autocomplete(time=_times, timezone=options.zones)
    async def remind(self, interaction: Interaction, time: str | None = None, timezone: str | None = None) -> None:
        stopping = time is not None and time.strip().lower() in _OFF
        work = _stop(interaction, interaction.guild_id) if stopping else self._set(interaction, time, timezone)
        await respond(interaction, work, private=True)

    async def _set(self, interaction: Interaction, time: str | None, timezone: str | None) -> str:
        database, user = self.bot.database, player_of(interaction.user)
        server = await servers.get(database, server_of(interaction))
        reminder = await reminders.find(database, server.id, interaction.user.id)
        minute = read_time(time) if time else reminder.minute if reminder else None
        if minute is None:
            return "You have no reminder. `/remind time:20:00` sends you one on days you have not played by then."
        if not (await privacy.opt_outs(database, server.id)).allow(user, self.bot.now()):
            raise InputError(
                "You have asked not to be tracked, so I cannot tell whether you have played. See /privacy."
            )
        zone = read_zone(timezone) if timezone else reminder.timezone if reminder else None
        if time or timezone:
            done = last_struck(self.bot.clock(), ZoneInfo(zone) if zone else server.zone, minute)
            channel = interaction.channel_id or 0
            await reminders.save(database, Reminder(server.id, interaction.user.id, channel, minute, zone, done))
        return (
            f"At {time_text(minute)} ({escape(zone or server.timezone or 'UTC')}) I remind you if I have no result of "
            "yours for the day: by direct message or, if those are closed, in the channel where you asked. "
            "`/remind time:off` stops it."
        )

    async def send_reminders(self) -> None:
        now = self.bot.clock()
        for reminder in await reminders.every(self.bot.database):
            guild = self.bot.get_guild(reminder.server)
            if not guild or guild.unavailable or guild.id in self.bot.catching_up:
                continue
            zone = _zone(reminder, (await self.bot.directory.get(guild.id)).server)
            puzzle = puzzle_at(now, zone)
            # It is claimed before it is sent: a crash in between costs one reminder, and never sends two.
            due = reminder.done < puzzle == last_struck(now, zone, reminder.minute)
            if due and await reminders.claim(self.bot.database, reminder, puzzle):
                try:
                    await self._send(guild, reminder, puzzle)
                except NetworkError as error:
                    log.info("Could not send a reminder in server %d: %s", guild.id, error)

    async def _send(self, guild: discord.Guild, reminder: Reminder, puzzle: int) -> None:
        try:
            member = await guild.fetch_member(reminder.user)
        except discord.NotFound:
            await reminders.cancel(self.bot.database, guild.id, reminder.user)
            return
        text = f"Wordle {puzzle:,} is waiting, and I have no result of yours in {escape(guild.name)} yet."
        try:
            await member.send(text, view=buttons(StopButton(guild.id)))
        except discord.Forbidden:
            channel = guild.get_channel_or_thread(reminder.channel)
            if isinstance(channel, Readable) and may_write(channel):
                only_them = discord.AllowedMentions(users=[member])
                await channel.send(
                    f"{member.mention} {text} `/remind time:off` stops these.", allowed_mentions=only_them
                )


async def setup(bot: Guesswork) -> None:
    await bot.add_cog(Reminders(bot))
    bot.add_dynamic_items(StopButton)
