"""Joining a server, being removed from one, and forgetting it."""

import logging

import discord
from discord.ext import commands

from bot.app.client import Guesswork
from bot.app.cogs.greeting import greet
from bot.app.retries import attempts
from bot.app.timetable import Interval
from bot.core.clock import DAY
from bot.store import messages, servers

log = logging.getLogger(__name__)

GRACE = 30 * DAY
"""How long a server's data outlives the bot's removal."""
_TIDY_SECONDS = 600


class Membership(commands.Cog):
    def __init__(self, bot: Guesswork) -> None:
        self.bot = bot
        self._tidying = Interval(_TIDY_SECONDS)
        bot.duties += [self.tidy, bot.database.scrub_if_needed]

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        log.info("Ready in %d servers", len(self.bot.guilds))

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def arrive(self, guild: discord.Guild) -> None:
        """Runs on joining, after an outage and after every fresh IDENTIFY."""
        self.bot.arrived.discard(guild.id)
        async for attempt in attempts(f"Noting server {guild.id}"):
            with attempt:
                async with self.bot.reading.turn(guild.id):
                    is_new = await servers.arrive(self.bot.database, guild.id, self.bot.now())
        self.bot.dispatch("server_arrived", guild)
        joined = guild.me.joined_at
        if is_new and (joined is None or self.bot.now() - joined.timestamp() < 7 * DAY):
            await greet(self.bot, guild)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """discord.py reports an outage as another event."""
        await servers.leave(self.bot.database, guild.id, self.bot.now())

    async def tidy(self) -> None:
        bot, now = self.bot, self.bot.now()
        if not self._tidying.due(now):
            return
        # Another process, such as `guesswork import`, may have added a crossword series.
        bot.directory.forget()
        await messages.forget_empty(bot.database, now - 3 * DAY)
        for server, left_at in await servers.met_on_discord(bot.database):
            # A server that is down is still listed, as unavailable.
            if bot.get_guild(server) or not bot.settings.owns(server):
                continue
            if left_at is None or left_at > now:
                await servers.leave(bot.database, server, now)
            elif now - left_at >= GRACE:
                await servers.purge(bot.database, server)
                log.info("Deleted the data of server %d, 30 days after the bot was removed", server)


async def setup(bot: Guesswork) -> None:
    await bot.add_cog(Membership(bot))
