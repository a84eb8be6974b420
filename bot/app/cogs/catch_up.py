"""Reading what was missed while the bot was away, or could not see a channel."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime

import discord
from discord.ext import commands

from bot.app.client import Guesswork
from bot.app.retries import attempts, can_pass
from bot.app.timetable import Interval
from bot.app.tracking import history
from bot.app.tracking.receipts import NetworkError
from bot.core.clock import DAY
from bot.core.snowflakes import first_at, seconds_of
from bot.store import messages, servers, unread_channels
from bot.store.servers import Server

log = logging.getLogger(__name__)

LOOK_BACK = 3 * DAY
"""How far before the downtime messages are read again, for edits and deletes."""
_MARK_SECONDS = 300


class CatchUp(commands.Cog):
    def __init__(self, bot: Guesswork) -> None:
        self.bot = bot
        self._asked: dict[int, set[int]] = {}
        """By server that needs a pass: the channels to read, besides those that are stored as unread."""
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._live_shards: set[int] = set()
        self._marks = Interval(_MARK_SECONDS)
        bot.duties.append(self.mark_seen)

    @commands.Cog.listener()
    async def on_server_arrived(self, guild: discord.Guild) -> None:
        self._request(guild, guild.channels)
        self.bot.arrived.add(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_create(self, channel: discord.abc.GuildChannel) -> None:
        if not history.may_read(channel):
            self._request(channel.guild, [])

    @commands.Cog.listener()
    async def on_guild_channel_update(self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        if before.permissions_for(after.guild.me) != after.permissions_for(after.guild.me):
            self._request(after.guild, [] if history.may_read(before) else [after])

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if after in after.guild.me.roles and after.permissions != before.permissions:
            gained = discord.Permissions(after.permissions.value & ~before.permissions.value)
            shows = gained.view_channel or gained.read_message_history or gained.connect or gained.administrator
            self._request(after.guild, after.guild.channels if shows else [])

    @commands.Cog.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        self._request(role.guild, [])

    @commands.Cog.listener()
    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        if after == after.guild.me and after.roles != before.roles:
            self._request(after.guild, after.guild.channels)

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def shard_is_live(self, shard: int) -> None:
        self._live_shards.add(shard)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._live_shards.discard(shard)

    async def mark_seen(self) -> None:
        """Notes how far the servers that are up to date have been read."""
        if self._live_shards and self._marks.due(now := self.bot.now()):
            live = (guild.id for guild in self.bot.guilds if guild.shard_id in self._live_shards)
            current = [server for server in live if self.bot.current_guild(server) and server not in self._asked]
            await servers.mark_seen(self.bot.database, current, now)

    def _request(self, guild: discord.Guild, channels: Iterable[discord.abc.GuildChannel]) -> None:
        self._asked.setdefault(guild.id, set()).update(channel.id for channel in channels)
        if guild.id not in self.bot.catching_up:
            # One that is waiting to try again need wait no longer.
            if waiting := self._tasks.get(guild.id):
                waiting.cancel()
            self.bot.catching_up.add(guild.id)
            self._tasks[guild.id] = self.bot.spawn(self._catch_up(guild.id))

    async def _catch_up(self, server: int) -> None:
        async for attempt in attempts(f"Catching up on server {server}"):
            with attempt:
                self.bot.catching_up.add(server)
                try:
                    failure = await self._pass(server)
                    while server in self._asked:
                        failure = await self._pass(server)
                finally:
                    self.bot.catching_up.discard(server)
                    self.bot.dispatch("server_changed", server)
                if failure:
                    raise failure
        del self._tasks[server]

    async def _pass(self, server_id: int) -> Exception | None:
        asked = self._asked.pop(server_id, set())
        try:
            guild = self.bot.get_guild(server_id)
            return await self._read(guild, asked) if guild and not guild.unavailable else None
        except Exception:
            self._asked.setdefault(server_id, set()).update(asked)
            raise

    async def _read(self, guild: discord.Guild, asked: set[int]) -> Exception | None:
        """Reads the channels that are behind, and stores those that stay so. Returns a failure that may pass."""
        bot = self.bot
        async with bot.reading.turn(guild.id):
            server = await servers.get(bot.database, guild.id)
            before = await unread_channels.load(bot.database, guild.id)
        # A mark that lies ahead was made under a wrong clock, and says nothing.
        seen = server.seen_until or bot.now()
        seen = seen if seen <= bot.now() + _MARK_SECONDS else bot.now() - 30 * DAY
        unread, failure, own_threads = {}, None, None
        for parent in guild.channels:
            since = min(seen, before.get(parent.id, seen))
            if isinstance(parent, discord.CategoryChannel):
                continue
            try:
                if not history.may_read(parent):
                    unread[parent.id] = since
                elif parent.id in asked or parent.id in before:
                    if server.tracks(parent.id):
                        async with bot.reading.turn(guild.id):
                            found = await history.with_threads(parent, datetime.fromtimestamp(since - LOOK_BACK, UTC))
                    else:
                        own_threads = await _tracked_threads(guild, server) if own_threads is None else own_threads
                        found = [thread for thread in own_threads if thread.parent_id == parent.id]
                    for channel in found:
                        await self._read_channel(channel, since)
            except NetworkError as error:
                log.info("Cannot catch up on channel %d: %s", parent.id, error)
                unread[parent.id], failure = since, error if can_pass(error) else failure
        if unread != before:
            await unread_channels.save(bot.database, guild.id, unread)
        return failure

    async def _read_channel(self, channel: history.Readable, since: float) -> None:
        bot, guild = self.bot, channel.guild
        entry = await bot.directory.get(guild.id)
        after = first_at(since - LOOK_BACK)
        stored = await messages.holding(bot.database, guild.id, channel.id, after, history.LAST_ID)
        quiet = channel.last_message_id is not None and channel.last_message_id <= after
        if not entry.tracks(channel) or not (stored or (bot.tracker.sees_content and not quiet)):
            return
        # What was said before the bot joined is read only if an admin has asked for it, with /backfill.
        joined = first_at(guild.me.joined_at.timestamp()) if guild.me.joined_at else after
        after = max(after, min([joined, *stored]) - 1)
        # A thread that is deleted meanwhile has nothing left to read.
        with suppress(discord.NotFound):
            async for stretch in history.scan(bot.tracker, bot.database, bot.reading, channel, after):
                for message, event, outcome in stretch.outcomes:
                    if seconds_of(message.id) > max(bot.now() - DAY, since - 60):
                        bot.receipts.give(message, event, outcome, entry.server.reactions, replies=False)


async def _tracked_threads(guild: discord.Guild, server: Server) -> list[discord.Thread]:
    """Those that `/setup` has named, which may be in a channel that is not tracked."""
    found = []
    for named, tracked in server.rules.items():
        if tracked:
            with suppress(discord.NotFound, discord.Forbidden):
                found.append(guild.get_channel_or_thread(named) or await guild.fetch_channel(named))
    return [thread for thread in found if isinstance(thread, discord.Thread)]


async def setup(bot: Guesswork) -> None:
    await bot.add_cog(CatchUp(bot))
