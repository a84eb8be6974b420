"""Trying again the official app's pictures that could not be read, and those of recaps from before pictures were."""

import discord
from discord.ext import commands

from bot.app.client import Guesswork
from bot.app.retries import can_pass
from bot.app.tracking.receipts import NetworkError
from bot.store import pictures

_A_TURN = 24


class PictureRetries(commands.Cog):
    def __init__(self, bot: Guesswork) -> None:
        self.bot, self._pictures = bot, bot.tracker.pictures
        bot.duties.append(self.retry_pictures)

    @commands.Cog.listener()
    async def on_server_arrived(self, guild: discord.Guild) -> None:
        async with self.bot.reading.turn(guild.id):
            await self._pictures.move_strikes(guild.id)

    async def retry_pictures(self) -> None:
        """Links expire, so each message that is due is fetched again."""
        bot = self.bot
        guilds = filter(None, map(bot.get_guild, await pictures.servers_due(bot.database, bot.now())))
        if not (servers := [guild.id for guild in guilds if not (guild.unavailable or self._pictures.busy(guild.id))]):
            return
        for server, channel, message in await pictures.due(bot.database, servers, bot.now(), _A_TURN):
            try:
                fetched = await bot.get_partial_messageable(channel, guild_id=server).fetch_message(message)
            except NetworkError as error:
                done, failed = ([], [message]) if can_pass(error) else ([message], [])
                await pictures.tried(bot.database, server, done, failed, bot.now())
            else:
                self._pictures.queue(server, [fetched])


async def setup(bot: Guesswork) -> None:
    await bot.add_cog(PictureRetries(bot))
