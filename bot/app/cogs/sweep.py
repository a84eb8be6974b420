"""Following deletions that Discord does not tell of: those made while the bot was away, and a deleted channel's."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

import discord
from discord.ext import commands

from bot.app.client import Guesswork
from bot.app.cogs.catch_up import LOOK_BACK
from bot.app.retries import attempts
from bot.app.tracking import history
from bot.core.snowflakes import first_at
from bot.store import messages, servers, sweeps
from bot.workers.fair_queue import FairQueue

log = logging.getLogger(__name__)

PAUSE = 0.25
"""Seconds between steps, over all servers. A step is one request, and one more for each deleted message."""
_UNKNOWN_CHANNEL = 10003

Result = TypeVar("Result")


class Sweep(commands.Cog):
    def __init__(self, bot: Guesswork) -> None:
        self.bot = bot
        self._turns = FairQueue(1)
        self._sweeps: dict[int, asyncio.Task[None]] = {}

    @commands.Cog.listener()
    async def on_server_arrived(self, guild: discord.Guild) -> None:
        """Events may have been missed, so whatever a running sweep has seen is out of date."""
        if running := self._sweeps.get(guild.id):
            running.cancel()
        self._sweeps[guild.id] = self.bot.spawn(self._sweep(guild.id))

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._forget(channel.guild.id, channel.id)
        # Its threads went with it, and which were its own is not stored.
        self.bot.spawn(self._drop_deleted(channel.guild.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, payload: discord.RawThreadDeleteEvent) -> None:
        await self._forget(payload.guild_id, payload.thread_id)

    async def _forget(self, server: int, channel: int) -> None:
        async for attempt in attempts(f"Forgetting channel {channel}"):
            with attempt:
                await messages.forget_channel(self.bot.database, server, channel)
        self.bot.directory.forget(server)

    async def _step(self, server: int, request: Callable[[], Awaitable[Result]]) -> Result | None:
        """None if Discord refuses."""
        try:
            async for attempt in attempts(f"Sweeping server {server}"):
                with attempt:
                    async with self._turns.turn(server):
                        await asyncio.sleep(PAUSE)
                        return await request()
        except discord.HTTPException as error:
            log.info("Cannot sweep part of server %d: %s", server, error)
        return None

    async def _sweep(self, server: int) -> None:
        async with self.bot.reading.turn(server):
            seen = (await servers.get(self.bot.database, server)).seen_until
        for channel in await self._drop_deleted(server):
            # Catching up reads the last days of the channels that are tracked.
            tracked = (await self.bot.directory.get(server)).tracks(channel)
            last = first_at(min(seen or 0, self.bot.now()) - LOOK_BACK) if tracked else history.LAST_ID
            # It begins anywhere, so that a bot which restarts often still gets round.
            start = await sweeps.any_holding(self.bot.database, server, channel.id, last)
            for after, until in ((start - 1, last), (0, start - 1)) if start else ():
                while first := await sweeps.next_holding(self.bot.database, server, channel.id, after, until):
                    check = partial(history.recheck, self.bot.tracker, self.bot.database, channel, first)
                    after = await self._step(server, check) or until
        del self._sweeps[server]

    async def _drop_deleted(self, server: int) -> list[history.Readable]:
        """Forgets the channels that are gone, and returns the others that hold results, in any order."""
        async with self.bot.reading.turn(server):
            stored = await messages.channels(self.bot.database, server)
        found: list[object] = []
        for one in random.sample(stored, len(stored)):
            if guild := self.bot.get_guild(server):
                fetch = partial(self._find, guild, one)
                found.append(guild.get_channel_or_thread(one) or await self._step(server, fetch))
        return [channel for channel in found if isinstance(channel, history.Readable)]

    async def _find(self, guild: discord.Guild, channel: int) -> Any:
        """An archived thread is not cached either, so only Discord's own word shows that a channel is gone."""
        try:
            return await guild.fetch_channel(channel)
        except discord.NotFound as error:
            if error.code == _UNKNOWN_CHANNEL:
                await messages.forget_channel(self.bot.database, guild.id, channel)
                self.bot.directory.forget(guild.id)
            return None


async def setup(bot: Guesswork) -> None:
    await bot.add_cog(Sweep(bot))
