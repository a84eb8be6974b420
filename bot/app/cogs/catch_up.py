"""Reading what was missed while the bot was away, or could not see a channel."""

import asyncio
import logging
from collections.abc import Sequence
from datetime import UTC, datetime

import discord
from discord.ext import commands

from bot.app.client import Guesswork
from bot.app.tracking import history
from bot.app.tracking.receipts import NetworkError
from bot.core.clock import DAY
from bot.core.snowflakes import first_at, seconds_of
from bot.store import messages, servers

log = logging.getLogger(__name__)

LOOK_BACK = 3 * DAY
"""How far before the downtime messages are read again, for edits and deletes."""
_SERVERS_AT_ONCE = 4
_MARK_SECONDS = 300


class CatchUp(commands.Cog):
    def __init__(self, bot: Guesswork) -> None:
        self.bot = bot
        self._slots = asyncio.Semaphore(_SERVERS_AT_ONCE)
        self._behind: set[int] = set()
        """The servers that need a pass, whether none has begun or one has failed."""
        self._regained: set[int] = set()
        """The channels that may have been out of view for any length of time."""
        self._live_shards: set[int] = set()
        self._arrived: set[int] = set()
        self._marked = 0.0
        bot.duties.append(self.keep_up)

    @commands.Cog.listener()
    async def on_server_arrived(self, guild: discord.Guild) -> None:
        self._arrived.add(guild.id)
        self._request(guild)

    @commands.Cog.listener()
    async def on_guild_channel_update(self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        if history.may_read(after) and not history.may_read(before):
            self._regain([after])

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        gained = discord.Permissions(after.permissions.value & ~before.permissions.value)
        if after in after.guild.me.roles and (
            gained.view_channel or gained.read_message_history or gained.administrator
        ):
            self._regain(after.guild.channels)

    @commands.Cog.listener()
    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        if after == after.guild.me and set(after.roles) - set(before.roles):
            self._regain(after.guild.channels)

    def _regain(self, channels: Sequence[discord.abc.GuildChannel]) -> None:
        for channel in channels:
            self._regained.add(channel.id)
            self._request(channel.guild)

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def shard_is_live(self, shard: int) -> None:
        self._live_shards.add(shard)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._live_shards.discard(shard)

    async def keep_up(self) -> None:
        """Tries failed passes again, and notes how far the other servers have been read."""
        current = []
        for guild in self.bot.guilds:
            if guild.unavailable or guild.shard_id not in self._live_shards or guild.id in self.bot.catching_up:
                continue
            if guild.id in self._behind:
                self._request(guild)
            elif guild.id in self._arrived:
                current.append(guild.id)
        if current and self.bot.now() - self._marked >= _MARK_SECONDS:
            self._marked = self.bot.now()
            await servers.mark_seen(self.bot.database, current, self._marked)

    def _request(self, guild: discord.Guild) -> None:
        self._behind.add(guild.id)
        if guild.id not in self.bot.catching_up:
            self.bot.catching_up.add(guild.id)
            self.bot.spawn(self._catch_up(guild.id))

    async def _catch_up(self, server: int) -> None:
        try:
            async with self._slots:
                complete = True
                while complete and server in self._behind and (guild := self.bot.get_guild(server)):
                    self._behind.discard(server)
                    complete = False
                    try:
                        complete = await self._read(guild)
                    finally:
                        if not complete:
                            self._behind.add(server)
        finally:
            self.bot.catching_up.discard(server)

    async def _read(self, guild: discord.Guild) -> bool:
        """One pass over the server's channels. Returns whether every one that can be read was."""
        server = await servers.get(self.bot.database, guild.id)
        usual = (server.seen_until or self.bot.now()) - LOOK_BACK
        complete = True
        for parent in guild.channels:
            try:
                if history.may_read(parent):
                    regained, since = parent.id in self._regained, usual
                    if regained and (last := await messages.last_holding(self.bot.database, guild.id, parent.id)):
                        since = min(since, seconds_of(last))
                    for channel in await history.with_threads(parent, datetime.fromtimestamp(since, UTC)):
                        await self._read_channel(channel, since)
                    if regained:
                        self._regained.discard(parent.id)
            except (discord.Forbidden, discord.NotFound) as error:
                log.info("Cannot catch up on channel %d: %s", parent.id, error)
            except NetworkError as error:
                log.warning("Catching up on channel %d failed, and will be tried again: %s", parent.id, error)
                complete = False
        return complete

    async def _read_channel(self, channel: history.Readable, since: float) -> None:
        bot, guild = self.bot, channel.guild
        entry = await bot.directory.get(guild.id)
        after = first_at(since)
        stored = await messages.holding(bot.database, guild.id, channel.id, after, history.LAST_ID)
        quiet = channel.last_message_id is not None and channel.last_message_id <= after
        if not entry.tracks(channel) or not (stored or (bot.tracker.sees_content and not quiet)):
            return
        # What was said before the bot joined is read only if an admin has asked for it, with /backfill.
        joined = first_at(guild.me.joined_at.timestamp()) if guild.me.joined_at else after
        after = max(after, min([joined, *stored]) - 1)
        async for stretch in history.scan(bot.tracker, bot.database, channel, after):
            for message, event, outcome in stretch.outcomes:
                if seconds_of(message.id) > max(bot.now() - DAY, since + LOOK_BACK - 60):
                    bot.receipts.give(message, event, outcome, entry.server.reactions, replies=False)


async def setup(bot: Guesswork) -> None:
    await bot.add_cog(CatchUp(bot))
