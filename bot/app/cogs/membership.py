"""Joining a server, being removed from one, and forgetting it."""

import asyncio
import logging

import discord
from discord.ext import commands

from bot.app.client import Guesswork
from bot.app.tracking.receipts import NetworkError, may_write
from bot.core.clock import DAY
from bot.replies.guide import greeting
from bot.store import messages, servers
from bot.store.database import Unavailable

log = logging.getLogger(__name__)

GRACE = 30 * DAY
"""How long a server's data outlives the bot's removal."""
_TIDY_SECONDS = 600


class Membership(commands.Cog):
    def __init__(self, bot: Guesswork) -> None:
        self.bot = bot
        self._tidied = 0.0
        bot.duties.append(self.tidy)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        log.info("Ready in %d servers", len(self.bot.guilds))

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def arrive(self, guild: discord.Guild) -> None:
        """Runs on joining, after an outage and after every fresh IDENTIFY."""
        server = await servers.get(self.bot.database, guild.id)
        is_new = server.seen_until is None or server.left_at is not None
        while is_new:
            try:
                await servers.arrive(self.bot.database, guild.id, self.bot.now())
                break
            except Unavailable:
                await asyncio.sleep(5)
        self.bot.dispatch("server_arrived", guild)
        joined = guild.me.joined_at
        if is_new and (joined is None or self.bot.now() - joined.timestamp() < 7 * DAY):
            await self._greet(guild)

    async def _greet(self, guild: discord.Guild) -> None:
        channels = [
            channel for channel in (guild.system_channel, *guild.text_channels) if channel and may_write(channel)
        ]
        try:
            if channels:
                await channels[0].send(greeting(self.bot.tracker.sees_content))
        except NetworkError as error:
            log.info("Could not greet server %d: %s", guild.id, error)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """discord.py reports an outage as another event."""
        await servers.leave(self.bot.database, guild.id, self.bot.now())

    async def tidy(self) -> None:
        bot, now = self.bot, self.bot.now()
        if now - self._tidied < _TIDY_SECONDS:
            return
        # Another process, such as `guesswork import`, may have added a crossword series.
        bot.directory.forget()
        await messages.forget_empty(bot.database, now - 3 * DAY)
        for server in await servers.every(bot.database):
            # A server that is down is still listed, as unavailable. One that the bot was never in is an import's.
            if not bot.settings.owns(server.id) or bot.get_guild(server.id) or server.seen_until is None:
                continue
            if server.left_at is None:
                await servers.leave(bot.database, server.id, now)
            elif now - server.left_at >= GRACE:
                await servers.purge(bot.database, server.id)
                log.info("Deleted the data of server %d, 30 days after the bot was removed", server.id)
        self._tidied = now


async def setup(bot: Guesswork) -> None:
    await bot.add_cog(Membership(bot))
