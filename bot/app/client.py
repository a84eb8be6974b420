"""The Discord client, and the parts that its cogs share."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from importlib import import_module
from pkgutil import iter_modules
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.app import cogs, mends
from bot.app.answers import Answers
from bot.app.retries import attempts, can_pass
from bot.app.tracking.directory import Directory
from bot.app.tracking.pacing import pace_gateway, pace_requests
from bot.app.tracking.receipts import NetworkError, Receipts
from bot.app.tracking.tracker import Tracker
from bot.core.clock import Clock, system_clock
from bot.core.settings import Settings
from bot.store import servers
from bot.store.database import Database, open_database
from bot.workers.fair_queue import FairQueue
from bot.workers.machine import default_workers
from bot.workers.pool import Pool, open_workers

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    read_message_history=True,
    add_reactions=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
)
DUTY_SECONDS = 10.0
"""How often the clock is looked at for recaps, reminders and housekeeping."""
_READS_AT_ONCE = 8


class _Commands(app_commands.CommandTree["Guesswork"]):
    async def interaction_check(self, interaction: "Interaction", /) -> bool:
        """A server can install the commands without the bot. Then nothing works, but members keep their rights."""
        bot, server = interaction.client, interaction.guild_id
        if server is None or bot.get_guild(server) or interaction.type is discord.InteractionType.autocomplete:
            return True
        bot.spawn(servers.leave(bot.database, server, bot.now()))
        if interaction.command and interaction.command.name == "privacy":
            return True
        text = (
            f"I am not a member of this server, so I cannot see its results. An admin can [invite me](<{bot.invite}>)."
        )
        await interaction.response.send_message(text, ephemeral=True)
        return False


class Guesswork(commands.AutoShardedBot):
    def __init__(
        self, settings: Settings, database: Database, pool: Pool, session: aiohttp.ClientSession, clock: Clock
    ) -> None:
        sharding: dict[str, Any] = {"shard_count": settings.shard_count, "shard_ids": settings.shard_ids}
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True, message_content=settings.message_content),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            tree_cls=_Commands,
            proxy=_proxy(),
            http_trace=pace_requests(),
            max_messages=None,
            chunk_guilds_at_startup=False,
            **sharding,
        )
        self.database, self.pool, self.session, self.clock = database, pool, session, clock
        self.settings = settings
        self.answers = Answers(database, session, settings.answers_url, clock, settings.world_url)
        self.directory = Directory(database)
        self.tracker = Tracker(self)
        pace_gateway(self, self.tracker.inbox)
        mends.notice_removals(self)
        mends.prune_buckets_seldom(self)
        self.receipts = Receipts(self.spawn, database)
        self.catching_up: set[int] = set()
        """The servers whose missed messages are being read."""
        self.arrived: set[int] = set()
        """The servers that catching up has begun on, or finished."""
        self.reading = FairQueue(_READS_AT_ONCE)
        """Turns at reading the past. They also keep thousands of servers from all asking the database at once."""
        self.duties: list[Callable[[], Awaitable[None]]] = []
        """What the cogs want done every few seconds."""
        self._tasks: set[asyncio.Task[None]] = set()

    async def setup_hook(self) -> None:
        for module in iter_modules(cogs.__path__):
            await self.load_cog(module.name)
        await self.answers.load()
        self.spawn(self._repeat(self.answers.fill))
        for duty in self.duties:
            self.spawn(self._repeat(duty))
        if not self.shard_ids or 0 in self.shard_ids:
            await self._sync()
        await self.pool.ready()

    async def load_cog(self, name: str) -> None:
        """Every module of `cogs` that has a `setup` is one."""
        if setup := getattr(import_module(f"{cogs.__name__}.{name}"), "setup", None):
            await setup(self)

    async def _sync(self) -> None:
        try:
            await self.tree.sync()
        except NetworkError as error:
            log.warning("Could not register the slash commands, so those from the last start stay: %s", error)
            if can_pass(error):
                self.spawn(self._sync_when_possible())

    async def _sync_when_possible(self) -> None:
        async for attempt in attempts("Registering the slash commands"):
            with attempt:
                await self.tree.sync()

    async def launch_shard(self, gateway: Any, shard_id: int, *, initial: bool = False) -> None:
        await super().launch_shard(gateway, shard_id, initial=initial)
        mends.survive_early_close(self, shard_id)

    @property
    def invite(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    def current_guild(self, server: int) -> discord.Guild | None:
        """The server, if the bot is in it and has read what it missed. `on_server_changed` tells when it has."""
        guild = self.get_guild(server)
        caught_up = server in self.arrived and server not in self.catching_up
        return guild if guild and caught_up and not guild.unavailable else None

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def on_error(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """An event that is in hand as the bot stops finds the database closed. The next start reads it again."""
        if not self.is_closed():
            await super().on_error(event, *args, **kwargs)

    def now(self) -> float:
        return self.clock().timestamp()

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[None]:
        """Runs `work` in the background until it ends or the bot closes."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed", exc_info=error)

    async def _repeat(self, duty: Callable[[], Awaitable[None]]) -> None:
        await self.wait_until_ready()
        while True:
            try:
                await duty()
            except Exception:
                log.exception("%s failed, and will be tried again", duty.__name__)
            await asyncio.sleep(DUTY_SECONDS)

    async def finish(self) -> None:
        """Stops the background work and writes what is waiting."""
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.tracker.inbox.close(seconds=5)


Interaction = discord.Interaction[Guesswork]


def _proxy() -> str | None:
    """discord.py does not read HTTPS_PROXY."""
    api = urlsplit(discord.http.Route.BASE)
    return getproxies().get("https") if api.scheme == "https" and not proxy_bypass(api.netloc) else None


@asynccontextmanager
async def open_bot(settings: Settings, clock: Clock = system_clock) -> AsyncIterator[Guesswork]:
    """A bot that is ready to log in. Leaving closes everything it opened."""
    async with (
        open_database(settings.database) as database,
        aiohttp.ClientSession(trust_env=True) as session,
        open_workers(settings.workers or default_workers()) as workers,
    ):
        bot = Guesswork(settings, database, Pool(workers, database.path, clock), session, clock)
        try:
            async with bot:
                yield bot
        finally:
            await bot.finish()
